#!/usr/bin/env python3
"""Models the workloads again, and fails if a figure is more than 2% from the record.

It also fails if a built-in choice is not the recorded winner, or if a modelled figure in the manual
is stale or typed by hand.
"""

import argparse
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import costs
import headline
import pages
import programs
import prose
import recorded
from costs import CORES, ModelError, Workload
from recorded import Figures, Record

TOLERANCE = 0.02
QUICK_CORES = ("a72", "a78")  # between them, they choose most of the strategies
QUICK_INSTRUCTIONS = 65_000_000
CHART = costs.ROOT / "docs" / "headline.svg"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--quick", action="store_true",
                        help="only the cheaper operations of peers.ini, and the kernels on the A72")
    extent.add_argument("--update", action="store_true",
                        help="write the record afresh, and every modelled figure in the manual")
    extent.add_argument("--pages", action="store_true",
                        help="model nothing, and rewrite the manual's figures from the record")
    extent.add_argument("--check-pages", action="store_true",
                        help="model nothing, and only check the manual against the record")
    parser.add_argument("--field", action="extend", type=lambda text: text.split(","), default=[],
                        metavar="NAME", help="model only these fields, and what the record lacks; "
                        f"the programs {', '.join(programs.TOOLS)} count as fields")
    parser.add_argument("--skip", action="extend", type=lambda text: text.split(","), default=[],
                        metavar="NAME", help="model all but these")
    parser.add_argument("--page", action="append", type=Path, metavar="FILE",
                        help="this page, in place of the whole manual")
    parser.add_argument("--record", type=Path, default=recorded.HERE / "recorded.csv",
                        metavar="FILE", help="default: tools/perf/model/recorded.csv")
    parser.add_argument("--runner", type=Path, metavar="FILE",
                        help=f"build nothing, and use this {costs.RUNNER}")
    return parser.parse_args()


def part(key: tuple[str, str]) -> str:
    """The field or the program that a figure belongs to."""
    return key[0].partition("/")[0]


def to_record(every: Sequence[Workload]) -> Record:
    """The figures to find, as zeros: each workload's under its built-in choices. Kernels and
    deciding operations get the other strategies too, and `portable` where it is the runner-up."""
    record = {}
    for w in every:
        contested = not w.scheme or recorded.decides(w.name)
        for strategy in w.operations:
            chosen_on = [core for core in CORES if w.builtin[core] == strategy]
            cores = [core for core in CORES if core in chosen_on or (
                (w.name, strategy, core) in recorded.QUOTED) or (
                contested and strategy in w.available[core]
                and (strategy != "portable" or len(w.available[core]) <= 2))]
            if cores:
                record[w.name, strategy] = Figures(chosen_on, 0, dict.fromkeys(cores, 0.0))
    return record


def quick_part(old: Record, every: Sequence[Workload], core: str) -> list[tuple[str, str]]:
    groups = [c.workloads for c in recorded.comparisons() if core in QUICK_CORES]
    groups += [[w.name] for w in every if not w.scheme and core == "a72"]
    keys = [[key for key, figures in old.items() if key[0] in names and core in figures.chosen_on]
            for names in groups]
    return [key for group in keys for key in group
            if sum(old[each].instructions for each in group) <= QUICK_INSTRUCTIONS]


def measure(record: Record, keys: Sequence[tuple[str, str]], core: str, runner: Path,
            every: Sequence[Workload]) -> None:
    workloads = [costs.only_strategies(w, [s for name, s in keys if name == w.name]) for w in every]
    for row in costs.measure(runner, [w for w in workloads if w.operations], [core],
                             os.cpu_count() or 1, lambda done, total: None):
        for strategy, cost in row.costs.items():
            figures = record[row.workload, strategy]
            figures.cycles[core] = round(cost.cycles, 1)
            figures.instructions = figures.instructions or round(cost.instructions)


def changes(old: Record, new: Record) -> Iterator[str]:
    for workload, strategy in sorted(old.keys() | new.keys()):
        was, now = old.get((workload, strategy)), new.get((workload, strategy))
        if not (was and now and was.chosen_on == now.chosen_on
                and was.cycles.keys() == now.cycles.keys()):
            yield f"{workload} under {strategy} is new, gone, or chosen on other cores"
            continue
        for core, cycles in now.cycles.items():
            change = cycles / was.cycles[core] - 1
            if cycles and abs(change) > TOLERANCE:  # 0 is what this run did not model
                yield (f"{workload} under {strategy} on {core} {'grew' if change > 0 else 'fell'} "
                       f"by {abs(change):.1%}, to {cycles:,.0f} cycles")


