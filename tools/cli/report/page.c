/* A report as one page, with no script and nothing to fetch. It opens with the answer. */
#include "tools/cli/report/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/results/overview.h"

/* By this a page of any release is known as one that may be replaced. */
#define TITLE "<title>limb64: multiplication strategies compared</title>"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n" TITLE "\n";

typedef struct {
    const topic *first, *end;
} topic_range;

void page_board(FILE *out, const merged *m, size_t index)
{
    const core_result *core = &m->all->cores[index];
    html(out, "<b><bdi>%s</bdi></b> <small class=\"core\"><bdi>%s</bdi>%s</small>",
         m->labels[index], core->name, merge_scale(core) == SCALE_EMULATED ? ", emulated" : "");
}

/* ---- What to do on each board ---- */

static void print_range_over_mbedtls(FILE *out, const core_result *core, topic_range topics)
{
    overview_line line, least = {.over_mbedtls = INFINITY}, most = {.over_mbedtls = 0};
    for (const topic *t = topics.first; t < topics.end; t++) {
        if (!overview_line_of(&line, core, t) || line.over_mbedtls == 0)
            continue;
        if (line.over_mbedtls < least.over_mbedtls)
            least = line;
        if (line.over_mbedtls > most.over_mbedtls)
            most = line;
    }
    if (most.over_mbedtls == 0)
        return;
    const phrase low = overview_over_mbedtls(&least), high = overview_over_mbedtls(&most);
    html(out, "<p><b>%s", low.s);
    if (strcmp(low.s, high.s) != 0)
        html(out, " to %s", high.s);
    html(out, "</b> as fast as plain Mbed TLS %s</p>\n", core->mbedtls);
}

static void print_card(FILE *out, const merged *m, size_t index, topic_range topics)
{
    const core_result *core = &m->all->cores[index];
    const advice what = overview_advice(core);
    html(out, "<div class=\"box b%zu\">", index % PAGE_COLOURS);
    page_board(out, m, index);
    print_range_over_mbedtls(out, core, topics);
    html(out, "<p><span class=\"tag%s\"><b>To do</b></span> %s",
         what.kind == ADVICE_KEEP ? "" : " warned", what.text);
    if (what.kind == ADVICE_SAVE)
        html(out, " On the board, run: <code>%s</code>", MERGE_SAVE_COMMAND);
    html(out, "</p>\n");
    if (core->warning_count > 0) {
        html(out, "<details><summary class=\"warned\">%zu warning%s</summary>\n",
             core->warning_count, core->warning_count == 1 ? "" : "s");
        for (size_t i = 0; i < core->warning_count; i++)
            html(out, "<p>%s</p>\n", core->warnings[i].message);
        html(out, "</details>\n");
    }
    html(out, "</div>\n");
}

/* ---- The boards side by side ---- */

/* Here cycles count as time if their frequency is known. */
static scale scale_of(const core_result *core, const overview_line *line)
{
    return merge_scale(core) == SCALE_CYCLES && line->nanoseconds > 0 ? SCALE_NANOSECONDS
                                                                      : merge_scale(core);
}

static double length_of(const overview_line *line)
{
    return line->nanoseconds > 0 ? line->nanoseconds : line->cost;
}

/* The one scale that gets bars in a row: time if two boards have it, or else cycles. */
typedef struct {
    scale kind;
    double longest; /* 0 if there is nothing to set side by side */
} ruler;

static ruler ruler_for(const results *all, const topic *t)
{
    double longest[SCALE_COUNT] = {0};
    size_t count[SCALE_COUNT] = {0};
    overview_line line;
    for (const core_result *core = all->cores; core < all->cores + all->count; core++) {
        if (overview_line_of(&line, core, t)) {
            const scale s = scale_of(core, &line);
            longest[s] = fmax(longest[s], length_of(&line));
            count[s]++;
        }
    }
    const scale kind = count[SCALE_NANOSECONDS] > 1 ? SCALE_NANOSECONDS : SCALE_CYCLES;
    return (ruler){kind, count[kind] > 1 ? longest[kind] : 0};
}

