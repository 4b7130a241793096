#include "tools/cli/report/page.h"

static const char colours[] =
    ":root { color-scheme: light dark; --ink: #1b2027; --soft: #586370; --paper: #f5f6f8;\n"
    "  --card: #fff; --rule: #dde1e6; --grey: #b4bcc6; --good: #12663a; --good-back: #dff3e6;\n"
    "  --alert: #8a4300; --alert-back: #fdeed8 }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e6eaef; --soft: #9da8b5;\n"
    "  --paper: #11151a; --card: #1a2027; --rule: #303944; --grey: #556170; --good: #7fdca4;\n"
    "  --good-back: #173625; --alert: #f3b869; --alert-back: #3d2b12 } }\n"
    ".b0 { --board: #3b8fd4 } .b1 { --board: #dd9310 } .b2 { --board: #14a37b }\n"
    ".b3 { --board: #c86fa5 } .b4 { --board: #8479dd } .b5 { --board: #dc6440 }\n";

static const char text[] =
    "* { box-sizing: border-box }\n"
    "body { font: 1rem/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);\n"
    "  max-width: 76rem; margin: 0 auto; padding: 1.5rem .75rem; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6rem; line-height: 1.2; margin: 0 }\n"
    "h2 { font-size: 1.25rem; margin: 2rem 0 0 } h3 { font-size: 1rem; margin: 1.2rem 0 .4rem }\n"
    "p { margin: .3rem 0 .7rem; max-width: 52rem } small { font-size: .8rem; font-weight: 400 }\n"
    "small, .soft { color: var(--soft) } .warned { color: var(--alert) }\n"
    "code { display: block; margin-top: .2rem } summary { cursor: pointer }\n"
    ".core { display: block }\n"
    ".tag { display: inline-block; padding: 0 .3em; border-radius: .4em; font-size: .75rem;\n"
    "  color: var(--good); background: var(--good-back) }\n"
    ".tag.warned { color: var(--alert); background: var(--alert-back) }\n"
    ".box { background: var(--card); border: 1px solid var(--rule); border-radius: .5rem }\n"
    ".cards { display: grid; gap: .6rem; margin: 1rem 0;\n"
    "  grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr)) }\n"
    ".cards > div { padding: .6rem .9rem; border-left: .3rem solid var(--board) }\n"
    ".cards p { margin: .3rem 0; font-size: .9rem } .cards details { font-size: .85rem }\n"
    ".cards .core, figure .core { display: inline-block }\n"
    ".bar { display: block; position: relative; height: .5rem }\n"
    ".bar i { display: block; height: 100%; min-width: 2px; border-radius: 2px;\n"
    "  background: var(--board); print-color-adjust: exact }\n"
    ".bar u { position: absolute; top: calc(50% - .5px); border-top: 1px solid var(--ink) }\n"
    ".bars { display: grid; grid-template-columns: 8.5rem 1fr 3.6rem; gap: 0 .5rem;\n"
    "  align-items: center; font-size: .8rem } .bars .rest i { background: var(--grey) }\n"
    ".n { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }\n"
    ".lead { font-weight: 700 }\n";

/* A row is a grid, so that a narrow screen can put its title above its cells. */
static const char uses[] =
    ".use, .use tbody { display: block }\n"
    ".use thead { display: block; position: sticky; top: 0; z-index: 1; background: var(--card);\n"
    "  border-radius: .5rem .5rem 0 0; box-shadow: 0 1px var(--rule) }\n"
    ".use tr { display: grid; gap: .2rem .6rem; padding: .55rem .7rem;\n"
    "  grid-template-columns: repeat(var(--boards), minmax(0, 1fr)) }\n"
    ".use tbody tr { border-top: 1px solid var(--rule); break-inside: avoid }\n"
    ".use th, .use td { padding: 0; text-align: left }\n"
    ".use thead th { border-top: .2rem solid var(--board); padding-top: .2rem;\n"
    "  font-size: .85rem; line-height: 1.25 }\n"
    ".use thead td, .use .who { display: none }\n"
    ".use tbody th { grid-column: 1 / -1; font-weight: 400 } .use th small { display: block }\n"
    ".use td > small { display: block } .use td > .bar { margin: .1rem 0 .2rem }\n"
    ".time { font-size: clamp(.9rem, 4.2vw, 1.1rem);\n"
    "  font-variant-numeric: tabular-nums; white-space: nowrap }\n";

static const char wide[] =
    "  .use tr { gap: 1.4rem; padding: .55rem 1rem;\n"
    "    grid-template-columns: minmax(18rem, 1.4fr) repeat(var(--boards), minmax(0, 1fr)) }\n"
    "  .use thead td { display: block } .use tbody th { grid-column: auto }\n";

static const char tiles[] =
    "  .use thead { display: none } .use tbody tr:first-child { border: 0 }\n"
    "  .use tr { gap: .6rem; grid-template-columns: repeat(auto-fill, minmax(6.4rem, 1fr)) }\n"
    "  .use .who { display: block; font-size: .8rem; line-height: 1.25 }\n";

static const char details[] =
    ".fold { margin: .4rem 0; padding: 0 .7rem } .fold > summary { padding: .55rem 0 }\n"
    ".fold[open] { padding-bottom: .7rem }\n"
    ".charts { display: grid; gap: .6rem; margin-bottom: .6rem;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr)) }\n"
    "figure { margin: 0; padding: .5rem .6rem; break-inside: avoid }\n"
    "figcaption { font-weight: 700 } figure p { margin: .4rem 0 0; font-size: .85rem }\n"
    ".wide { overflow-x: auto; overflow-wrap: normal }\n"
    ".wide table { border-collapse: collapse; font-size: .85rem }\n"
    ".wide th, .wide td { padding: .25rem .6rem; vertical-align: top;\n"
    "  border-bottom: 1px solid var(--rule) } .wide th:not(.n) { text-align: left }\n"
    ".wide td:not(.n) { min-width: 6rem } td.lead { background: var(--good-back) }\n";

/* In rem: the page at its widest, its margins, a row's title, and a board's column. */
enum { PAGE = 76, MARGINS = 3, TITLE = 20, ROOMY_COLUMN = 10, NARROW_COLUMN = 6 };

void page_style(FILE *out, size_t boards)
{
    const size_t beside_titles = MARGINS + TITLE + boards * ROOMY_COLUMN;
    const size_t side_by_side = MARGINS + boards * NARROW_COLUMN + boards / 2;
    fprintf(out, "<style>\n%s%s%s%s.use { --boards: %zu }\n", colours, text, uses, details, boards);
    if (beside_titles <= PAGE)
        fprintf(out, "@media (min-width: %zurem) {\n%s}\n", beside_titles, wide);
    if (side_by_side <= PAGE)
        fprintf(out, "@media (max-width: %zurem) {\n%s}\n", side_by_side, tiles);
    else
        fputs(tiles, out);
    fputs("</style>\n", out);
}
