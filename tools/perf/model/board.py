#!/usr/bin/env python3
"""Sets a board's results beside the model's record, and shows where they disagree by more than
15% or on the winner. The exit status is 0 if they agree, and 3 if they do not.
"""

import argparse
import math
import re
import statistics
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

import disagreement
import measured
import recorded
from costs import CORES, ModelError
from disagreement import TOLERANCE, Contest, Pair
from measured import Core
from recorded import Record
from tables import aligned

DISAGREES = 3
SHOWN = 15

# By a core's name: those that each model is of, and those for which it is only the nearest.
MODELLED = {"a53": r"Cortex-A53", "a72": r"Cortex-A(57|72)", "a76": r"Cortex-A76(AE)?|Neoverse N1",
            "a78": r"Cortex-A(78(AE|C)?|710)|Neoverse N2", "m1": r"Apple M1( Pro| Max)?"}
NEAREST = {"a53": r"Cortex-A[35]5", "a72": r"Cortex-A7[35]", "a76": r"Cortex-A77",
           "a78": r"Cortex-(A7\d\d|X\d)\w*|Neoverse \w+", "m1": r"Apple [\w ]+"}


def gigahertz(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0.01 <= value <= 10:
        raise argparse.ArgumentTypeError(f"expected gigahertz, such as 1.5, not '{text}'")
    return value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("results", nargs="+", type=Path, metavar="RESULTS",
                        help="JSON or CSV, from `limb64 compare --output`")
    parser.add_argument("--core", choices=CORES, help="the model (default: the nearest)")
    parser.add_argument("--ghz", type=gigahertz,
                        help="the clock, for results in nanoseconds (default: fit it to the model)")
    parser.add_argument("--details", action="store_true",
                        help=f"list every disagreement, not only the {SHOWN} largest of each kind")
    parser.add_argument("--record", type=Path, default=recorded.HERE / "recorded.csv",
                        metavar="FILE", help="default: tools/perf/model/recorded.csv")
    return parser.parse_args()


def model_among(patterns: dict[str, str], core: Core) -> str | None:
    return next((model for model in patterns if re.fullmatch(patterns[model], core.name)), None)


def model_for(core: Core, asked: str | None) -> str:
    if core.emulator:
        raise ModelError(f"it ran under an emulator ({core.emulator}), not on a core")
    if core.architecture != "aarch64":
        raise ModelError(f"the model is of Arm cores, and this is {core.architecture}")
    model = asked or model_among(MODELLED, core) or model_among(NEAREST, core)
    if not model:
        raise ModelError("no model is known to be near this core; choose one with --core")
    return model


def say(text: str) -> None:
    print(textwrap.fill(text, 79, break_on_hyphens=False), end="\n\n")


def show_table(title: str, lines: list[list[str]], numeric: list[bool], details: bool) -> None:
    if len(lines) == 1:
        return
    shown = lines if details else lines[:SHOWN + 1]
    say(title)
    print(aligned(shown, numeric), end="\n\n")
    if len(shown) < len(lines):
        say(f"--details lists {len(lines) - len(shown)} more.")


def show_contests(kind: str, contests: Sequence[Contest], details: bool) -> None:
    lost = sorted((c for c in contests if c.disagrees()), key=lambda c: -c.saving)
    show_table(f"Each {kind} with another winner, and the time that it saves on the board:",
               [[kind, "on the model", "on the board", "saves"],
                *([c.name, c.modelled, c.measured, f"{c.saving:.1%}"] for c in lost)],
               [False, False, False, True], details)


def show_pairs(pairs: Sequence[Pair], details: bool) -> None:
    apart = sorted((p for p in pairs if p.disagrees()),
                   key=lambda p: -abs(math.log1p(p.error())))
    show_table(f"Cycles that are more than {TOLERANCE:.0%} apart. The model is too low where its "
               "error is negative, and ? marks an error that the board's noise could explain:",
               [["workload", "strategy", "modelled", "measured", "error"],
                *([p.workload, p.strategy, f"{p.modelled:,.0f}", f"{p.measured.median:,.0f}",
                   f"{'?' if p.may_be_noise() else ''}{p.error():+.0%}"] for p in apart)],
               [False, False, True, True, True], details)


def cycles_per_unit(core: Core, record: Record, model: str,
                    ghz: float | None) -> tuple[float | None, str]:
    """With a sentence on where it comes from."""
    if core.unit == "cycles":
        return 1, "The board counted cycles."
    if ghz:
        return ghz, f"The board's nanoseconds are converted at {ghz:g} GHz."
    fitted = disagreement.fitted_ghz(core, record, model)
    if not fitted:
        return None, ("The board gave nanoseconds, and too few figures to fit a clock to. Only "
                      "the winners are compared, unless --ghz gives the clock.")
    return fitted, (f"The board gave nanoseconds, and they fit the model best at {fitted:.2f} GHz. "
                    "That hides an error which all figures share, so if you know the clock, give "
                    "it with --ghz.")


def show_core(core: Core, record: Record, args: argparse.Namespace) -> bool:
    """Returns whether anything disagrees."""
    model = model_for(core, args.core)
    factor, source = cycles_per_unit(core, record, model, args.ghz)
    pairs = disagreement.pairs(core, record, model, factor) if factor else []
    fields = disagreement.field_contests(core, record, model)
    workloads = disagreement.workload_contests(core, record, model)
    if not pairs and not workloads:
        raise ModelError("too few of its figures are in the record, with enough samples")

    say(f"== {core.board}: {core.name}, beside the modelled {CORES[model]}")
    found: list[tuple[Sequence[Contest | Pair], str]] = [
        (fields, "fields have another winner"), (workloads, "workloads have another winner"),
        (pairs, f"figures are more than {TOLERANCE:.0%} apart")]
    for items, words in found:
        if items:
            print(f"{sum(item.disagrees() for item in items)} of {len(items)} {words}.")
    if pairs and (core.unit == "cycles" or args.ghz):
        print(f"The model's median error is {statistics.median(p.error() for p in pairs):+.0%}.")
    print()

    notes = [source]
    if model != model_among(MODELLED, core):
        notes.append("The model is not of this core, so some differences are to be expected.")
    if core.warnings:
        notes.append(f"The run has warnings: {', '.join(core.warnings)}.")
    notes.append(f"It ran limb64 {core.version}, built by {core.compiler}. The record is of this "
                 "checkout's code, built by Debian 12's GCC.")
    say(" ".join(notes))
    show_contests("field", fields, True)
    show_contests("workload", workloads, args.details)
    show_pairs(pairs, args.details)
    return any(item.disagrees() for items, _ in found for item in items)


def main() -> int:
    args = parse_arguments()
    try:
        record = recorded.read(args.record)
        cores = [core for path in args.results for core in measured.read(path)]
    except (ModelError, OSError) as error:
        print(f"board.py: {error}", file=sys.stderr)
        return 1

    outcomes = []
    for core in cores:
        try:
            outcomes.append(show_core(core, record, args))
        except ModelError as error:
            print(f"board.py: {core.board}: {core.name} is left out: {error}", file=sys.stderr)
    return 1 if not outcomes else DISAGREES if any(outcomes) else 0


if __name__ == "__main__":
    sys.exit(main())
