"""Modelled figures in the manual's sentences. docs/benchmarks.md describes their comments."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import recorded
from costs import CORES, ModelError
from pages import SIKE_FIELDS
from recorded import Record, total

FIGURE = re.compile(r"(?<![\d.])(?P<number>\d(?:[\d,]*\d)?(?:\.(?P<decimals>\d+))?)(?P<percent>%?)"
                    r"(?P<comment><!--= (?P<formula>.*?) -->)", re.S)
CLAIM = re.compile(r"<!--\? (.*?) -->", re.S)
NOT_MODELLED = "<!--: "

ABOUT_THE_MODEL = re.compile(r"\bmodel(led|s)?\b", re.I)
NOT_PROSE = re.compile(r"\]\(.*?\)|`.*?`"  # links' targets, code, and lists of versions
                       r"|(TLS|OpenSSL|GCC|QEMU)\s+[\d.]*\d((,|\sand|\sor)\s\d+\.[\d.]*\d)*")
TYPED = re.compile(r"""(?<![\w.,-])
    ( \d[\d.]*% | \d+\.\d+(?!\.?\d|\ GHz) | \d[\d,]*\ (times|million|thousand|cycles)\b
    | (?<=\|\ )\d+,[\d,]+(?=\ \|) | (twice|(three|four|five|ten)\ times)\ as\ (fast|slow|long) )
    """, re.X)


def vocabulary(record: Record) -> dict[str, object]:
    """All that a formula may name."""
    def cycles(core: str, workloads: str, strategy: str = "") -> float:
        return total(record, recorded.expand(workloads), core, strategy)

    def peer(workloads: str, core: str) -> int:
        """The cycles that peers.ini gives for the same workloads."""
        return {tuple(c.workloads): c.peer_cycles
                for c in recorded.comparisons()}[tuple(recorded.expand(workloads))][core]

    def size(name: str, variant: str) -> float:
        """A count of bytes in programs.csv."""
        return max(record[name, variant].cycles.values())

    def wins(on: Callable[[str, str], float], workloads: str, strategy: str, *others: str) -> bool:
        return all(on(workloads, strategy) < on(workloads, other) for other in others)

    cores = {core: partial(cycles, core) for core in CORES}
    return {"__builtins__": {}, **cores, "cores": list(cores.values()), "sike": SIKE_FIELDS,
            **{function.__name__: function for function in (peer, size, wins, min, max, all)}}


def evaluate(formula: str, record: Record) -> float:
    try:
        return float(eval(f"({formula})", vocabulary(record)))
    except (ArithmeticError, LookupError, NameError, SyntaxError, TypeError, ValueError) as error:
        raise ModelError(f"cannot work out {formula}: {error!r}") from error


def with_figures(page: str, record: Record) -> str:
    """Rewrites each number that has a formula, with as many decimals as it had."""
    def figure(found: re.Match[str]) -> str:
        value = evaluate(found["formula"], record)
        if value <= 0:
            raise ModelError(f"{found['formula']} is not positive, so its sentence is false")
        decimals = len(found["decimals"] or "")
        return f"{value:,.{decimals}{found['percent'] or 'f'}}{found['comment']}"

    return FIGURE.sub(figure, page)


def passages(page: str) -> Iterator[tuple[str, str]]:
    """Each paragraph, item of a list and row of a typed table, after what introduces it."""
    page = re.sub(r"^ *```.*?^ *```|^ *<!--(?! recorded)[^=?:].*?-->", "", page, flags=re.M | re.S)
    page = re.sub(r"^<!-- recorded: \w+ -->\n\n(\|.*\n)+", "", page, flags=re.M)
    before = ""
    for block in re.split(r"\n{2,}", page):
        if block.startswith("|"):
            heading, *rows = block.splitlines()
            yield from ((before + heading, row) for row in rows)
        else:
            yield from (("", item) for item in re.split(r"\n(?= *(?:-|\d+\.) )", block))
        before = block


def faults(page: str, record: Record) -> Iterator[str]:
    for formula in CLAIM.findall(page):
        if not evaluate(formula, record):
            yield f"the record does not bear out {formula}"
    if page.count("<!--=") != len(FIGURE.findall(page)):
        yield "a formula does not follow its number directly"
    if re.search(r"^ *<!--[=?:]", page, re.M):
        yield "a formula or a claim starts a line, where it would end the paragraph"

    for introduction, passage in passages(page):
        if not ABOUT_THE_MODEL.search(NOT_PROSE.sub("", introduction + passage)):
            continue
        text = NOT_PROSE.sub("", CLAIM.sub("", FIGURE.sub("", passage)))
        for sentence in re.split(r"(?<=[.!?]) (?=[A-Z])", " ".join(text.split())):
            if NOT_MODELLED not in sentence and (typed := TYPED.search(sentence)):
                yield f'"{typed[0]}" looks like a modelled figure typed by hand, in: {sentence}'
