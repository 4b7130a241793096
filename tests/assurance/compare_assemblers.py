"""Usage: compare_assemblers.py aarch64|x86_64 SOURCE [COMPILER OPTION]...

GNU as, Clang for ELF and Clang for Mach-O must make the same instructions of one source.
"""
import itertools
import re
import sys
import tempfile

from disassembly import output_of

BRANCH = re.compile(r"(b|bl|b\.\w+|[ct]bn?z|j\w+|callq?)\s")
PADDING = re.compile(r"(\w+ +)*nop[wl]?\b")


def assemblers(architecture):
    apple = "arm64" if architecture == "aarch64" else architecture
    return {"GNU as": [f"{architecture}-linux-gnu-gcc"],
            "Clang": ["clang-14", f"--target={architecture}-linux-gnu"],
            "Mach-O": ["clang-14", f"--target={apple}-apple-macos11"]}


def read(architecture, path):
    """Returns [section, address, text, relocation] per instruction, and each symbol's place."""
    code, symbols, section = [], {}, ""
    listing = output_of("llvm-objdump-14", "-drt", "--no-show-raw-insn",
                        f"--triple={architecture}-linux-gnu", path)
    for line in listing.splitlines():
        if found := re.match(r" +([0-9a-f]+):\s+(.*?)(\s+(//|;|#+ ).*)?$", line):
            code.append([section, int(found[1], 16), " ".join(found[2].split()), None])
        elif found := re.match(r"\t+[0-9a-f]+: +\w+\s+([^+@-]+)", line):
            code[-1][3] = found[1]
        elif found := re.match(r"([0-9a-f]{16}) .{7} (\S+)\s.*?(\S+)$", line):
            symbols[found[3]] = (found[2], int(found[1], 16))
        elif found := re.match(r"Disassembly of section (.*):", line):
            section = found[1]
    return code, symbols


def instructions(architecture, path):
    """Without padding and the addresses of data, and with branches by their target's number."""
    code, symbols = read(architecture, path)
    numbers, kept = {}, []
    for section, address, text, relocation in code:
        numbers[section, address] = len(kept)
        if not PADDING.match(text):
            kept.append((section, text, relocation))
    for section, text, relocation in kept:
        target = re.search(r"0x([0-9a-f]+) <.*>", text)
        if target and BRANCH.match(text):
            place = symbols.get(relocation) if relocation else (section, int(target[1], 16))
            name = numbers[place] if place in numbers else relocation.lstrip("_")
            yield f"{text[:target.start()]}<{name}>"
        elif relocation:
            yield re.sub(r"0x\w+ <.*>|-?\d*(?=\(%rip)|, #\d+(?=]?$)", "", text)
        else:
            yield re.sub(r"0x\w+ <.*>", "", text)


def main(architecture, source, *options):
    listings = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, command in assemblers(architecture).items():
            output_of(*command, *options, "-c", source, "-o", f"{folder}/object")
            listings[name] = list(instructions(architecture, f"{folder}/object"))
    reference = listings.pop("GNU as")
    for name, listing in listings.items():
        for number, (ours, theirs) in enumerate(itertools.zip_longest(reference, listing)):
            if ours != theirs:
                print(f"FAULT: {source} differs for {name} at instruction {number}: "
                      f"{theirs}, where GNU as has {ours}")
                return 1
    print(f"{source}: {len(reference)} instructions agree")
    return 0 if reference else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
