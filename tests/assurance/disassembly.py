"""Reads archives and programs through GNU binutils."""
import re
import subprocess
from dataclasses import dataclass, field
from fnmatch import fnmatchcase


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def matches(name, patterns):
    return any(fnmatchcase(name, pattern) for pattern in patterns)


@dataclass
class Instruction:
    address: int
    mnemonic: str
    operands: str
    target: str = ""  # the symbol of its relocation

    def __str__(self):
        return f"{self.mnemonic} {self.operands}".strip()


@dataclass
class Function:
    source: str  # "neon.S"
    name: str
    code: list = field(default_factory=list)

    def __str__(self):
        return f"{self.source}:{self.name}"

    @property
    def is_assembly(self):
        return self.source.endswith(".S")


def functions_in(architecture, path):
    """Every function of every code section."""
    functions = []
    source = ""
    listing = output_of(f"{architecture}-linux-gnu-objdump", "--disassemble", "--reloc",
                        "--disassemble-zeroes", "--no-show-raw-insn", path)
    for line in listing.splitlines():
        if found := re.match(r" +([0-9a-f]+):\t(\S+)\s*(.*?)(\s+(//|# ).*)?$", line):
            functions[-1].code.append(Instruction(int(found[1], 16), found[2], found[3]))
        elif found := re.match(r"\t+[0-9a-f]+: R_\w+\s+([^+-]+)", line):
            functions[-1].code[-1].target = found[1]
        elif found := re.match(r"[0-9a-f]+ <(.*)>:$", line):
            functions.append(Function(source, found[1]))
        elif found := re.match(r"(.*?)(\.o)?: +file format", line):
            source = found[1]
    return functions


def beyond_baseline(architecture, functions):
    """The texts of the instructions that GNU as refuses for Armv8.0, or for the first x86-64."""
    # With "armv8-a" come FP and NEON, but no CRC or cryptography. Landing pads are no-ops.
    header = ".arch armv8-a" if architecture == "aarch64" else ".arch generic64; .arch .ibt"
    texts = sorted({str(i) for f in functions for i in f.code if "<" not in i.operands})
    errors = subprocess.run([f"{architecture}-linux-gnu-as", "-o", "/dev/null"], text=True,
                            input="\n".join([header, *texts, ""]), stderr=subprocess.PIPE).stderr
    lines = re.findall(r":(\d+): (?:Error|Warning): .*(?:not support|unsupported)", errors)
    refused = {texts[int(line) - 2] for line in lines}
    # Compilers write tzcnt where it does the same as bsf, which older processors take it for.
    return ({text for text in refused if not text.startswith("tzcnt")} |
            {text for text in texts if text.startswith(("mrs ", "msr ", "sys "))
             and "nzcv" not in text})  # the flags are in every core
