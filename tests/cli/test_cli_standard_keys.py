"""Keys as PEM and DER: stored files, the exchange with OpenSSL, and the forms that are refused."""
import base64
import re
import shutil
import subprocess
import sys
import unittest

from der import OPENSSL, element, openssl_has, pem
from harness import SAMPLES
from signing import FAILED, SCHEMES, USAGE, SigningTest, slow_in_qemu

CURVES = {"ecdsa-p256": "EC -pkeyopt ec_paramgen_curve:P-256",
          "ecdsa-p384": "EC -pkeyopt ec_paramgen_curve:P-384"}
CLASSICAL = {**CURVES, "ed25519": "ED25519", "x25519": "X25519"}
MLDSA = {f"mldsa{n}": f"ML-DSA-{n}" for n in (44, 65, 87)}
MLKEM = {f"mlkem{n}": f"ML-KEM-{n}" for n in (512, 768, 1024)}
P256 = element(6, bytes.fromhex("2a8648ce3d030107"))
P384 = element(6, bytes.fromhex("2b81040022"))
EC = element(6, bytes.fromhex("2a8648ce3d0201"))

# RFC 6979, A.2.5.
SCALAR = bytes.fromhex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721")
POINT = bytes.fromhex("0460fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
                      "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299")


def sec1(scalar, curve=P256, point=None):
    return element(0x30, element(2, b"\1"), element(4, scalar),
                   element(0xa0, curve) if curve else b"",
                   element(0xa1, element(3, b"\0", point)) if point else b"")


def pkcs8(inner, *algorithm):
    return element(0x30, element(2, b"\0"), element(0x30, *algorithm), element(4, inner))


def public_info(point, *algorithm):
    return element(0x30, element(0x30, *algorithm), element(3, b"\0", point))


class KeyTest(SigningTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "keys-v1", self.folder, dirs_exist_ok=True)

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def der_of(self, name):
        return base64.b64decode(self.read(name).split("-----")[2])

    def public_of(self, data):
        self.write("given", data)
        return bytes.fromhex(self.limb64("pubkey given").split()[-1])

    def refuses_key(self, data, *causes):
        with self.subTest(causes[0]):
            self.write("given", data)
            self.refuses("pubkey given --output new", FAILED, *causes)


class Stored(KeyTest):
    def test_every_sample_gives_the_public_key_that_openssl_wrote(self):
        for s in *CLASSICAL, "mldsa44":
            names = [path.name for path in (SAMPLES / "keys-v1").glob(f"{s}[.-]*")]
            self.assertGreaterEqual(len(names), 3)
            for name in names:
                with self.subTest(name):
                    self.assertEqual(self.limb64(f"pubkey {name} --format pem"),
                                     self.read(f"{s}-public.pem"))

    def test_published_keys(self):
        self.assertEqual(self.public_of(sec1(SCALAR)), POINT)
        for arc, secret, public in [  # RFC 8032, 7.1; RFC 7748, 6.1
            (b"\x70", "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
             "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"),
            (b"\x6e", "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
             "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"),
        ]:
            key = pkcs8(element(4, bytes.fromhex(secret)), element(6, b"\x2b\x65", arc))
            self.assertEqual(self.public_of(key).hex(), public)


