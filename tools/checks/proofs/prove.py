"""Proves that the AArch64 kernels keep their contracts, from their machine code.

It reads a built library, by default one that it builds in build/aarch64. docs/proofs.md says what a
proof shows and what it assumes."""

import argparse
import fnmatch
import multiprocessing
import subprocess
import sys
import time
from operator import attrgetter
from pathlib import Path

from contracts import Claim, claims, prove
from coverage_table import table, write_table
from declarations import Library
from program import Program, Unproved

NAMES = {"field": attrgetter("contracts.field"), "strategy": attrgetter("strategy"),
         "kernel": attrgetter("kernel.name")}
program: Program  # shared with the workers, which are forked


def outcome(claim: Claim) -> tuple[bool, str]:
    start = time.process_time()
    try:
        prove(program, claim)
    except Unproved as error:
        return False, f"FAILED  {claim.function}: {error}"
    return True, f"proved  {claim.function}  ({time.process_time() - start:.1f} s)"


def main() -> int:
    global program
    parser = argparse.ArgumentParser(prog="scripts/prove", description=__doc__)
    for name in NAMES:
        parser.add_argument(f"--{name}", action="append", metavar="NAME",
                            help=f"only this {name}; it may have wildcards, and be repeated")
    parser.add_argument("--define", action="append", default=[], metavar="NAME=VALUE",
                        help="replaces a definition of the contracts, as in SIZES=[2304]")
    parser.add_argument("--library", type=Path, metavar="FILE", help="a liblimb64.a for AArch64")
    parser.add_argument("--table", type=Path, metavar="PAGE",
                        help="prove nothing, but write what there are proofs of into that page")
    parser.add_argument("--jobs", type=int, help="proofs at a time; by default one for each core")
    options = parser.parse_args()

    if not options.library or not options.library.is_file():
        parser.error(f"there is no library {options.library}")
    if options.jobs is not None and options.jobs < 1:
        parser.error("--jobs takes a number from 1 up")
    try:
        program = Program(options.library)
    except subprocess.CalledProcessError:
        parser.error(f"{options.library} is not a library for AArch64 in ELF")
    chosen = list(claims(Library(), program))
    if not chosen:
        parser.error(f"{options.library} has no kernel with a contract")
    if options.table:
        write_table(options.table, table(Library(), options.library, chosen))
        return 0

    for name, name_of in NAMES.items():
        names = dict.fromkeys(map(name_of, chosen))
        for pattern in (patterns := getattr(options, name) or ["*"]):
            if not fnmatch.filter(names, pattern):
                parser.error(f"no {name} with proofs is called {pattern}; try {', '.join(names)}")
        chosen = [claim for claim in chosen
                  if any(fnmatch.fnmatch(name_of(claim), pattern) for pattern in patterns)]

    for name, _, value in (definition.partition("=") for definition in options.define):
        defining = [claim.contracts for claim in chosen if name in claim.contracts.definitions]
        if not defining or not value:
            parser.error("--define takes NAME=VALUE, for a name that the chosen contracts define")
        for contracts in defining:
            contracts.definitions[name] = value

    proved = 0
    with multiprocessing.get_context("fork").Pool(options.jobs) as pool:
        for holds, line in pool.imap(outcome, chosen):
            print(line, flush=True)
            proved += holds
    print(f"{proved} of {len(chosen)} kernels are proved")
    return int(proved < len(chosen))


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)  # a word is worked out from those before it
    sys.exit(main())
