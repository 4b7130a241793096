"""DER and PEM, written independently of the command, and the OpenSSL to exchange them with."""
import base64
import os
import shutil
import subprocess

OPENSSL = os.environ.get("LIMB64_OPENSSL") or shutil.which("openssl")


def openssl_has(algorithm: str) -> bool:
    return OPENSSL is not None and algorithm in subprocess.run(
        [OPENSSL, "list", "-key-managers"], capture_output=True, text=True).stdout


def element(tag: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    if len(body) < 128:
        return bytes([tag, len(body)]) + body
    length = len(body).to_bytes(1 if len(body) < 256 else 2, "big")
    return bytes([tag, 0x80 + len(length)]) + length + body


def pem(label: str, der: bytes) -> str:
    return f"-----BEGIN {label}-----\n{base64.encodebytes(der).decode()}-----END {label}-----\n"
