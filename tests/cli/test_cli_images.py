"""sign and verify with the standard schemes and with two keys, and images in format 2."""
import hashlib
import os
import shutil
import struct
import subprocess

from harness import SAMPLES
from signing import (AS_IMAGE, AS_IMAGE_2, BLS, FAILED, QDSA, REFUSED, SCHEMES, USAGE, SigningTest,
                     keys_of, main, slow_in_qemu)

STORED = SAMPLES / "signing-v2"
ED, P256, ML44 = "ed25519", "ecdsa-p256", "mldsa44"
PAIR = f"{ED}+{ML44}"


def stored(suffix):
    names = [path.stem for path in sorted(STORED.glob(f"*.{suffix}"))]
    return [name for name in names if set(name.split("+")) <= set(SCHEMES)]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1:]


class Stored(SigningTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder / "v2")

    def binary(self, name):
        return (self.folder / name).read_bytes()


class Samples(Stored):
    def test_they_verify(self):
        for s in stored("img"):
            said = self.limb64(f"verify {keys_of(s, 'pub')} --image --product pump v2/{s}.img")
            self.assertIn(f"good {s.replace('+', ' and ')} signature", said)
            self.assertIn("version 6.2.3, 132 bytes at 0x200000\nproduct pump\n", said)
        for s in stored("sig"):
            self.limb64(f"verify {keys_of(s, 'pub')} --signature v2/{s}.sig message.txt")
        self.assertIn("132 bytes, an update with no load address",
                      self.limb64(f"verify --key {ED}.pub --image v2/update.img"))

    @slow_in_qemu
    def test_they_are_made_again_byte_for_byte(self):
        for suffix, options in ("img", AS_IMAGE_2), ("sig", ""):
            for s in set(stored(suffix)) - {BLS}:
                backwards = "+".join(reversed(s.split("+")))
                self.limb64(f"sign {keys_of(backwards)} {options} message.txt --output new --force")
                self.assertEqual(self.binary("new"), self.binary(f"v2/{s}.{suffix}"), s)
        for p in "ab":
            self.limb64(f"sign --key {BLS}-{p}.key {AS_IMAGE_2} message.txt --output {p}.img")
        self.limb64(f"aggregate --image --key {BLS}.pub a.img b.img --output both.img")
        self.assertEqual(self.binary("both.img"), self.binary(f"v2/{BLS}.img"))

    def test_they_are_as_documented(self):
        payload = self.binary("message.txt")
        short, long = hashlib.sha256(payload).digest(), hashlib.sha512(payload).digest()
        for name, schemes, flags, address, signed, offset, digest in [
            (PAIR, (0x701, 0x801), 2, 0x200000, 64 + 2420, 2688, long),
            (P256, (0x601, 0), 2, 0x200000, 64, 256, short),
            ("update", (0x701, 0), 3, 0, 64, 256, long),
        ]:
            image = self.binary(f"v2/{name}.img")
            self.assertEqual(image[:192], struct.pack(
                "<8sIIIIQIIQQQ64s64s", b"LIMB64IM", 2, *schemes, flags, 6, 2, 3, len(payload),
                address, offset, b"pump", digest))
            self.assertEqual(image[192 + signed:], bytes(offset - 192 - signed) + payload)
        self.assertEqual(self.binary(f"v2/{PAIR}.sig")[:-64 - 2420],
                         struct.pack("<8sIII64s", b"LIMB64SF", 1, 0x701, 0x801, long))


