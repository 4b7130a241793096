"""Usage: remove_extensions.py PROGRAM COPY

Copies an AArch64 program, with a trap for each instruction that needs a feature bit in a guarded
function. QEMU cannot switch those features off, so there a stray use of one would go unnoticed.
"""
import re
import shutil
import sys

import lists
from disassembly import beyond_baseline, functions_in, matches, output_of

UNDEFINED = bytes(4)


def main(program, copy):
    guarded = [f for f in functions_in("aarch64", program) if matches(f.name, lists.GUARDED)]
    refused = beyond_baseline("aarch64", guarded)
    code = re.search(r"LOAD +(\w+) +(\w+) .* R E", output_of("readelf", "-lW", program))
    shutil.copy(program, copy)
    with open(copy, "r+b") as file:
        for i in (i for function in guarded for i in function.code):
            if str(i) in refused or re.search(r"\b[vq]\d+\b", i.operands):
                file.seek(i.address - int(code[2], 16) + int(code[1], 16))
                file.write(UNDEFINED)


if __name__ == "__main__":
    main(*sys.argv[1:])
