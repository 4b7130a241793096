"""Usage: boot_stage.py LIMB64 STAGES

Boots the stage in QEMU with images that the command LIMB64 signs. STAGES has a build for each
scheme, as tools/perf/boot/cost.py leaves them. The machines have a UART and no semihosting. For the
Raspberry Pi 4, LIMB64_RECENT_QEMU must name a qemu-system-aarch64 of version 9 or later.
"""
import hashlib
import os
import random
import struct
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[2] / "tools" / "perf" / "boot"))
import stages  # noqa: E402

NOT_OURS = "not signed by our key"


@dataclass
class Board:
    name: str
    machine: str
    stage: int
    payload: int
    slot: int
    ram_end: int
    cpu: str = "cortex-a53"
    qemu: str | None = "qemu-system-aarch64"


VIRT = Board("virt", "virt", 0x40200000, 0x41000000, 0x46000000, 0x48000000)
RASPI3 = Board("raspi3", "raspi3b", 0x80000, 0x200000, 0x10000000, 0x18000000)
RASPI4 = Board("raspi4", "raspi4b", 0x80000, 0x200000, 0x10000000, 0x18000000, "cortex-a72",
               os.environ.get("LIMB64_RECENT_QEMU"))


def flipped(image, at):
    return image[:at] + bytes([image[at] ^ 1]) + image[at + 1:]


class Booting:
    """For the `stage` and `board` of a subclass."""
    board, build, product = VIRT, None, stages.PRODUCT

    def setUp(self):
        self.bin = STAGES / (self.build or self.stage) / "bin"
        if not self.board.qemu:
            self.skipTest("there is no QEMU with this machine")
        if self.stage not in stages.QUICK and os.environ.get("LIMB64_TEST_FULL") != "1":
            self.skipTest("only the long run has this")
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        # Several chunks, the last of them short.
        self.payload = (self.bin / f"hello_{self.board.name}.img").read_bytes()
        self.payload += random.Random(1).randbytes(20001 - len(self.payload))

    def sign(self, signers=None, payload=None, **changes):
        """An option that is changed to None is left out."""
        options = {"image_version": stages.MIN_VERSION, "load_address": hex(self.board.payload),
                   "product": self.product, **changes}
        return stages.sign(COMMAND, signers or stages.parties(self.stage), payload or self.payload,
                           *(f"--{name.replace('_', '-')}={value}"
                             for name, value in options.items() if value is not None))

    def boot(self, image, machine=None, counter=b"\0"):
        (self.folder / "slot").write_bytes(image)
        (self.folder / "counter").write_bytes(counter)
        # A Pi's firmware starts a raw file at EL2, and so does QEMU.
        stage = self.bin / f"boot_{self.board.name}.{'elf' if self.board is VIRT else 'img'}"
        return subprocess.run(
            [self.board.qemu, "-M", machine or self.board.machine, "-cpu", self.board.cpu,
             "-display", "none", "-monitor", "none", "-nic", "none", "-serial", "stdio",
             "-kernel", stage, "-device", f"loader,file=slot,addr={self.board.slot},force-raw=on",
             "-device", f"loader,file=counter,addr={self.board.slot - 2 ** 24},force-raw=on"],
            cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
            timeout=120, check=True).stdout

    def assert_starts(self, image, version=stages.MIN_VERSION, **options):
        output = self.boot(image, **options)
        self.assertRegex(output, rf"\Aboot: starting version {version}\nhello from the .*\n\Z")
        return output

    def assert_refuses(self, image, reason, **options):
        self.assertEqual(self.boot(image, **options), f"boot: refused: {reason}\n")


class Starts(Booting):
    def test_a_good_image_starts(self):
        output = self.assert_starts(self.sign())
        if self.board is not VIRT:
            self.assertIn("device tree at 0x0000000000000100", output)  # as QEMU gave the stage


class Refuses(Starts):
    """What each scheme must refuse."""

    def test_altered_or_truncated(self):
        good = self.sign()
        self.assert_refuses(flipped(good, len(good) - 1), "payload altered or truncated")
        self.assert_refuses(good[:9000], "payload altered or truncated")
        other, header = self.payload[:-1] + b"!", good[:-len(self.payload)]
        for digest in hashlib.sha256, hashlib.sha512:
            header = header.replace(digest(self.payload).digest(), digest(other).digest())
        self.assert_refuses(header + other, NOT_OURS)

    def test_another_key(self):
        first, *others = stages.parties(self.stage)
        for i, scheme in enumerate(self.stage.split("+")):
            key = self.folder / scheme
            stages.run(COMMAND, "keygen", "--scheme", scheme, "--output", key)
            self.assert_refuses(self.sign([[*first[:i], key, *first[i + 1:]]]), NOT_OURS)
        if others or first[1:]:
            for key in first:
                self.assert_refuses(self.sign([[key]]), NOT_OURS)

    def test_too_old(self):
        self.assert_refuses(self.sign(image_version=4), "too old")

    def test_another_product(self):
        self.assert_refuses(self.sign(product="valve"), "not for this product")

    def test_an_update(self):
        self.assert_refuses(self.sign(load_address=None), "an update, with no load address")


