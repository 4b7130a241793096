"""What the tests of the signing commands share."""
import os
import shutil
import subprocess
import sys
import unittest

from harness import COMMAND, RUN, SAMPLES, UNDER_QEMU, CommandTest

STORED = SAMPLES / "signing-v1"
FAILED, USAGE, REFUSED = 1, 2, 3
AS_IMAGE = "--image --image-version 6 --load-address 0x200000"
AS_IMAGE_2 = "--image --product pump --image-version 6.2.3 --load-address 0x200000"
QDSA, BLS = "qdsa-kl2519", "bls-min-pk-pop"
SCHEMES = subprocess.check_output([RUN, COMMAND, "keygen", "--list"], text=True).split()
with open(os.path.join(os.environ["LIMB64_BUILD"], "include/limb64/config.h")) as config:
    CAN_SIGN = {"#define LIMB64_WITH_QDSA_SIGN 1\n", "#define LIMB64_WITH_IMAGE 1\n"} <= set(config)

# These tests are of code that no architecture changes, and start many processes.
slow_in_qemu = unittest.skipIf(UNDER_QEMU and os.environ.get("LIMB64_TEST_FULL") != "1",
                               "under QEMU only the long run has this")


def keys_of(schemes, suffix="key"):
    """The options for a name such as ed25519+mldsa44."""
    return " ".join(f"--key {scheme}.{suffix}" for scheme in schemes.split("+"))


class SigningTest(CommandTest):
    """Each test starts with a copy of the samples."""

    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        shutil.copytree(SAMPLES / "signing-v2" / "keys", self.folder, dirs_exist_ok=True)

    def limb64(self, line, **options):
        return self.run_command(*line.split(), **options).stdout

    def refuses(self, line, status, *causes, **options):
        """It also changes no file."""
        before = self.contents()
        self.assert_refused(line.split(), status, *causes, **options)
        self.assertEqual(self.contents(), before)

    def start(self, line, program=COMMAND, **options):
        process = subprocess.Popen([RUN, program, *line.split()], cwd=self.folder, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def read(self, name):
        return (self.folder / name).read_text()

    def write(self, name, data):
        (self.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())


def main(*further_schemes):
    needed = QDSA, BLS, *further_schemes
    if not CAN_SIGN or not set(needed) <= set(SCHEMES):
        print(f"skipped: these tests need images and {', '.join(needed)}")
        sys.exit(77)
    unittest.main()
