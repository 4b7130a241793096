"""Signatures exchanged with OpenSSL in both directions, and keys that never leave SoftHSM."""
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from der import OPENSSL, element, openssl_has
from signing import AS_IMAGE_2, REFUSED, SCHEMES, SigningTest, keys_of, main, slow_in_qemu

SOFTHSM = Path("/usr/lib/softhsm/libsofthsm2.so")
HASHES = {"ecdsa-p256": "sha256", "ecdsa-p384": "sha384"}
ALGORITHMS = {"ecdsa-p256": "EC -pkeyopt ec_paramgen_curve:P-256",
              "ecdsa-p384": "EC -pkeyopt ec_paramgen_curve:P-384", "ed25519": "ED25519",
              "mldsa44": "ML-DSA-44", "mldsa65": "ML-DSA-65", "mldsa87": "ML-DSA-87"}


def openssl_for(scheme):
    """The system's own, but for ML-DSA, which needs a later one than Debian 12 has."""
    return OPENSSL if scheme.startswith("mldsa") else shutil.which("openssl") or OPENSSL


@slow_in_qemu
@unittest.skipUnless(OPENSSL, "there is no OpenSSL")
class Outside(SigningTest):
    def tool(self, program, line, **options):
        done = subprocess.run([program, *line.split()], cwd=self.folder, capture_output=True,
                              **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def sign_outside(self, schemes, signer):
        """`signer` turns the file `request` into `reply`, for the key of one scheme."""
        keys = keys_of("+".join(schemes), "pub")
        for options, check in (AS_IMAGE_2, "--image new"), ("", "--signature new message.txt"):
            line = f"sign {keys} {options} message.txt --force"
            self.limb64(f"{line} --to-be-signed --output request")
            for s in schemes:
                signer(s, f"{s}.reply")
            replies = " ".join(f"--attach {s}.reply" for s in schemes)
            self.limb64(f"{line} {replies} --output new")
            self.limb64(f"verify {keys} {check}")
            self.refuses(f"sign {keys} {options} {replies} --output other", REFUSED,
                         "bad signature", input="another")


class WithOpenssl(Outside):
    def make_key(self, s):
        if s not in SCHEMES or not openssl_has(ALGORITHMS[s].split()[0]):
            self.skipTest(f"limb64 or this OpenSSL lacks {s}")
        self.tool(openssl_for(s), f"genpkey -algorithm {ALGORITHMS[s]} -out {s}.key")
        self.tool(openssl_for(s), f"pkey -in {s}.key -pubout -out {s}.pub")

    def pkeyutl(self, s, line):
        digest = f"-digest {HASHES[s]}" if s in HASHES else ""
        self.tool(openssl_for(s), f"pkeyutl -rawin {digest} {line}")

    def reply(self, s, name):
        self.pkeyutl(s, f"-sign -inkey {s}.key -in request -out {name}")

    def exchange(self, s):
        self.make_key(s)
        self.write("long", bytes(range(256)) * 300)
        for name in "message.txt", "long":
            self.limb64(f"sign --key {s}.key {name} --output ours --force")
            self.pkeyutl(s, f"-verify -pubin -inkey {s}.pub -in {name} -sigfile ours")
            self.pkeyutl(s, f"-sign -inkey {s}.key -in {name} -out theirs")
            self.limb64(f"verify --key {s}.pub --signature theirs {name}")
        self.sign_outside([s], self.reply)

        # OpenSSL checks the header of an image that limb64 has signed.
        self.limb64(f"sign --key {s}.key {AS_IMAGE_2} message.txt --output ours.img")
        image = self.contents()["ours.img"]
        size = {"ecdsa-p256": 64, "ecdsa-p384": 96}.get(s, len(self.contents()["ours"]))
        signature = image[192:192 + size]
        if s in HASHES:
            numbers = [int.from_bytes(signature[at:at + size // 2], "big") for at in (0, size // 2)]
            signature = element(0x30, *(element(2, n.to_bytes(n.bit_length() // 8 + 1, "big"))
                                        for n in numbers))
        self.write("header", image[:192])
        self.write("ours", signature)
        self.pkeyutl(s, f"-verify -pubin -inkey {s}.pub -in header -sigfile ours")

    def test_two_keys(self):
        schemes = ["ecdsa-p256", "mldsa44"]
        for s in schemes:
            self.make_key(s)
        self.sign_outside(schemes, self.reply)


for scheme in ALGORITHMS:
    setattr(WithOpenssl, f"test_{scheme}", lambda self, s=scheme: self.exchange(s))


@unittest.skipUnless(SOFTHSM.exists() and shutil.which("pkcs11-tool"), "there is no SoftHSM")
class WithSoftHsm(Outside):
    """The token is in the test's own folder."""

    def setUp(self):
        super().setUp()
        (self.folder / "tokens").mkdir()
        self.write("softhsm2.conf", f"directories.tokendir = {self.folder}/tokens\n")
        self.env = {"SOFTHSM2_CONF": str(self.folder / "softhsm2.conf")}
        self.tool(shutil.which("softhsm2-util"),
                  "--init-token --free --label test --pin 1234 --so-pin 5678", env=self.env)

    def hsm(self, line):
        return self.tool(shutil.which("pkcs11-tool"),
                         f"--module {SOFTHSM} --token-label test --login --pin 1234 --id 01 {line}",
                         env=self.env).decode()

    def make_key(self, s, curve):
        if s not in SCHEMES:
            self.skipTest(f"limb64 lacks {s}")
        said = self.hsm(f"--keypairgen --key-type EC:{curve} --usage-sign")
        if s == "ecdsa-p384":  # OpenSC 0.23 fails to export this curve, but prints the point
            point = re.search(r"EC_POINT: +0461(\w+)", said)[1]
            self.write(f"{s}.pub", f"limb64-public-key 1\nscheme {s}\npublic {point}\n")
        else:
            self.hsm(f"--read-object --type pubkey --output-file {s}.pub")

    def ecdsa(self, s, curve):
        def reply(s, name):
            self.tool(openssl_for(s), f"dgst -{HASHES[s]} -binary -out digest request")
            self.hsm(f"--sign --mechanism ECDSA {form} --input-file digest --output-file {name}")

        self.make_key(s, curve)
        for form in "--signature-format openssl", "":  # DER, and PKCS #11's own r and s
            self.sign_outside([s], reply)

    def test_p256(self):
        self.ecdsa("ecdsa-p256", "prime256v1")

    def test_p384(self):
        self.ecdsa("ecdsa-p384", "secp384r1")

    def test_ed25519(self):
        self.make_key("ed25519", "edwards25519")
        self.sign_outside(["ed25519"], lambda s, name: self.hsm(
            f"--sign --mechanism EDDSA --input-file request --output-file {name}"))


if __name__ == "__main__":
    main()
