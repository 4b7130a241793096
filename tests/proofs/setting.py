"""What the checker's tests share. LIMB64_BUILD names an AArch64 build that has liblimb64.a."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["LIMB64_BUILD"])
LIBRARY = BUILD / "liblimb64.a"
FULL = os.environ.get("LIMB64_TEST_FULL") == "1"

sys.path[:0] = [str(ROOT / "tools" / folder) for folder in ("checks/proofs", "declare")]
sys.setrecursionlimit(10_000)


def cross(tool, *arguments):
    subprocess.run([f"aarch64-linux-gnu-{tool}", *arguments], check=True)


def emulated(program, data=b""):
    qemu = [] if os.uname().machine == "aarch64" else ["qemu-aarch64"]
    return subprocess.run([*qemu, program], input=data, stdout=subprocess.PIPE, check=True).stdout
