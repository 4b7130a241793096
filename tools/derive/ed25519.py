"""What Ed25519 needs beyond the constants of X25519, and its known answer (RFC 8032)."""

import hashlib

import emit
from kummer import CURVES, SEED, Point, number, octets

CURVE = CURVES["kummer/x25519/constants_x25519.h"]
D = CURVE.divide(*CURVE.d)


def encode(point: Point) -> bytes:
    return (point[1] | point[0] % 2 << 255).to_bytes(32, "little")


def hash_to_number(data: bytes) -> int:
    return int.from_bytes(hashlib.sha512(data).digest(), "little")


def small_order_y() -> list[int]:
    """The y of the eight points whose order divides 8. A point and its negative share one."""
    found: set[int] = set()
    y = 1
    while len(found) < 5:
        y += 1
        x = CURVE.root(CURVE.divide(y * y - 1, D * y * y + 1))
        if x is not None:
            torsion = CURVE.multiply(CURVE.order, (x, y))
            found.update(CURVE.multiply(i, torsion)[1] for i in range(CURVE.cofactor))
    return sorted(found)


def constants(base: Point) -> str:
    root = CURVE.root(CURVE.p - 1)
    assert root is not None and CURVE.root(D) is None and CURVE.p % 8 == 5
    parts = (*base, CURVE.u(base))
    return ("#include <stdint.h>\n\n"
            + number(CURVE, "edwards_d", D) + number(CURVE, "root_of_minus_one", root)
            + emit.array("static const uint64_t small_order_y[][4]",
                         ["{" + ", ".join(emit.words(y, 4)) + "}" for y in small_order_y()], 1)
            + "\n#if COMB_ROWS == 0\n"
            + emit.array("static const uint64_t edwards_base[]",
                         [word for part in parts for word in emit.words(part, 4)], 4)
            + "#endif\n")


def known_answer(base: Point) -> str:
    """The public key of SEED, and its signature of nothing."""
    expanded = hashlib.sha512(SEED).digest()
    a = int.from_bytes(expanded[:32], "little") & 2**254 - 8 | 2**254
    r = hash_to_number(expanded[32:]) % CURVE.order
    key, commitment = encode(CURVE.multiply(a, base)), encode(CURVE.multiply(r, base))
    s = (r + hash_to_number(commitment + key) * a) % CURVE.order
    return (octets("known_public_key", key)
            + octets("known_signature", commitment + s.to_bytes(32, "little")))


def outputs() -> dict[str, str]:
    base = CURVE.generator()
    assert base[0] % 2 == 0 and base[1] == CURVE.divide(4, 5)  # the RFC's B, and the table's
    texts = {"kummer/ed25519/constants_ed25519.h": constants(base),
             "kummer/ed25519/known_answer.h": known_answer(base)}
    return {path: emit.header(path, text) for path, text in texts.items()}
