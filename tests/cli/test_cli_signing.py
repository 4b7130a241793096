"""keygen, pubkey, sign, verify and aggregate: their formats, their verdicts and their errors."""
import hashlib
import os
import re
import struct

from signing import (AS_IMAGE, BLS, FAILED, QDSA, REFUSED, SCHEMES, STORED, USAGE, SigningTest,
                     main, slow_in_qemu)

STORED_SCHEMES = [name for name in SCHEMES if (STORED / f"{name}.img").exists()]
ORDER = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001  # of BLS12-381


def field(text, name):
    return re.search(rf"^{name} (\w+)$", text, re.M)[1]


def flipped(text, name):
    """With the last digit of that line changed."""
    value = field(text, name)
    return text.replace(value, value[:-1] + ("0" if value[-1] != "0" else "1"))


class Samples(SigningTest):
    def test_they_verify(self):
        for s in STORED_SCHEMES:
            self.assertIn(f"message.txt: good {s} signature",
                          self.limb64(f"verify --key {s}.pub --signature {s}.sig message.txt"))
            self.assertIn("version 6, 132 bytes at 0x200000",
                          self.limb64(f"verify --key {s}.pub --image --min-version 6 {s}.img"))

    @slow_in_qemu
    def test_they_are_made_again_byte_for_byte(self):
        for s in STORED_SCHEMES:
            parties = [f"{s}-b", f"{s}-a"] if s.startswith("bls") else [s]
            for p in parties:
                self.limb64(f"pubkey {p}.key --output new-{p}.pub")
                self.limb64(f"sign --key {p}.key message.txt --output new-{p}.sig")
                self.limb64(f"sign --key {p}.key {AS_IMAGE} message.txt --output new-{p}.img")
            for kind, flag in ("pub", ""), ("sig", f"--key {s}.pub"), ("img", "--image"):
                if len(parties) > 1:
                    parts = " ".join(f"new-{p}.{kind}" for p in parties)
                    self.limb64(f"aggregate {flag} {parts} --output new-{s}.{kind}")
                self.assertEqual(self.contents()[f"new-{s}.{kind}"], self.contents()[f"{s}.{kind}"])

    def test_the_image_is_as_documented(self):
        image, payload = self.contents()[f"{QDSA}.img"], self.contents()["message.txt"]
        self.assertEqual(struct.unpack("<8sIIQQQ32s", image[:72]), (
            b"LIMB64IM", 1, 0x301, 6, len(payload), 0x200000, hashlib.sha256(payload).digest()))
        self.assertEqual(image[72 + 64:], bytes(56) + payload)

    def test_the_header_holds_the_key(self):
        self.limb64(f"pubkey {QDSA}.key --name boot_key --output key.h")
        self.assertEqual(self.read("key.h"), self.read(f"{QDSA}.h.txt"))
        header = self.limb64(f"pubkey {BLS}.pub --format header")
        self.assertIn("#define PUBLIC_KEY_SCHEME LIMB64_BLS_MIN_PK_POP\n", header)
        self.assertEqual("".join(re.findall(r"0x(\w\w)", header)),
                         field(self.read(f"{BLS}.pub"), "public"))