def wrong_choices(record: Record) -> Iterator[str]:
    for core in CORES:
        for field, ranking in recorded.rankings(record, core).items():
            choice = recorded.choice_of_field(record, field, core)
            if choice != ranking[0][1]:
                yield f"{field} on {core} chooses {choice}, but {ranking[0][1]} wins"


def manual() -> list[Path]:
    return sorted([*costs.ROOT.glob("*.md"), *(costs.ROOT / "docs").rglob("*.md")])


def page_faults(path: Path, record: Record, rewrite: bool) -> Iterator[str]:
    """Rewriting mends what is stale. The other faults need an author."""
    text = path.read_text()
    try:
        fresh = (headline.chart(record) if path == CHART
                 else prose.with_figures(pages.with_tables(text, record), record))
        if fresh != text and rewrite:
            path.write_text(fresh)
        elif fresh != text:
            yield f"{path.name} is not what the record gives"
        if path != CHART:
            yield from (f"{path.name}: {fault}" for fault in prose.faults(fresh, record))
    except KeyError as error:
        yield f"{path.name}: the record lacks {error}"
    except ModelError as error:
        yield f"{path.name}: {error}"


def check_pages(args: argparse.Namespace, rewrite: bool) -> list[str]:
    record = {**recorded.read(args.record), **recorded.read(programs.FILE)}
    return [fault for path in args.page or [*manual(), CHART]
            for fault in page_faults(path, record, rewrite)]


def model_workloads(args: argparse.Namespace, runner: Path, every: Sequence[Workload],
                    parts: Collection[str]) -> list[str]:
    new, old = to_record(every), recorded.read(args.record)
    kept = {key: was for key, was in old.items() if args.update and part(key) not in parts}
    for core in CORES:
        keys = [key for key in (quick_part(old, every, core) if args.quick else new)
                if key in new and core in new[key].cycles and (part(key) in parts or args.update)]
        known = [key for key in keys if key in kept and core in kept[key].cycles]
        for key in known:
            new[key].cycles[core] = kept[key].cycles[core]
            new[key].instructions = kept[key].instructions
        measure(new, [key for key in keys if key not in known], core, runner, every)

    if not args.update:
        return [*changes(old, new), *wrong_choices(old)]
    args.record.write_text(recorded.as_csv(new))
    return list(wrong_choices(new))


def model_program(name: str, update: bool) -> list[str]:
    old, new = recorded.read(programs.FILE), programs.measure(name)
    if not update:
        return list(programs.changes(old, new))
    rows = [*((key, was) for key, was in old.items() if part(key) != name), *new.items()]
    programs.FILE.write_text(recorded.as_csv(dict(sorted(rows, key=lambda row: part(row[0])))))
    return []


def faults(args: argparse.Namespace) -> list[str]:
    if args.pages or args.check_pages:
        return check_pages(args, rewrite=args.pages)

    runner = (args.runner or costs.build(costs.ROOT / "build" / "model", os.cpu_count() or 1))
    _, every = costs.list_workloads(runner.resolve(), list(CORES))
    known = {*(w.field for w in every), *programs.TOOLS}
    for name in {*args.field, *args.skip} - known:
        raise ModelError(f"unknown field '{name}'; choose from {', '.join(sorted(known))}")
    parts = set(args.field or known) - set(args.skip)

    found = model_workloads(args, runner.resolve(), every, parts)
    for name in programs.TOOLS:
        if name in parts and not args.quick:
            found += model_program(name, args.update)
    return found + check_pages(args, rewrite=args.update)


def main() -> int:
    args = parse_arguments()
    try:
        found = faults(args)
    except (ModelError, OSError) as error:
        print(f"record.py: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    for fault in found:
        print(fault, file=sys.stderr)
    if found and not (args.update or args.pages or args.check_pages):
        print("If that is meant, run tools/perf/model/record.py --update.", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
