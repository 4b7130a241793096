#!/usr/bin/env python3
"""Looks for first-order leakage in simulated power traces of the AArch64 code, with the masks off
and on. It fails unless it finds leakage without them, and none with them where none should be.
docs/leakage.md gives the method."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import plot
from traces import ROOT, Bench, LeakageError, Result, Setup, threshold


@dataclass(frozen=True)
class Target:
    """The window runs from the first sample in one of the functions `start` to the first after it
    in one of `end`, or else to the end of the call."""

    start: str
    end: str
    short: int  # traces of each class; 0 leaves the target out of a short run
    long: int
    may_leak: float = 0  # the share of the window's samples, for a secret that is not split there


SPLIT = "limb64_scalar_split"
TARGETS = {
    "g1-mul": Target(SPLIT, "", 60, 600),
    "g2-mul": Target(SPLIT, "", 0, 80),
    "g1-mul-generator": Target(SPLIT, "", 60, 100),
    "g2-mul-generator": Target(SPLIT, "", 0, 80),
    "bls-import": Target(SPLIT, "*_point_normalize", 0, 100),
    "bls-sign": Target(SPLIT, "*_point_write", 0, 50),
    "gt-pow": Target(SPLIT, "stored_mul", 0, 50),
    "pairing": Target(f"{SPLIT} start_pairs", "final_exponentiation", 0, 50),
    "ipe-point": Target("limb64_scalar_split_odd", "*_point_write", 0, 80),
    "jubjub-mul": Target("*_to_addend", "", 60, 400),
    "jubjub-mul-generator": Target("look_up", "", 0, 400),
    "qdsa-sign": Target("scalar_sub_product", "", 60, 400),
    "eddsa-sign": Target("*_fixed_base", "limb64_fp_divide", 0, 400, may_leak=0.001),
    "x25519-secret": Target("*_ladder", "limb64_fp_divide", 60, 400, may_leak=0.02),
    "kl2519-secret": Target("*_ladder", "limb64_fp_divide", 0, 400, may_leak=0.02),
    "x25519-import": Target("*_fixed_base", "limb64_fp_divide", 0, 400, may_leak=0.3),
    "p256-secret": Target("*_select_point", "limb64_fp_divide", 0, 400, may_leak=0.02),
    "p256-import": Target("*_add_entry", "limb64_fp_divide", 0, 400, may_leak=0.3),
}
PLOTTED = "g1-mul"
SHORT_BITS, LONG_BITS = (125,), (3, 250)


@dataclass(frozen=True)
class Finding:
    """What one run shows. The peaks are within the window, by model."""

    name: str
    masks: str
    traces: int
    samples: int
    threshold: float
    versus_random: list[float]
    by_bit: list[float]
    leaking: int
    places: str
    panel: plot.Panel | None


def describe(bench: Bench, result: Result, samples: list[int]) -> str:
    counts = bench.by_function(result, samples)
    names = [f"{name.removeprefix('limb64_')} ({n})" for name, n in counts.most_common(4)]
    return ", ".join(names + ["..."] * (len(counts) > len(names)))


def examine(bench: Bench, name: str, masks: str, setup: Setup) -> Finding:
    target = TARGETS[name]
    result = bench.measure(name, masks, setup)
    start = bench.first_in(result, target.start)
    if start == len(result.addresses):
        raise LeakageError(f"{name} never reaches {target.start}: has it been renamed or inlined?")
    end = bench.first_in(result, target.end, start)
    tests = result.versus_random + result.by_bit
    limit = threshold((end - start) * len(tests), setup.traces)
    leaks = bench.leaks(result, limit)
    parts = {"before": [i for i in leaks if i < start],
             "within": [i for i in leaks if start <= i < end],
             "after": [i for i in leaks if i >= end]}
    peaks = [max(test[start:end]) for test in tests]
    panel = None
    if name == PLOTTED:
        panel = plot.Panel(f"Masks {masks}: |t| of fixed against random, {setup.traces:,} traces "
                           "each", list(map(max, *result.versus_random)), range(start, end), limit)
    places = "; ".join(f"{where} the window, {describe(bench, result, samples)}"
                       for where, samples in parts.items() if samples and masks == "on")
    return Finding(name, masks, setup.traces, end - start, limit, peaks[:2],
                   [max(peaks[2::2]), max(peaks[3::2])], len(parts["within"]), places, panel)


def complaint(found: Finding) -> str | None:
    if found.masks == "on":
        if found.leaking > TARGETS[found.name].may_leak * found.samples:
            return f"{found.name} leaks with the masks on: {found.places}"
    elif min(found.versus_random + found.by_bit) <= found.threshold:
        return f"a test misses the leakage of {found.name} with the masks {found.masks}"
    return None


def as_table(findings: list[Finding]) -> str:
    rows = ["| Call | Masks | Traces | Samples | Threshold | Fixed, random | Bit 0, 1 | Leaking |",
            "|---|---|--:|--:|--:|--:|--:|--:|"]
    for f in findings:
        peaks = (" / ".join(f"{t:.1f}" for t in test) for test in (f.versus_random, f.by_bit))
        rows.append(f"| `{f.name}` | {f.masks} | {f.traces:,} | {f.samples:,} | {f.threshold:.1f} "
                    f"| {' | '.join(peaks)} | {f.leaking:,} |")
    return "\n".join(rows)


def bounded(low: int, high: int, text: str) -> int:
    if not text.isdecimal() or not low <= int(text) <= high:
        raise argparse.ArgumentTypeError(f"expected a number from {low} to {high}, not '{text}'")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("targets", nargs="*", metavar="CALL", help=", ".join(TARGETS))
    parser.add_argument("--long", action="store_true",
                        help="every call, more traces and two bits: the manual's table")
    parser.add_argument("--traces", type=lambda text: bounded(30, 200_000, text), metavar="N",
                        help="of each class, in place of each call's own number")
    parser.add_argument("--bit", type=lambda text: bounded(0, 250, text), action="append",
                        metavar="N", help="for the difference of means; up to eight times")
    parser.add_argument("--noise", type=lambda text: bounded(1, 16, text), default=2,
                        metavar="BITS", help="its standard deviation (default: 2)")
    parser.add_argument("--seed", type=lambda text: bounded(0, 2**64 - 1, text), default=1,
                        help="of the secrets and the masks (default: 1)")
    parser.add_argument("--strategy", default="neon", help="(default: neon)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help=f"draw {PLOTTED} as SVG")
    parser.add_argument("-j", "--jobs", type=lambda text: bounded(1, 1024, text), metavar="N",
                        default=os.cpu_count() or 1, help="emulators at once (default: all CPUs)")
    parser.add_argument("-B", "--build-dir", type=Path, default=ROOT / "build" / "leakage",
                        metavar="DIR", help="where to build (default: build/leakage)")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"unknown call '{min(unknown)}'; choose from {', '.join(TARGETS)}")
    if len(args.bit or ()) > 8:
        parser.error("one run takes at most eight bits")
    if args.plot and args.targets and PLOTTED not in args.targets:
        parser.error(f"--plot needs the call {PLOTTED}")
    return args


def simulate(args: argparse.Namespace) -> list[Finding]:
    bench = Bench(args.build_dir.resolve(), args.jobs)
    names = args.targets or [name for name, t in TARGETS.items() if args.long or t.short]
    bits = tuple(args.bit or (LONG_BITS if args.long else SHORT_BITS))

    def one(job: tuple[str, str]) -> Finding:
        name, masks = job
        target = TARGETS[name]
        traces = args.traces or (target.long if args.long else target.short or 60)
        return examine(bench, name, masks,
                       Setup(args.strategy, args.noise, traces, args.seed, bits))

    # The planted fault: masked code whose random source is stuck.
    jobs = [(name, masks) for name in names
            for masks in ("off", "on", "stuck")[:3 if name == "g1-mul-generator" else 2]]
    with ThreadPoolExecutor(args.jobs) as pool:
        return list(pool.map(one, jobs))


def main() -> int:
    args = parse_arguments()
    try:
        findings = simulate(args)
        print(as_table(findings), end="\n\n")
        for found in findings:
            if found.places:
                print(f"{found.name} still leaks {found.places}")
        if args.plot:
            args.plot.write_text(plot.as_svg([f.panel for f in findings if f.panel]))
    except (LeakageError, OSError) as error:
        print(f"leakage.py: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    complaints = [text for text in map(complaint, findings) if text]
    for text in complaints:
        print(f"leakage.py: {text}", file=sys.stderr)
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