@slow_in_qemu
class Verdicts(SigningTest):
    def test_new_keys_differ_and_only_their_own_signatures_are_good(self):
        for s in STORED_SCHEMES:
            keys = [self.limb64(f"keygen --scheme {s}") for _ in range(2)]
            self.assertNotEqual(keys[0], keys[1])
            self.write("new.key", keys[0])
            self.write("new.pub", self.limb64("pubkey", input=keys[0]))
            self.assertNotIn(field(keys[0], "secret"), self.read("new.pub"))
            self.write("new.sig", self.limb64("sign --key new.key", input=""))
            self.assertEqual(
                self.limb64("verify --key new.pub --signature new.sig --quiet", input=""), "")
            self.refuses("verify --key - --signature new.sig /dev/null", REFUSED, "another key",
                         input=self.limb64("pubkey", input=keys[1]))

    def test_bad_signatures(self):
        good = self.read(f"{QDSA}.sig")
        for text, cause in [
            (flipped(good, "signature"), "altered"),
            (flipped(good, "sha256"), "altered"),
            (good[:-9], "bad.sig:4: 'signature' has 120 characters"),
            (good + good, "bad.sig:5: expected the end"),
            ("", "empty"),
            (self.read(f"{BLS}.sig"), f"its scheme is {BLS}"),
            (self.read(f"{QDSA}.pub"), "expected a signature"),
        ]:
            self.write("bad.sig", text)
            self.refuses(f"verify --key {QDSA}.pub --signature bad.sig message.txt", REFUSED, cause)
        self.refuses(f"verify --key {QDSA}.pub --signature {QDSA}.sig", REFUSED, "not the file",
                     input=self.read("message.txt") + "\n")

    def test_bad_images(self):
        for s in QDSA, BLS:
            good = self.contents()[f"{s}.img"]
            changes = [(good[:at] + bytes([good[at] ^ 4]) + good[at + 1:], cause) for at, cause in [
                (0, "not a signed image"), (8, "format"), (16, "bad signature"),
                (24, "bad signature"), (32, "bad signature"), (40, "bad signature"),
                (80, "bad signature"), (191, "damaged"), (192, "altered")]]
            for data, cause in changes + [(good[:-1], "truncated"), (good + b"\0", "too long"),
                                          (good[:191], "too few")]:
                self.write("bad.img", data)
                self.refuses(f"verify --key {s}.pub --image bad.img", REFUSED, cause)
            self.refuses(f"verify --key {s}.pub --image --min-version 7 {s}.img", REFUSED,
                         "too old")

    def test_a_file_and_an_image_never_share_a_signature(self):
        for s, size in (QDSA, 64), (BLS, 96):
            image = self.contents()[f"{s}.img"]
            self.write("header", image[:72])
            self.write("moved.sig", f"limb64-signature 1\nscheme {s}\n"
                       f"sha256 {hashlib.sha256(image[:72]).hexdigest()}\n"
                       f"signature {image[72:72 + size].hex()}\n")
            self.refuses(f"verify --key {s}.pub --signature moved.sig header", REFUSED, "altered")

    def test_a_key_that_cannot_be_used_is_no_verdict(self):
        secret, public, both = map(self.read, (f"{QDSA}.key", f"{QDSA}.pub", f"{BLS}.pub"))
        for text, cause in [
            (flipped(secret, "secret"), "not a pair"),
            (secret.replace("secret ", "secrte "), "bad.key:3: expected the line 'secret'"),
            (public.replace("key 1", "key 2"), "only version 1"),
            (public.replace(QDSA, "rsa"), "bad.key:2: this limb64 lacks that scheme"),
            (public.replace(field(public, "public"), "0" * 64), "not valid"),
            (public[:-2] + "g\n", "hexadecimal"),
            (flipped(both, "proof"), "proof of possession"),
            (both.replace(field(both, "public"), field(both, "member")), "not the sum"),
            ("".join(both.splitlines(True)[:5]), "ends before its line 'member'"),
            (self.read(f"{QDSA}.sig"), "expected a key"),
            (self.read("message.txt"), "not a key or signature"),
            (self.contents()[f"{QDSA}.img"], "is a signed image"),
        ]:
            self.write("bad.key", text)
            words = f"verify --key bad.key --image {QDSA}.img".split()
            self.assertNotIn(field(secret, "secret")[:16],
                             self.assert_refused(words, FAILED, cause).stderr)
        self.refuses(f"sign --key {QDSA}.pub message.txt", FAILED, "the secret key is needed")

    def test_files_that_cannot_be_read(self):
        for line in (f"verify --key none --image {QDSA}.img", "pubkey none", "aggregate none",
                     f"verify --key {QDSA}.pub --image none", "aggregate --image none",
                     f"verify --key {QDSA}.pub --signature none message.txt",
                     f"sign --key {QDSA}.key none --output new"):
            self.refuses(line, FAILED, "cannot read none: No such file")
        self.refuses(f"verify --key {QDSA}.pub --signature {QDSA}.sig .", FAILED, "Is a directory")
        self.refuses(f"sign --key {QDSA}.key {AS_IMAGE}", FAILED, "is empty", input="")

    def test_mistakes_on_the_command_line(self):
        image = f"sign --key {QDSA}.key message.txt --image"
        for line, cause in [
            ("keygen --output new", "needs --scheme NAME; this build has "),
            ("keygen --scheme rsa", "unknown scheme 'rsa'"),
            ("pubkey a b", "unexpected argument 'b'"),
            ("pubkey a --format xml", "unknown format 'xml'"),
            ("pubkey a --name x", "--name is for"),
            ("pubkey a --format header --name 1x", "C identifier"),
            ("sign a", "needs --key"),
            ("sign --key -", "only one file"),
            ("sign --key a --image-version 1", "need --image"),
            (image, "needs --image-version"),
            (f"{image} --image-version 1 --load-address 80000", "after 0x"),
            (f"{image} --image-version 1.2 --load-address 0", "not '1.2'"),
            (f"{image} --image-version -1 --load-address 0", "not '-1'"),
            (f"{image} --image-version {2 ** 64} --load-address 0", "below 2^64"),
            (f"{image} --image-version 1 --load-address {2 ** 64 - 9:#x}", "end of memory"),
            ("verify --image", "needs --key"),
            ("verify --key a b", "either --signature FILE or --image"),
            ("verify --key a --signature b --min-version 1", "needs --image"),
            ("verify --key a --signature -", "only one file"),
            ("sign --key /dev/stdin", "only one file"),
            ("aggregate", "needs public keys"),
        ]:
            self.refuses(line, USAGE, cause)
        self.refuses(f"sign --key {QDSA}.key --output new", USAGE, "standard input is closed",
                     preexec_fn=lambda: os.close(0))


