"""Constants, fixed-base tables and known answers for the Kummer lines and X25519."""

import hashlib
from dataclasses import dataclass
from typing import Optional

import declared
import emit
import orders

TEETH = 5  # bits of the scalar in one digit of the comb
SEED = bytes(range(32))  # the secret key of the self-tests

Point = tuple[int, int]


@dataclass(frozen=True)
class Curve:
    """The group of order `order` on -x^2 + y^2 = 1 + d x^2 y^2 modulo 2^bits - delta."""

    name: str
    bits: int
    delta: int
    order: int
    cofactor: int
    d: tuple[int, int]  # as a fraction
    rows: tuple[int, ...]  # of each size of table; each divides the one before, and the columns
    columns: int
    line: Optional[tuple[int, int, int]] = None  # a^2, b^2 and g: the base point is (1 : g)

    @property
    def p(self) -> int:
        return (1 << self.bits) - self.delta

    @property
    def words(self) -> int:
        return (self.bits + 63) // 64

    def divide(self, a: int, b: int) -> int:
        return a * pow(b, -1, self.p) % self.p

    def root(self, a: int) -> Optional[int]:
        """The even square root, if there is one. p is 3 mod 4 or 5 mod 8."""
        p = self.p
        if p % 4 == 3:
            r = pow(a, (p + 1) // 4, p)
        else:
            r = pow(a, (p + 3) // 8, p)
            if (r * r - a) % p:
                r = r * pow(2, (p - 1) // 4, p) % p
        return None if (r * r - a) % p else (p - r if r % 2 else r)

    def add(self, a: Point, b: Point) -> Point:
        t = self.divide(self.d[0] * a[0] * a[1] * b[0] * b[1], self.d[1])
        return (self.divide(a[0] * b[1] + a[1] * b[0], 1 + t),
                self.divide(a[1] * b[1] + a[0] * b[0], 1 - t))

    def multiply(self, k: int, a: Point) -> Point:
        r = (0, 1)
        for bit in bin(k)[2:]:
            r = self.add(r, r)
            r = self.add(r, a) if bit == "1" else r
        return r

    def u(self, a: Point) -> int:
        """The image of a point on the line, or on Curve25519."""
        if not self.line:
            return self.divide(1 + a[1], 1 - a[1])
        a2, b2, _ = self.line
        return self.divide(b2 * b2 * a[1] ** 2 + a2 * a2 - b2 * b2, a2 * b2 * a[1] ** 2)

    def base_u(self) -> int:
        return self.divide(1, self.line[2]) if self.line else 9

    def generator(self) -> Point:
        """The point of order l over the base point, with an even x as Ed25519's has."""
        y: Optional[int] = self.divide(4, 5)
        if self.line:
            a2, b2, g = self.line
            y = self.root(self.divide(g * (a2 * a2 - b2 * b2), a2 * b2 - g * b2 * b2))
        assert y is not None
        x = self.root(self.divide(y * y - 1, self.divide(self.d[0] * y * y, self.d[1]) + 1))
        assert x is not None
        point = (x, y) if self.multiply(self.order, (x, y)) == (0, 1) else (x, self.p - y)
        assert self.multiply(self.order, point) == (0, 1) and self.u(point) == self.base_u()
        return point

    def ladder(self, k: int, u: int) -> Point:
        """[k](u : 1) on a line."""
        assert self.line
        a2, b2, _ = self.line

        def step(m: Point, n: Point, difference: Point) -> Point:
            s = (a2 - b2) * (m[0] + m[1]) * (n[0] + n[1])
            t = (a2 + b2) * (m[0] - m[1]) * (n[0] - n[1])
            return difference[1] * (s + t) ** 2 % self.p, difference[0] * (s - t) ** 2 % self.p

        low, high = (a2, b2), (u, 1)
        for bit in bin(k)[2:]:
            both = step(low, high, (u, 1))
            doubled = high if bit == "1" else low
            twice = step(doubled, doubled, (a2, b2))
            low, high = (both, twice) if bit == "1" else (twice, both)
        return low


def declared_curve(name: str, keys: dict[str, str]) -> Curve:
    bits, delta, order, cofactor, columns = (
        int(keys[key], 0) for key in ("bits", "delta", "order", "cofactor", "columns"))
    assert int(keys["words"]) == (bits + 63) // 64
    rows = tuple(declared.numbers(keys["rows"]))
    if "d" in keys:
        above, below = declared.numbers(keys["d"])
        return Curve(name, bits, delta, order, cofactor, (above, below), rows, columns)
    a2, b2, g = (int(keys[key]) for key in ("a2", "b2", "g"))
    return Curve(name, bits, delta, order, cofactor, (b2 * b2, a2 * a2 - b2 * b2), rows, columns,
                 (a2, b2, g))


# By the header that gets their constants.
CURVES = {f"{folder}/constants_{name}.h": declared_curve(name, keys)
          for folder in ("kummer/lines", "kummer/x25519")
          for name, keys in declared.fields(folder).items()}


def small_order(curve: Curve) -> list[int]:
    """Every finite u of small order. The curve and its twist have c and 8 such points, which on
    the line are the 4 of order 1 or 2, and (c - 4) / 2 and 2 more; (1 : 0) is not finite."""
    assert curve.line
    a2, b2, _ = curve.line
    twist_order = (2 * curve.p + 2 - curve.cofactor * curve.order) // 8
    found = {0}
    u = 1
    while len(found) < 3 + curve.cofactor // 2:
        u += 1
        for order in curve.order, twist_order:
            x, z = curve.ladder(order, u)
            if x and z:
                cx, cz = curve.ladder(curve.cofactor, curve.divide(x, z))
                if (b2 * cx - a2 * cz) % curve.p == 0:
                    found.add(curve.divide(x, z))
    return sorted(found)


def number(curve: Curve, name: str, value: int) -> str:
    return emit.array(f"static const uint64_t {name}[]", emit.words(value, curve.words), 4)


def octets(name: str, data: bytes) -> str:
    return emit.array(f"static const unsigned char {name}[]", emit.octets(data), 16)


def known_answers(curve: Curve, base: Point) -> str:
    """What SEED agrees on with itself, and its signature of nothing."""
    size = (curve.bits + 7) // 8

    def encode(k: int) -> bytes:
        return curve.u(curve.multiply(k % curve.order, base)).to_bytes(size, "little")

    def digest(tag: str, data: bytes, length: int) -> bytes:
        label = f"{curve.name.upper()}/v1/{tag}".encode()
        return hashlib.shake_256(bytes([len(label)]) + label + data).digest(length)

    def integer(data: bytes) -> int:
        return int.from_bytes(data, "little")

    def even(x: int) -> int:
        return x % curve.order if x % curve.order % 2 == 0 else -x % curve.order

    if not curve.line:
        return octets("known_secret", encode((integer(SEED) & 2**254 - 8 | 2**254) ** 2))
    k = curve.cofactor * (integer(digest("dh-key", SEED, size)) % 2 ** dh_bits(curve))
    key = digest("sig-key", SEED, 96)
    d = integer(key[:64])
    r = integer(digest("sig-nonce", key[64:] + b"\0" + encode(d) + b"\0", 64))
    h = even(integer(digest("sig-challenge", encode(r) + encode(d) + b"\0", 64)))
    s = even(r - h * d).to_bytes(max(32, (curve.order.bit_length() + 7) // 8), "little")
    return (octets("known_secret", digest("dh-secret", encode(k * k) + 2 * encode(k), 32))
            + octets("known_public_key", encode(d)) + octets("known_signature", encode(r) + s))


def dh_bits(curve: Curve) -> int:
    """The most bits that stay below 2^bits when multiplied by the cofactor."""
    return curve.bits - (curve.cofactor - 1).bit_length()


def table(curve: Curve, base: Point) -> str:
    """Entry i of row j is 2^(j * passes) times the sum over the teeth t of +-2^(t * columns) G. The
    last tooth has a plus, and each other if bit t of i is set. A smaller table skips rows."""
    assert curve.order < 1 << TEETH * curve.columns
    entries = 1 << TEETH - 1
    text = ""
    for i, count in enumerate(curve.rows):
        kb = -(-count * entries * 3 * 8 * curve.words // 1024)
        text += f"#{'el' * (i > 0)}if LIMB64_KUMMER_TABLE_KB >= {kb}\n#define COMB_ROWS {count}\n"
    text += "#else\n#define COMB_ROWS 0\n#endif\n\n#if COMB_ROWS > 0\n"
    text += "static const _Alignas(16) uint64_t comb_table[] = {\n"

    teeth = [curve.multiply(1 << t * curve.columns, base) for t in range(TEETH)]
    for row in range(curve.rows[0]):
        points = teeth[-1:]
        for x, y in teeth[:-1]:
            points = [curve.add(a, (sign * x, y)) for sign in (-1, 1) for a in points]
        least = min(count for count in curve.rows if row * count % curve.rows[0] == 0)
        text += f"#if COMB_ROWS >= {least}\n"
        for x, y in points:
            parts = y + x, y - x, curve.divide(2 * curve.d[0] * x * y, curve.d[1])
            words = [word for part in parts for word in emit.words(part % curve.p, curve.words)]
            text += ",".join(words) + ",\n"
        text += "#endif\n"
        teeth = [curve.multiply(1 << curve.columns // curve.rows[0], tooth) for tooth in teeth]
    return text + "};\n#endif\n"


def constants(curve: Curve) -> str:
    base = curve.generator()
    macros = {
        "ORDER_BITS": curve.order.bit_length(),
        "COMB_COLUMNS": curve.columns,
    }
    text = (number(curve, "prime", curve.p)
            + orders.definition("static const limb64_order order", curve.order)
            + number(curve, "base_u", curve.base_u()))
    if curve.line:
        a2, b2, _ = curve.line
        macros.update(COFACTOR=curve.cofactor, DH_BITS=dh_bits(curve))
        text += number(curve, "isogeny_y", curve.divide(b2, a2))
        text += number(curve, "isogeny_z", curve.divide(a2 * a2 - b2 * b2, a2 * b2))
        text += emit.array(f"static const uint64_t small_order[][{curve.words}]",
                           ["{" + ", ".join(emit.words(u, curve.words)) + "}"
                            for u in small_order(curve)], 1)
    defines = "".join(f"#define {name} {value}\n" for name, value in macros.items())
    return ('#include <limb64/config.h>\n\n#include "core/modular/order.h"\n\n'
            f"{defines}\n{text}{known_answers(curve, base)}\n{table(curve, base)}")


def outputs() -> dict[str, str]:
    return {path: emit.header(path, constants(curve)) for path, curve in CURVES.items()}
