#!/usr/bin/env python3
"""Writes every derived constant and table, or with --check compares them with the tree."""

import argparse
import sys

import ate
import curves
import ecc
import ecc_neon
import ed25519
import eta
import eta_ternary
import fields
import groups
import hashing
import ipe
import jubjub
import keccak
import kummer
import mldsa
import mlkem
import sike
from declared import ROOT


def outputs() -> dict[str, str]:
    return {
        "core/field/fp_constants.h": fields.header(),
        "core/field/fp_constants.c": fields.source(),
        **keccak.outputs(),
        "pairing/eta/eta_constants.h": eta.header(),
        **eta_ternary.outputs(),
        **ecc.outputs(),
        **ecc_neon.outputs(),
        **ed25519.outputs(),
        **groups.outputs(),
        **ipe.outputs(),
        **jubjub.outputs(),
        **kummer.outputs(),
        **mldsa.outputs(),
        **mlkem.outputs(),
        **hashing.outputs(),
        "kem/sike/sike_constants.h": sike.header(),
        "kem/sike/sike_constants.c": sike.source(),
        **ate.outputs(),
        "sdk/include/limb64/curves.h": curves.header(),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    args = parser.parse_args()
    stale = False
    for name, text in outputs().items():
        path = ROOT / name
        if not args.check:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            print(f"{name} is out of date: run scripts/generate", file=sys.stderr)
            stale = True
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