class Memory(Refuses):
    """And what does not depend on the scheme."""
    stage, product = "qdsa-kl2519", None

    def test_the_stage_and_all_but_free_ram_are_out_of_reach(self):
        symbols = subprocess.check_output(
            ["aarch64-linux-gnu-nm", self.bin / f"boot_{self.board.name}.elf"], text=True)
        stack_top = int(next(line for line in symbols.splitlines() if "stack_top" in line)[:16], 16)
        for address in (self.board.stage - 20000, stack_top - 4, self.board.slot - 20000,
                        self.board.ram_end, 2 ** 64 - 20004):
            self.assert_refuses(self.sign(load_address=hex(address)), "loads outside free RAM")

    def test_what_cannot_be_started(self):
        self.assert_refuses(b"\xff" * 192, "no image, or a bad header")
        self.assert_refuses(self.sign(load_address=hex(self.board.payload + 2)),
                            "no image, or a bad header")


class QdsaOnVirt(Memory, unittest.TestCase):
    def test_at_each_level(self):
        for level in "virt,virtualization=on", "virt,secure=on":
            self.assert_starts(self.sign(image_version=2 ** 63), 2 ** 63, machine=level)

    def test_longer_than_the_slot(self):
        image = self.sign(payload=bytes(VIRT.ram_end - VIRT.slot - 191))
        self.assert_refuses(image[:4096], "longer than the slot")

    def test_both_formats_start(self):
        self.assertEqual(self.sign()[8], 1)
        self.assert_starts(self.sign(image_version="5.0.1"), "5.0.1")

    def test_a_header_too_long_for_this_build(self):
        self.assert_refuses(self.sign(stages.parties("mldsa87")), NOT_OURS)


class QdsaOnRaspi3(Memory, unittest.TestCase):
    board = RASPI3


class QdsaOnRaspi4(Memory, unittest.TestCase):
    board = RASPI4


class WithProductAndCounter(Booting, unittest.TestCase):
    stage, build, product = "qdsa-kl2519", "counter", 'a "b" \\n;??/'

    @classmethod
    def setUpClass(cls):
        stages.build(COMMAND, cls.stage, STAGES / cls.build, "-DBOOT_BOARDS=virt",
                     f"-DBOOT_PRODUCT={cls.product}", "-DBOOT_MIN_VERSION=1.2.3",
                     f"-DBOOT_MIN_VERSION_SOURCE={HERE / 'counter.c'}")

    def test_the_later_minimum_holds(self):
        for minimum, oldest, too_old in [((0, 9, 9), "1.2.3", "1.2.2"),
                                         ((1, 2, 4), "1.2.4", "1.2.3"),
                                         ((1, 10, 0), "1.10.0", "1.9.99"),
                                         ((2, 0, 0), "2", "1.99.0")]:
            counter = struct.pack("<4I", 1, *minimum)
            self.assert_starts(self.sign(image_version=oldest), oldest, counter=counter)
            self.assert_refuses(self.sign(image_version=too_old), "too old", counter=counter)

    def test_a_counter_that_cannot_be_read(self):
        self.assert_refuses(self.sign(), "cannot read the minimum version")

    def test_an_image_that_names_no_product(self):
        for version in "5", "5.0.0":  # formats 1 and 2
            self.assert_refuses(self.sign(image_version=version, product=None),
                                "not for this product", counter=b"\1")

    def test_options_that_are_refused(self):
        mldsa = STAGES / "mldsa65" / "mldsa65.h"
        for option, cause in [("BOOT_KEY=", "not the C header of a signing key"),
                              (f"BOOT_KEY={mldsa} BOOT_SECOND_KEY={mldsa}", "Of two keys"),
                              ("BOOT_MIN_VERSION=1.2", "such as 1.2.3"),
                              ("BOOT_MIN_VERSION=1.02.3", "leading zeros"),
                              ("BOOT_MIN_VERSION=1.2.4294967296", "below 2^32"),
                              (f"BOOT_PRODUCT={'x' * 64}", "at most 63")]:
            done = subprocess.run(
                ["cmake", "-S", stages.ROOT / "boards/bare-metal/boot", "-B", self.folder,
                 "-UBOOT_*", f"-DBOOT_KEY={mldsa}", *(f"-D{word}" for word in option.split())],
                capture_output=True, text=True)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(cause, " ".join(done.stderr.split()))


for name in stages.EVERY[1:]:
    for board, tests in (VIRT, Refuses), (RASPI3, Starts), (RASPI4, Starts):
        product = None if name in stages.FORMAT_1 else stages.PRODUCT
        title = f"{name} on {board.name}"
        globals()[title] = type(title, (tests, unittest.TestCase),
                                {"stage": name, "board": board, "product": product})

if __name__ == "__main__":
    COMMAND, STAGES = (Path(path).resolve() for path in sys.argv[1:3])
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