@slow_in_qemu
class SeveralParties(SigningTest):
    def setUp(self):
        super().setUp()
        for p in "ab":
            self.limb64(f"sign --key {BLS}-{p}.key message.txt --output {p}.sig")
            self.limb64(f"sign --key {BLS}-{p}.key {AS_IMAGE} message.txt --output {p}.img")

    def test_a_third_joins_and_then_all_are_needed(self):
        self.limb64(f"keygen --scheme {BLS} --output c.key")
        self.limb64(f"aggregate {BLS}.pub - --output all.pub", input=self.limb64("pubkey c.key"))
        self.limb64(f"sign --key c.key {AS_IMAGE} message.txt --output c.img")
        self.write("c.header", self.contents()["c.img"][:192])
        self.limb64(f"aggregate --image {BLS}.img c.header --output all.img")
        self.assertIn("by 3 signers", self.limb64("verify --key all.pub --image all.img"))
        self.refuses(f"verify --key all.pub --image {BLS}.img", REFUSED, "3 signers")
        self.refuses(f"verify --key {BLS}.pub --image all.img", REFUSED, "2 signers")
        self.refuses("aggregate --image --key all.pub a.img b.img", REFUSED, "3 signers")
        self.refuses("aggregate --key all.pub a.sig b.sig --output new", REFUSED, "3 signers")

    def test_every_key_needs_its_own_proof(self):
        a, b = self.read(f"{BLS}-a.pub"), self.read(f"{BLS}-b.pub")
        line = f"aggregate {BLS}-a.pub - --output new"
        self.refuses(line, REFUSED, "input:4: the proof of possession",
                     input=b.replace(field(b, "proof"), field(a, "proof")))
        self.refuses(line, FAILED, "its line 'proof'", input=b[:b.index("proof")])

    def test_keys_that_cancel(self):
        opposite = ORDER - int(field(self.read(f"{BLS}-a.key"), "secret"), 16)
        key = f"limb64-secret-key 1\nscheme {BLS}\nsecret {opposite:064x}\n"
        self.refuses(f"aggregate {BLS}-a.pub -", FAILED, "cancel",
                     input=self.limb64("pubkey", input=key))

    def test_parts_that_do_not_belong_together(self):
        self.limb64(f"sign --key {BLS}-b.key a.sig --output other.sig")
        self.limb64(f"sign --key {BLS}-b.key {AS_IMAGE}0 message.txt --output other.img")
        self.write("short.img", self.contents()["a.img"][:-1])
        self.write("bad.sig", flipped(self.read("b.sig"), "signature"))
        for parts, status, cause in [
            (f"{BLS}.pub {BLS}-a.pub", FAILED, "a key is there twice"),
            ("a.sig a.sig", FAILED, "a signature is there twice"),
            (f"a.sig {BLS}-a.pub", FAILED, "one is a key"),
            (f"{BLS}-a.key {BLS}-b.pub", FAILED, "is a secret key"),
            (f"{QDSA}.sig a.sig", FAILED, "only BLS"),
            ("a.sig other.sig", FAILED, "another file"),
            ("a.img b.img", FAILED, "needs --image"),
            ("--image a.img other.img", FAILED, "another payload, version or load address"),
            ("--image short.img b.img", REFUSED, "truncated"),
            ("a.sig bad.sig", REFUSED, "bad.sig: bad signature"),
            (f"--key {BLS}.pub {BLS}-a.pub", USAGE, "these are keys"),
        ] + [("a.sig bls-min-sig-pop.sig", FAILED, "is of bls-min-sig-pop")] * (
                "bls-min-sig-pop" in SCHEMES):
            self.refuses(f"aggregate {parts}", status, cause)


if __name__ == "__main__":
    main()
