"""The KEM commands: stored files, PEM and DER, mistakes, the rules for files, and OpenSSL."""
import base64
import hashlib
import os
import resource
import shutil
import subprocess
import sys
import unittest

from der import OPENSSL, element, openssl_has, pem
from harness import SAMPLES
from signing import FAILED, QDSA, SCHEMES, USAGE, SigningTest, slow_in_qemu

MLKEM = ["mlkem512", "mlkem768", "mlkem1024"]
KEMS = ["xwing", *MLKEM]


def algorithm(arc=2):
    return element(0x30, element(6, bytes.fromhex("6086480165030404") + bytes([arc])))


def pkcs8(choice, *rest, arc=2):
    return element(0x30, element(2, bytes([len(rest) > 0])), algorithm(arc), element(4, choice),
                   *rest)


class KemTest(SigningTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "kem-v1", self.folder, dirs_exist_ok=True)

    def value(self, name, line=2):
        return bytes.fromhex(self.read(name).splitlines()[line].split()[1])

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()


class Stored(KemTest):
    def test_every_sample_opens(self):
        for s in KEMS:
            self.assertEqual(self.limb64(f"decaps --key {s}.key {s}.ct"), self.read(f"{s}.secret"))
            self.assertEqual(self.limb64(f"pubkey {s}.key"), self.read(f"{s}.pub"))

    def test_the_six_forms_that_openssl_wrote_are_one_key(self):
        for form in "seed", "expanded", "both", "bare-seed", "bare-priv", "oqskeypair":
            self.assertEqual(self.limb64(f"pubkey openssl-{form}.pem --format pem"),
                             self.read("openssl-public.pem"))
            self.assertEqual(self.limb64(f"decaps --key openssl-{form}.pem mlkem768.ct"),
                             self.read("mlkem768.secret"))


@slow_in_qemu
class Exchange(KemTest):
    def test_both_ends_get_one_secret(self):
        for s, form in [(s, "key") for s in KEMS] + [(s, f) for s in MLKEM for f in ("pem", "der")]:
            for raw in "", "--raw":
                self.limb64(f"keygen --scheme {s} --output k.{form} --force")
                self.limb64(f"pubkey k.{form} --output p.{form} --force")
                self.limb64(f"encaps --key p.{form} --secret a --output ct --force {raw}", umask=0)
                self.limb64(f"decaps --key k.{form} ct --output b --force {raw}", umask=0)
                self.assertEqual(self.bytes_of("a"), self.bytes_of("b"))
                self.assertEqual(len(self.bytes_of("a") if raw else self.value("a")), 32)
                for name in "a", "b", f"k.{form}":
                    self.assertEqual((self.folder / name).stat().st_mode & 0o777, 0o600)

    def test_pipes_and_a_key_to_pin(self):
        text = self.limb64("encaps --key - --secret a", input=self.read("xwing.pub"))
        self.assertEqual(self.limb64("decaps --key xwing.key", input=text), self.read("a"))
        self.assertIn("LIMB64_KEM_XWING\n", self.limb64("pubkey xwing.pub --format header"))
        self.assertIn("scheme mlkem768", self.limb64("keygen --scheme ML-KEM-768"))

    def test_an_altered_ciphertext_gives_the_rejection_value(self):
        altered = bytearray(self.value("mlkem768.ct"))
        altered[100] ^= 1
        self.write("altered", bytes(altered))
        self.limb64("decaps --key mlkem768.key altered --raw --output secret")
        self.assertEqual(self.bytes_of("secret"),
                         hashlib.shake_256(self.value("mlkem768.key")[32:] + altered).digest(32))

    def test_text_as_people_save_it(self):
        for name in "mlkem768.key", "openssl-both.pem":
            for encoding in "utf-8-sig", "utf-16":
                for source, copy in (name, "key"), ("mlkem768.ct", "ct"):
                    text = self.read(source)
                    text = text.upper() if copy == "ct" else "# a note\n" + text
                    self.write(copy, text.replace("\n", " \r\n\r\n  ").encode(encoding))
                self.assertEqual(self.limb64("decaps --key key ct"), self.read("mlkem768.secret"))

    def test_a_bare_seed_may_look_like_a_tagged_form(self):
        for start in b"\x80\x3e", b"\x04\x3e", b"\x30\x3e":
            seed = start + bytes(range(62))
            self.write("bare", pkcs8(seed))
            self.write("tagged", pkcs8(element(0x80, seed)))
            self.assertEqual(self.limb64("pubkey bare"), self.limb64("pubkey tagged"))

    def test_der_is_what_the_standard_says(self):
        self.limb64("keygen --scheme mlkem1024 --output k.der")
        der = self.bytes_of("k.der")
        self.assertEqual(der, pkcs8(element(0x80, der[-64:]), arc=3))
        self.limb64("pubkey mlkem512.key --output p.der")
        self.assertEqual(self.bytes_of("p.der"),
                         element(0x30, algorithm(1), element(3, b"\0", self.value("mlkem512.pub"))))
        self.write("v2", pkcs8(element(0x80, self.value("mlkem768.key")), element(0xa0),
                               element(0x81, b"\0", self.value("mlkem768.pub"))))
        self.assertEqual(self.limb64("pubkey v2"), self.read("mlkem768.pub"))