@slow_in_qemu
class Reading(KeyTest):
    def test_a_header_has_the_librarys_form(self):
        self.write("compressed", public_info(b"\3" + POINT[1:33], EC, P256))
        header = self.limb64("pubkey compressed --format header")
        self.assertEqual(bytes.fromhex("".join(re.findall(r"0x(..),", header))), POINT)
        for s, macro in [("ecdsa-p384", "ECDSA_P384"), ("ed25519", "EDDSA_ED25519"),
                         ("x25519", "DH_X25519"), ("mldsa44", "MLDSA_44")]:
            self.assertIn(f"_SCHEME LIMB64_{macro}\n",
                          self.limb64(f"pubkey {s}-public.pem --format header"))

    def test_what_other_writers_vary(self):
        for key in (sec1(b"\0" + SCALAR), sec1(SCALAR, point=b"\3" + POINT[1:33]),
                    pkcs8(sec1(SCALAR, None), EC, P256), pkcs8(sec1(SCALAR), EC, P256),
                    pem("EC PARAMETERS", P256) + pem("EC PRIVATE KEY", sec1(SCALAR))):
            self.assertEqual(self.public_of(key), POINT)
        self.assertEqual(self.public_of(sec1(SCALAR[1:])), self.public_of(sec1(b"\0" + SCALAR[1:])))

    def test_a_key_may_come_with_its_certificates_and_no_others(self):
        key, own, other = (self.read(name) for name in (
            "ecdsa-p256.pem", "ecdsa-p256-certificate.pem", "ed25519-certificate.pem"))
        self.assertEqual(self.public_of(f"Bag Attributes\n{own}{other}{key}"), self.public_of(key))
        self.refuses_key(other + key, "several keys")
        self.refuses_key(own + other, "several certificates", "openssl x509")
        self.refuses_key(own * 17 + key, "17 PEM blocks")
        self.refuses("sign --key ed25519-certificate.pem message.txt", FAILED, "secret key")

    def test_damage(self):
        ed25519, order = element(6, b"\x2b\x65\x70"), (1 << 256) - (1 << 224) + (1 << 192)
        for data, cause in [
            (sec1(SCALAR, None), "one curve"), (pkcs8(sec1(SCALAR, P384), EC, P256), "one curve"),
            (sec1(bytes(32)), "cannot use"), (sec1(order.to_bytes(32, "big")), "cannot use"),
            (sec1(b"\1" + SCALAR), "length"), (sec1(SCALAR[::-1], point=POINT), "not a pair"),
            (sec1(SCALAR, point=b"\2" + POINT[1:33]), "not a pair"),
            (public_info(POINT[:-1] + b"\0", EC, P256), "cannot use"),
            (public_info(POINT, EC, P384), "length"), (public_info(POINT, EC), "malformed"),
            (public_info(POINT, P256), "lacks"), (public_info(POINT, EC, ed25519), "lacks"),
            (pkcs8(element(4, SCALAR), ed25519, element(5)), "malformed"),
            (pkcs8(element(4, SCALAR[1:]), ed25519), "length"), (pkcs8(SCALAR, ed25519), "DER"),
            (pem("EC PRIVATE KEY", sec1(SCALAR)).replace("\n", " "), "line breaks"),
            (pem("EC PRIVATE KEY", sec1(SCALAR)).replace("MDE", "MD", 1), "not Base64"),
            (self.der_of("ed25519-certificate.pem")[:-1], "cut short"),
        ]:
            self.refuses_key(data, cause)

    def test_an_expanded_key_must_be_its_seeds(self):
        both = self.der_of("mldsa44-both.pem")
        for at in -2560 - 5, -2560 + 32:  # in the seed; in K, on which no public key depends
            self.refuses_key(both[:at] + bytes([both[at] ^ 1]) + both[at + 1:], "differ")

    def test_forms_of_other_programs_are_named(self):
        for data, *causes in [
            ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me\n", "OpenSSH public", "ssh-keygen -e"),
            (pem("OPENSSH PRIVATE KEY", b"openssh-key-v1\0"), "OpenSSH secret", "ssh-keygen -p"),
            ("PuTTY-User-Key-File-3: ssh-ed25519\n", "PuTTY"),
            (pem("PGP PUBLIC KEY BLOCK", b"key"), "OpenPGP"),
            (pem("TSS2 PRIVATE KEY", b"key"), "TPM", "--to-be-signed"),
            ('{"kty": "OKP"}', "JSON Web Key"), (b"\x30\x80\x02\x01\x03\x30\x80", "PKCS #12"),
            (SCALAR.hex(), "export the key as PEM"), (b"\1\0" + SCALAR, "bare bytes"),
            (self.read("ed25519.pem").encode("utf-16-le"), "byte order mark", "UTF-8"),
            (self.limb64("pubkey ed25519.pem --format header"), "C header"),
        ]:
            self.refuses_key(data, *causes)
        done = self.run_command("pubkey", "pkcs11:object=boot?pin-value=1234", status=FAILED)
        self.assertIn("--attach", done.stderr)
        self.assertNotIn("1234", done.stderr)

    def test_mistakes_on_the_command_line(self):
        self.refuses("keygen --scheme ed25519 --format sec1-pem", USAGE, "for ECDSA")
        self.refuses("pubkey ecdsa-p256.pem --format sec1-pem", USAGE, "unknown format")
        self.refuses("encaps --key x25519.pem --secret a", FAILED, "no KEM")
        self.refuses("sign --key x25519.pem message.txt", FAILED, "x25519")
        self.assertIn("scheme ecdsa-p256\n", self.limb64("keygen --scheme P-256"))