@slow_in_qemu
class Images(Stored):
    def test_bad_images(self):
        for s, offset in (P256, 256), (PAIR, 2688):
            good = self.binary(f"v2/{s}.img")
            changes = [(flipped(good, at), cause) for at, cause in [
                (8, "format"), (20, "damaged"), (32, "bad signature"), (56, "damaged"),
                (64, "bad signature"), (128, "bad signature"), (200, "bad signature"),
                (offset - 20, "bad signature"), (offset, "altered")]]
            for data, cause in changes + [(good[:-1], "truncated"), (good + b"\0", "too long"),
                                          (good[:offset - 1], "too few")]:
                self.write("bad.img", data)
                for output in "payload", "-":
                    self.refuses(f"verify {keys_of(s, 'pub')} --image bad.img --output {output}",
                                 REFUSED, cause)

    def test_the_payload_is_written_out(self):
        for line in f"{ED}.pub --image v2/update.img", f"{QDSA}.pub --image {QDSA}.img":
            self.assertIn("good", self.limb64(f"verify --key {line} --output out --force"))
            self.assertEqual(self.binary("out"), self.binary("message.txt"))
            self.assertEqual(self.limb64(f"verify --key {line} --output -"), self.read("out"))
            self.refuses(f"verify --key {line} --output out", FAILED, "add --force")
            self.refuses(f"verify --key {line} --output {line.split()[-1]} --force", USAGE, "input")

    def test_the_product(self):
        self.refuses(f"verify --key {ED}.pub --image --product pum v2/{ED}.img", REFUSED,
                     "for the product 'pump', not 'pum'")
        self.refuses(f"verify --key {QDSA}.pub --image --product pump {QDSA}.img", REFUSED,
                     "names no product")
        for name in "x" * 64, "pümp", "a\nb":
            self.assert_refused(["sign", "--key", f"{ED}.key", *AS_IMAGE.split(), "--product", name,
                                 "message.txt"], USAGE, "1 to 63 printable")
        self.limb64(f"sign --key {ED}.key {AS_IMAGE} --product {'x' * 63} message.txt --output new")
        self.limb64(f"verify --key {ED}.pub --image --product {'x' * 63} new")

    def test_versions_compare_part_by_part(self):
        line = f"verify --key {ED}.pub --image v2/{ED}.img --min-version"
        for minimum in "6", "6.2.3", "5.10.10", "06.02.03":
            self.limb64(f"{line} {minimum}")
        for minimum in "7", "6.2.4", "6.10.0":
            self.refuses(f"{line} {minimum}", REFUSED, f"is 6.2.3, not at least {minimum}")
        for bad in "v1", "1.2", "1.2.3.4", "1..3", "1.2.", "1.2.3-rc1", "1.+2.3", f"1.2.{2 ** 32}":
            self.refuses(f"{line} {bad}", USAGE, f"not '{bad}'")
        largest = f"{2 ** 64 - 1}.{2 ** 32 - 1}.{2 ** 32 - 1}"
        self.limb64(f"sign --key {QDSA}.key --image --image-version {largest} --output a",
                    input="payload")
        self.assertIn(f"version {largest},", self.limb64(f"verify --key {QDSA}.pub --image a"))

    def test_neither_of_two_signatures_is_good_alone(self):
        image, signature = self.binary(f"v2/{PAIR}.img"), self.binary(f"v2/{PAIR}.sig")
        for s, part in (ED, slice(0, 64)), (ML44, slice(64, 64 + 2420)):
            for what in f"--image v2/{PAIR}.img", f"--signature v2/{PAIR}.sig message.txt":
                self.refuses(f"verify --key {s}.pub {what}", REFUSED, "give --key for each")
            for what in f"--image v2/{s}.img", f"--signature v2/{s}.sig message.txt":
                self.refuses(f"verify {keys_of(PAIR, 'pub')} {what}", REFUSED, "bad signature")
            for options, both in (AS_IMAGE_2, image[192:]), ("", signature[84:]):
                self.write("half", both[part])
                self.refuses(f"sign --key {s}.pub {options} --attach half message.txt", REFUSED,
                             "bad signature")

    def test_a_file_never_passes_for_an_image_or_a_pair(self):
        for name, length in (f"{ED}.img", 192), (f"{PAIR}.sig", 84):
            self.write("request", self.binary(f"v2/{name}")[:length])
            self.write("reply", self.binary(f"v2/{name}")[length:length + 64])
            self.refuses(f"sign --key {ED}.key request --output new", FAILED, "not a plain file")
            self.refuses(f"verify --key {ED}.pub --signature reply request", REFUSED, "not a plain")
        self.limb64(f"sign --key {ED}.key v2/{ED}.img --output whole.sig")

    def test_keys_that_do_not_go_together(self):
        for keys in f"{ED}+{P256}", f"{ML44}+{ML44}":
            self.refuses(f"sign {keys_of(keys)} message.txt", FAILED, "exactly one must be ML-DSA")
        self.refuses(f"sign --key {ED}.key --key {ML44}.pub message.txt", FAILED, "--attach")
        self.refuses(f"aggregate --image v2/{PAIR}.img", FAILED, "two keys")
        self.refuses(f"aggregate --image v2/{ED}.img", FAILED, "only BLS")

    def test_our_own_schemes_sign_beside_mldsa(self):
        for s in QDSA, f"{BLS}-a":
            both = f"{s}+{ML44}"
            self.limb64(f"sign {keys_of(both)} {AS_IMAGE} message.txt --output {s}.2.img")
            self.limb64(f"verify {keys_of(both, 'pub')} --image {s}.2.img")
            self.limb64(f"sign {keys_of(both)} message.txt --output {s}.2.sig")
            self.limb64(f"verify {keys_of(both, 'pub')} --signature {s}.2.sig message.txt")