@slow_in_qemu
class Mistakes(KemTest):
    def test_on_the_command_line(self):
        for line, cause in [("encaps --key xwing.pub", "--secret"), ("decaps xwing.ct", "--key"),
                            ("encaps --key xwing.pub --secret -", "files of their own"),
                            ("encaps --key xwing.pub --secret /dev/fd/1", "files of their own"),
                            ("encaps --key xwing.pub --secret a --output ./a", "of their own"),
                            ("encaps --key xwing.key --secret xwing.key --force", "also an input"),
                            ("decaps --key xwing.key xwing.ct --output xwing.ct --force", "input"),
                            ("decaps --key -", "standard input"),
                            ("keygen --scheme xwing --output k.pem", "no standard form"),
                            (f"pubkey {QDSA}.key --format der", "no standard form"),
                            ("keygen --scheme xwing --format header", "unknown format")]:
            self.refuses(line, USAGE, cause)

    def test_a_closed_output_does_not_lead_into_the_secrets_file(self):
        self.refuses("encaps --key xwing.pub --secret a", FAILED, "standard output",
                     preexec_fn=lambda: os.close(1))

    def test_the_wrong_key_or_ciphertext(self):
        self.write("bare", self.value("mlkem512.ct"))
        self.write("cut", self.read("mlkem768.ct")[:1088])
        for line, cause in [("decaps --key xwing.pub xwing.ct", "secret key is needed"),
                            ("decaps --key xwing.key mlkem768.ct", "is for mlkem768"),
                            ("decaps --key mlkem768.key bare", "is it for mlkem512?"),
                            ("decaps --key mlkem768.key cut", "hexadecimal digits"),
                            ("decaps --key mlkem768.key /dev/null", "has 0 bytes"),
                            ("decaps --key xwing.key xwing.pub", "expected a ciphertext"),
                            (f"encaps --key {QDSA}.pub --secret a", "no KEM"),
                            ("sign --key xwing.key message.txt", "xwing")]:
            self.refuses(f"{line} --output out", FAILED, cause)

    def test_damaged_pem_and_der(self):
        seed, public = self.value("mlkem768.key"), self.value("mlkem768.pub")
        good = pkcs8(element(0x80, seed))
        expanded = base64.b64decode(self.read("openssl-expanded.pem").split("-----")[2])[-2400:]

        def both(seed):
            return pkcs8(element(0x30, element(4, seed), element(4, expanded)))

        for data, cause in [
            (good[:-1], "cut short"), (good + b"\0", "malformed"),
            (b"\x30\x80" + good[2:] + bytes(2), "malformed"),
            (pkcs8(element(0x80, seed[1:])), "length"), (pkcs8(element(4, seed)), "length"),
            (pkcs8(element(4, expanded), arc=1), "length"),
            (pkcs8(element(4, expanded[:-40] + bytes(40))), "cannot use the mlkem768 key"),
            (pkcs8(element(0x80, seed), arc=9), "lacks"),
            (good.replace(b"\x03\x04\x04", b"\x03\x04\x03"), "algorithm, 2.16.840.1.101.3.4.3.2;"),
            (both(bytes(32) + seed[32:]), "differ"), (both(seed[:32] + bytes(32)), "differ"),
            (pkcs8(element(0x80, seed), element(0x81, bytes(1185))), "not a pair"),
            (pkcs8(element(4, expanded, bytes(1184))), "not a pair"),
            (pkcs8(expanded[:-40] + bytes(40)), "cannot use the mlkem768 key"),
            (element(0x30, algorithm(), element(3, b"\0\xff\xff", public[2:])), "cannot use"),
            (pem("PUBLIC KEY", good), "does not hold"), (pem("CERTIFICATE", good), "does not hold"),
            (pem("ENCRYPTED PRIVATE KEY", good), "is encrypted"),
            (pem("PRIVATE KEY", good)[:-20], "ends before"),
            (pem("PRIVATE KEY", good) * 2, "several"),
            (pem("PRIVATE KEY", good).replace("MFQ", "MF!"), "not Base64"),
        ]:
            with self.subTest(cause):
                self.write("key", data)
                self.refuses("pubkey key", FAILED, cause)

    def test_neither_file_is_replaced_unasked_or_left_by_a_full_disk(self):
        line = "encaps --key xwing.pub"
        self.refuses(f"{line} --secret xwing.secret --output new", FAILED, "exists")
        self.refuses(f"{line} --secret new --output xwing.ct", FAILED, "exists")
        self.refuses("decaps --key xwing.key xwing.ct --output xwing.secret", FAILED, "exists")
        for size in 10, 1000:  # the second has room for the secret
            self.refuses(f"{line} --secret xwing.secret --output xwing.ct --force", FAILED,
                         "cannot write",
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))