static void print_tags(FILE *out, const overview_line *line)
{
    if (line->over_mbedtls > 0)
        html(out, "<span class=\"tag%s\"><b>%s</b> Mbed TLS</span> ",
             line->over_mbedtls < 1 ? " warned" : "", overview_over_mbedtls(line).s);
    if (line->unsure)
        html(out, "<span class=\"tag warned\">undecided</span>");
    else if (line->verdict.gain > 0)
        html(out, "<span class=\"tag warned\">gains <b>%s</b></span>", overview_gain(line).s);
    if (line->held_back)
        html(out, "<small>A faster one can leak secrets.</small>");
}

static void print_cell(FILE *out, const merged *m, size_t index, const topic *t, ruler bars)
{
    const core_result *core = &m->all->cores[index];
    overview_line line;
    html(out, "<td class=\"b%zu\"><span class=\"who\">", index % PAGE_COLOURS);
    page_board(out, m, index);
    html(out, "</span>");
    if (!overview_line_of(&line, core, t)) {
        html(out, "<small>not measured</small></td>\n");
        return;
    }
    html(out, "<b class=\"time\">%s</b> ", overview_time(&line, false).s);
    if (bars.longest > 0 && scale_of(core, &line) == bars.kind)
        html(out, "<span class=\"bar\"><i style=\"width:%.1f%%\"></i></span>",
             100 * length_of(&line) / bars.longest);
    if (m->all->count > 1)
        html(out, "<small>%s</small>", line.best->strategy);
    print_tags(out, &line);
    if (m->all->count == 1)
        page_bars(out, line.figures, 0, line.best->cost.median);
    html(out, "</td>\n");
}

static void print_use(FILE *out, const merged *m, topic_range topics)
{
    const use_id use = topics.first->use;
    html(out, "<h2>%s</h2>\n<p class=\"%s\">For %s.</p>\n", use_title(use),
         use == USE_RESEARCH ? "warned" : "soft", use_purpose(use));
    html(out, "<table class=\"use box\">\n<thead><tr><td></td>");
    for (size_t c = 0; c < m->all->count; c++) {
        html(out, "<th scope=\"col\" class=\"b%zu\">", c % PAGE_COLOURS);
        page_board(out, m, c);
        html(out, "</th>");
    }
    html(out, "</tr></thead>\n<tbody>\n");
    for (const topic *t = topics.first; t < topics.end; t++) {
        const ruler bars = ruler_for(m->all, t);
        html(out, "<tr><th scope=\"row\"><b>%s</b> %s <small>%s</small></th>\n", t->name, t->does,
             t->about);
        for (size_t c = 0; c < m->all->count; c++)
            print_cell(out, m, c, t, bars);
        html(out, "</tr>\n");
    }
    html(out, "</tbody></table>\n");
}

void merge_print_html(FILE *out, const void *data)
{
    const merged *m = data;
    size_t count;
    topic *topics = overview_topics(&count, m->all->cores, m->all->count);
    const topic_range every = {topics, count > 0 ? topics + count : topics};

    fputs(head, out);
    page_style(out, m->all->count);
    html(out, "</head>\n<body>\n<h1>limb64 on your board%s</h1>\n", m->all->count > 1 ? "s" : "");
    html(out,
         "<p class=\"soft\">Each time is for one operation, under the fastest strategy. %s A gain "
         "is the time saved over the built-in choice.</p>\n<div class=\"cards\">\n",
         m->all->count > 1 ? "A shorter bar is a faster board."
                           : "The bars compare the strategies, and * marks the built-in choice.");
    for (size_t c = 0; c < m->all->count; c++)
        print_card(out, m, c, every);
    html(out, "</div>\n");

    for (topic_range use = {topics, topics}; use.first != every.end; use.first = use.end) {
        while (use.end < every.end && use.end->use == use.first->use)
            use.end++;
        print_use(out, m, use);
    }
    page_contest(out, m);
    page_details(out, m);
    html(out, "<p><small>Made by limb64 %s.</small></p>\n</body>\n</html>\n", limb64_version());
    free(topics);
}

bool merge_is_page(const char *text)
{
    return text_starts_with(text, "<!DOCTYPE html>") && strstr(text, TITLE) != NULL &&
           text_ends_with(text, "</html>\n");
}