@slow_in_qemu
@unittest.skipUnless(OPENSSL, "this needs OpenSSL, on PATH or in LIMB64_OPENSSL")
class WithOpenSSL(KeyTest):
    def openssl(self, line, program=OPENSSL):
        done = subprocess.run([program, *line.split()], cwd=self.folder, capture_output=True,
                              stdin=subprocess.DEVNULL)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def assert_same_public_key(self, name, program=OPENSSL):
        for form in "pem", "der":
            self.limb64(f"pubkey {name} --output ours.{form} --force")
            self.assertEqual(self.bytes_of(f"ours.{form}"),
                             self.openssl(f"pkey -in {name} -pubout -outform {form}", program))

    def exchange(self, schemes, program=OPENSSL):
        for s, algorithm in schemes.items():
            for form in "pem", "der":
                with self.subTest(s, form=form, program=program):
                    self.limb64(f"keygen --scheme {s} --output k.{form} --force")
                    self.assert_same_public_key(f"k.{form}", program)
                    self.openssl(f"genpkey -algorithm {algorithm} -outform {form} -out k", program)
                    self.assert_same_public_key("k", program)
                    self.assertEqual(self.limb64(f"pubkey ours.{form}"), self.limb64("pubkey k"))

    def test_classical_keys_in_both_directions(self):
        for program in {OPENSSL, shutil.which("openssl") or OPENSSL}:
            self.exchange(CLASSICAL, program)

    @unittest.skipUnless(openssl_has("ML-DSA-44"), "this needs OpenSSL 3.5 or later")
    def test_lattice_keys_in_both_directions(self):
        self.exchange({**MLDSA, **MLKEM})
        for form in "seed-only", "priv-only", "seed-priv", "bare-seed", "bare-priv", "oqskeypair":
            self.openssl(f"genpkey -algorithm ML-DSA-65 -provparam ml-dsa.output_formats={form} "
                         "-out k")
            self.assert_same_public_key("k")

    def test_our_secret_keys_are_what_openssl_would_write(self):
        for s in CLASSICAL:
            self.limb64(f"keygen --scheme {s} --output k.pem --force")
            self.assertEqual(self.openssl("pkey -in k.pem"), self.bytes_of("k.pem"))
        for s, form in zip(CURVES, ("pem", "der")):
            self.limb64(f"keygen --scheme {s} --format sec1-{form} --output k --force")
            self.assertEqual(self.openssl(f"ec -in k -inform {form} -outform {form}"),
                             self.bytes_of("k"))

    def test_certificates(self):
        self.openssl("req -new -key ed25519.pem -subj /CN=device -out request")
        for form, extensions in ("pem", ""), ("der", "-extfile extensions"):  # version 1 and 3
            self.write("extensions", "keyUsage = digitalSignature\n")
            self.openssl("x509 -req -in request -CA ecdsa-p256-certificate.pem -CAkey "
                         f"ecdsa-p256.pem -set_serial 5 {extensions} -outform {form} -out issued")
            self.assertEqual(self.limb64("pubkey issued"), self.limb64("pubkey ed25519.pem"))

    def test_what_is_refused_is_named_with_a_way_out(self):
        key, certificate = "ecdsa-p256.pem", "ecdsa-p256-certificate.pem"
        self.openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa")
        for line, *causes in [
            (f"pkcs8 -topk8 -in {key} -passout pass:word", "encrypted (PKCS #8)", "openssl pkey"),
            (f"pkey -in {key} -ec_param_enc explicit", "explicit parameters", "named_curve"),
            (f"pkey -in {key} -ec_param_enc explicit -pubout", "explicit parameters"),
            (f"req -new -key {key} -subj /CN=device", "certificate request", "-pubkey"),
            (f"crl2pkcs7 -nocrl -certfile {certificate}", "PKCS #7", "-print_certs"),
            ("pkey -in rsa", "RSA", "keygen --list"), ("rsa -in rsa -traditional", "RSA"),
            ("rsa -in rsa -RSAPublicKey_out", "RSA"), ("req -x509 -key rsa -subj /CN=a", "RSA"),
            ("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-521", "P-521"),
            ("genpkey -algorithm ED448", "Ed448"),
        ]:
            for form in "pem", "der":
                self.refuses_key(self.openssl(f"{line} -outform {form}"), *causes)
        for line, *causes in [
            (f"ec -in {key} -aes128 -passout pass:word", "encrypted (traditional PEM)"),
            (f"pkcs12 -export -inkey {key} -in {certificate} -passout pass:", "PKCS #12", "-nodes"),
            ("ecparam -name prime256v1", "-genkey"),
            (f"dgst -sha256 -sign {key} message.txt", "signature"),
        ]:
            self.refuses_key(self.openssl(line), *causes)

    def test_the_way_out_for_an_encrypted_key(self):
        self.openssl("pkey -in ed25519.pem -aes128 -passout pass:word -out locked")
        opened = self.openssl("pkey -in locked -passin pass:word").decode()
        self.assertEqual(self.limb64("pubkey - --format pem", input=opened),
                         self.read("ed25519-public.pem"))


if __name__ == "__main__":
    if not {*CLASSICAL, *MLDSA, *MLKEM} <= set(SCHEMES):
        print("skipped: these tests need every standard scheme")
        sys.exit(77)
    unittest.main()
