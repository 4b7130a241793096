"""scripts/listing names the macro that made each instruction, even an interleaved one."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["LIMB64_BUILD"])
sys.path.insert(0, str(ROOT / "tools" / "listing"))
import listing  # noqa: E402

SAMPLE = r"""
#include "asm/aarch64/common/asm.inc"
#include "asm/aarch64/common/interleave.inc"
.macro  one_sum target
        add     \target, \target, #1
.endm
.macro  sums
    .irp each, x0, x1
        one_sum \each
    .endr
.endm
.macro  differences
        sub     x2, x2, #1
        sub     x3, x3, #1
.endm
        function sample
        begin_interleave
        sums
        interleave_with
        differences
        end_interleave
        ret
        end_function sample
"""


def run(*arguments):
    return subprocess.run([ROOT / "scripts" / "listing", "-B", BUILD, *arguments],
                          capture_output=True, text=True)


@unittest.skipUnless(shutil.which("aarch64-linux-gnu-as"), "needs the AArch64 assembler")
class Listing(unittest.TestCase):
    def test_interleaved_instructions_keep_their_origins(self):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "sample.S")
            source.write_text(SAMPLE)
            made = listing.assemble(source, "aarch64-linux-gnu-", BUILD, Path(folder, "made"))
            calls = listing.origins(made.listing, {"one_sum", "sums", "differences"})
            lines = listing.disassembly("aarch64-linux-gnu-", made.object, ".text.sample")
        listed = [(text, calls[".text.sample", at]) for at, text in lines[1:]]
        self.assertCountEqual(listed, [
            ("add x0, x0, #0x1", ("sums", "one_sum x0")), ("sub x2, x2, #0x1", ("differences",)),
            ("add x1, x1, #0x1", ("sums", "one_sum x1")), ("sub x3, x3, #0x1", ("differences",)),
            ("ret", ())])
        self.assertNotEqual(listed[0][1][0], listed[1][1][0])  # the streams alternate

    def test_a_kernel_of_the_library_is_listed(self):
        done = run("*sha256*sha2")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"\+0  bti c +function\n")
        self.assertIn(" sha256h ", done.stdout)
        self.assertRegex(done.stdout, r"\nfunction +asm/aarch64/common/asm.inc:\d+\n")


if __name__ == "__main__":
    unittest.main()
