"""Usage: check_objects.py aarch64|x86_64 ARCHIVE [OPTIMISATION LEVEL]

Checks what can be read from the disassembly and the headers of every object in an archive.
"""
import re
import sys

import lists
from disassembly import beyond_baseline, functions_in, matches, output_of

DIVISION = re.compile(r"[usf]div|i?div[bwlq]?|v?div[sp][sd]")
DIVISION_HELPER = re.compile(r"__u?(div|mod|divmod)[a-z]i[34]")
ARM_ACCESS = re.compile(r"ld|st|prf")
# With xzr for an addend these are printed as mul, umull and so on, which the erratum spares.
ARM_ACCUMULATE = re.compile(r"(madd|msub|[su]maddl|[su]msubl) x")


def divisions(function, level):
    found = [i for i in function.code
             if DIVISION.fullmatch(i.mnemonic) or DIVISION_HELPER.fullmatch(i.target)]
    allowed = sum(most for pattern, most in lists.PUBLIC_DIVISIONS_AT_OS.items()
                  if level == "-Os" and matches(str(function), [pattern]))
    if len(found) > allowed and not matches(str(function), lists.PUBLIC_DIVISIONS):
        yield from (f"divides: {i}" for i in found)


def extensions(function, refused):
    if not matches(function.name, lists.GUARDED) and not matches(str(function), lists.DETECTION):
        yield from (f"needs an extension: {i}" for i in function.code if str(i) in refused)


def tables(function):
    """Data among the instructions, or assembly that takes an address in a code section."""
    for i in function.code:
        is_data = i.mnemonic.startswith(".") or "(bad)" in str(i)
        takes_address = ("(%rip)" in i.operands or
                         (i.mnemonic.startswith(("adr", "ldr")) and "<" in i.operands))
        in_code = i.target == "" or i.target.startswith(".text")
        if is_data or (function.is_assembly and takes_address and in_code):
            yield f"has data in a code section: {i}"


def meets_erratum(access, i):
    """Cortex-A53 erratum 835769. It spares a multiplication that waits for what is loaded."""
    if not ARM_ACCESS.match(access.mnemonic) or not ARM_ACCUMULATE.match(str(i)):
        return False
    loaded = re.findall(r"\b[xw](\d+)", access.operands.partition("[")[0])
    sources = re.findall(r"\b[xw](\d+)", i.operands)[1:]
    return not (access.mnemonic.startswith("ld") and set(loaded) & set(sources))


def arm_rules(function):
    for before, i in zip(function.code, function.code[1:]):
        if meets_erratum(before, i):
            yield f"has the sequence of erratum 835769: {before}; {i}"
    mnemonics = {i.mnemonic for i in function.code}
    if function.is_assembly:
        yield from (f"uses x18: {i}" for i in function.code if re.search(r"\b[xw]18\b", i.operands))
    stores_link = any(i.mnemonic.startswith("st") and re.search(r"\bx30\b.*\[sp", i.operands)
                      for i in function.code)
    # The cold part of a function runs inside the frame of the rest.
    if stores_link and "paciasp" not in mnemonics and ".cold" not in function.name:
        yield "stores x30 unsigned"


def headers(architecture, archive):
    listing = output_of("readelf", "--wide", "--sections", "--notes", archive)
    for member in listing.split("File: ")[1:]:
        name = member.split()[0].rpartition("(")[2].rstrip(")")
        stack = re.search(r"\.note\.GNU-stack +PROGBITS( +[0-9a-f]+){4} +([A-Z]*)", member)
        if not stack or "X" in stack[2]:
            yield f"{name} asks for an executable stack"
        if architecture == "aarch64" and "AArch64 feature: BTI, PAC" not in member:
            yield f"{name} is not marked for BTI and PAC"


def main(architecture, archive, level=""):
    functions = functions_in(architecture, archive)
    refused = beyond_baseline(architecture, functions)
    faults = list(headers(architecture, archive))
    for function in functions:
        found = [*divisions(function, level), *extensions(function, refused), *tables(function)]
        if architecture == "aarch64":
            found += arm_rules(function)
        faults += (f"{function} {fault}" for fault in found[:5])
    for fault in faults:
        print(f"FAULT: {fault}")
    print(f"objects: {len(functions)} functions, {len(faults)} faults; "
          "tests/assurance/lists.py has the exceptions")
    return 1 if faults or not functions else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