@unittest.skipUnless(openssl_has("ML-KEM-768"),
                     "this needs OpenSSL 3.5 or later, on PATH or in LIMB64_OPENSSL")
class WithOpenSSL(KemTest):
    def openssl(self, line):
        subprocess.run([OPENSSL, *line.split()], cwd=self.folder, check=True)

    def test_they_encapsulate_to_our_key_and_decapsulate_with_it(self):
        for s, form in zip(MLKEM, ("pem", "der", "pem")):
            self.limb64(f"keygen --scheme {s} --output {s}.{form}")
            self.limb64(f"pubkey {s}.{form} --output {s}-public.{form}")
            self.openssl(f"pkeyutl -encap -pubin -inkey {s}-public.{form} -secret a -out ct")
            self.limb64(f"decaps --key {s}.{form} ct --raw --output b --force")
            self.openssl(f"pkeyutl -decap -inkey {s}.{form} -in ct -secret c")
            self.assertEqual([self.bytes_of("a")] * 2, [self.bytes_of("b"), self.bytes_of("c")])

    def test_we_encapsulate_to_their_key_and_decapsulate_with_it(self):
        for bits, form in (512, "DER"), (768, "PEM"), (1024, "DER"):
            self.openssl(f"genpkey -algorithm ML-KEM-{bits} -outform {form} -out key")
            self.openssl(f"pkey -in key -pubout -outform {form} -out public")
            self.limb64("encaps --key public --raw --secret a --output ct --force")
            self.openssl("pkeyutl -decap -inkey key -in ct -secret b")
            self.limb64("decaps --key key ct --raw --output c --force")
            self.assertEqual([self.bytes_of("a")] * 2, [self.bytes_of("b"), self.bytes_of("c")])


if __name__ == "__main__":
    if not {QDSA, *KEMS} <= set(SCHEMES):
        print("skipped: these tests need every KEM")
        sys.exit(77)
    unittest.main()