@slow_in_qemu
class PlainFiles(Stored):
    def test_bad_signatures(self):
        for s in P256, ED, ML44, PAIR:
            good, line = self.binary(f"v2/{s}.sig"), f"verify {keys_of(s, 'pub')} --signature"
            for data in (flipped(good, len(good) - 9), flipped(good, 30), good[:-1], good + b"\0",
                         b"", self.binary(f"{QDSA}.sig")):
                self.write("bad.sig", data)
                self.refuses(f"{line} bad.sig message.txt", REFUSED, "bad signature")
            self.refuses(f"{line} v2/{s}.sig", REFUSED, "bad signature", input="another")

    def test_ecdsa_has_one_encoding(self):
        der = self.binary(f"v2/{P256}.sig")
        r, s = der[4:4 + der[3]], der[6 + der[3]:]
        for data in (r[-32:].rjust(32, b"\0") + s[-32:].rjust(32, b"\0"), b"\x30\x81" + der[1:]):
            self.write("bad.sig", data)
            self.refuses(f"verify --key {P256}.pub --signature bad.sig message.txt", REFUSED,
                         "the binary form that OpenSSL writes")

    def test_any_size_from_a_file_or_a_pipe(self):
        for size in 0, 2 ** 16 - 1, 2 ** 16, 3 * 2 ** 16 + 1:
            text = os.urandom(size).hex()[:size]
            self.write("data", text)
            self.write("later", "skip" + text)
            self.limb64(f"sign --key {ED}.key data --output data.sig --force")
            line = f"verify --key {ED}.pub --signature data.sig"
            self.limb64(line, input=text)
            with open(self.folder / "later", "rb", buffering=0) as later:
                later.seek(4)
                self.limb64(line, stdin=later)
            self.refuses(line, REFUSED, "bad signature", input=text[:-1] + "!")
        self.refuses(line, FAILED, "set TMPDIR", input=text, env={"TMPDIR": "none"})

    def test_a_file_that_is_cut_short_meanwhile(self):
        self.write("data", bytes(2 ** 20))
        process = self.start(f"sign --key {ED}.pub --to-be-signed data", stdout=subprocess.PIPE,
                             stderr=subprocess.PIPE)
        process.stdout.read(1)
        os.truncate(self.folder / "data", 0)
        self.assertRegex(process.communicate()[1], b"^limb64: ")
        self.assertEqual(process.returncode, FAILED)


@slow_in_qemu
class Attaching(Stored):
    """test_cli_outside_signers.py has real signers. These replies come from the samples."""

    def setUp(self):
        super().setUp()
        self.image = self.binary(f"v2/{PAIR}.img")
        self.write("ed", self.image[192:256])
        self.write("ml", self.image[256:256 + 2420])
        self.line = f"sign {keys_of(PAIR, 'pub')} {AS_IMAGE_2} message.txt"

    def test_in_either_order_or_beside_a_secret_key(self):
        self.limb64(f"{self.line} --to-be-signed --output request")
        self.assertEqual(self.binary("request"), self.image[:192])
        for line in (f"{self.line} --attach ed --attach ml", f"{self.line} --attach ml --attach ed",
                     f"{self.line.replace(f'{ML44}.pub', f'{ML44}.key')} --attach ed"):
            self.limb64(f"{line} --output new --force")
            self.assertEqual(self.binary("new"), self.image)

    def test_nothing_is_written_unless_it_verifies(self):
        self.write("bad", flipped(self.binary("ml"), 9))
        self.write("text", self.binary("ed").hex())
        self.write("short", self.binary("ed")[1:])
        self.write("new", "an earlier image")
        for words, status, cause in [
            ("--attach ed --attach bad", REFUSED, f"attached for {ML44}.pub"),
            ("--attach text --attach ml", REFUSED, "decode base64"),
            ("--attach short --attach ml", REFUSED, "63 bytes are not a signature of ed25519"),
            ("--attach ed", FAILED, f"{ML44}.pub is a public key"),
            ("--attach ed --attach ed", USAGE, "one for each key"),
            ("--attach none", FAILED, "cannot read none"),
            ("--attach ed --to-be-signed", USAGE, "second run"),
        ]:
            for output in "new --force", "-":
                self.refuses(f"{self.line} {words} --output {output}", status, cause)
        self.refuses(f"{self.line.replace('6.2.3', '6.2.4')} --attach ed --attach ml", REFUSED,
                     "these options")
        self.refuses(f"{self.line} --attach ed --attach ml --output ml --force", USAGE, "an input")
        for words in "--to-be-signed", "--attach ed":
            self.refuses(f"sign --key {QDSA}.pub {words} message.txt", FAILED, "no outside signer")


if __name__ == "__main__":
    main(ED, P256, ML44)
