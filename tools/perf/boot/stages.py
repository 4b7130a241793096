"""Builds the boot stage for the sample keys, and signs images for it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SAMPLES = ROOT / "tests" / "samples"
MIN_VERSION, PRODUCT = "5", "pump"

# A stage is named by the schemes of its keys. Those of format 1 name no product.
FORMAT_1 = ("qdsa-kl2519", "bls-min-pk-pop")
EVERY = (*FORMAT_1, "ecdsa-p256", "ecdsa-p384", "ed25519", "mldsa44", "mldsa65", "mldsa87",
         "ed25519+mldsa44", "ecdsa-p256+mldsa65", "ecdsa-p384+mldsa87")
QUICK = (*FORMAT_1, "ecdsa-p256", "ed25519", "mldsa65", "ecdsa-p384+mldsa87")


def run(*command: str | Path, data: bytes = b"") -> bytes:
    done = subprocess.run(command, cwd=ROOT, input=data, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{(done.stdout + done.stderr).decode(errors='replace')}{command[0]} failed")
    return done.stdout


def key_folder(scheme: str) -> Path:
    return SAMPLES / ("signing-v1" if scheme in FORMAT_1 else "signing-v2/keys")


def build(limb64: Path, stage: str, folder: Path, *options: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    keys = []
    for option, scheme in zip(("BOOT_KEY", "BOOT_SECOND_KEY"), stage.split("+")):
        header = folder / f"{scheme}.h"
        run(limb64, "pubkey", key_folder(scheme) / f"{scheme}.pub", "--force", "--output", header)
        keys.append(f"-D{option}={header}")
    run("cmake", "-S", "boards/bare-metal/boot", "-B", folder, "-DLIMB64_WERROR=ON", *keys,
        f"-DBOOT_MIN_VERSION={MIN_VERSION}",
        f"-DBOOT_PRODUCT={'' if stage in FORMAT_1 else PRODUCT}", *options)
    run("cmake", "--build", folder, "--parallel", str(os.cpu_count()))


def parties(stage: str) -> list[list[Path]]:
    """The secret keys of each who signs. Only BLS has several parties."""
    if stage.startswith("bls"):
        return [[key] for key in sorted(key_folder(stage).glob(f"{stage}-*.key"))]
    return [[key_folder(scheme) / f"{scheme}.key" for scheme in stage.split("+")]]


def sign(limb64: Path, signers: list[list[Path]], payload: bytes, *options: str) -> bytes:
    images = [run(limb64, "sign", *(f"--key={key}" for key in keys), "--image", *options,
                  data=payload) for keys in signers]
    if len(images) == 1:
        return images[0]
    with tempfile.TemporaryDirectory() as folder:
        parts = [Path(folder, str(i)) for i in range(len(images))]
        for part, image in zip(parts, images):
            part.write_bytes(image)
        return run(limb64, "aggregate", "--image", *parts)
