"""The constants of ML-DSA's kernels, and the answers of its self-test."""

import emit
import mldsa_avx2
import mldsa_model as model
import mldsa_neon
from mldsa_model import Q, ROOTS

R = 1 << 32


def centred(x: int, modulus: int = Q) -> int:
    return (x + modulus // 2) % modulus - modulus // 2


def reciprocal(intervals: int) -> int:
    """2^44 / 2 gamma2, rounded up, where 2 gamma2 divides q - 1 into that many intervals."""
    return -(-(intervals << 44) // (Q - 1))


def tables() -> dict[str, list[tuple[str, str, list[int]]]]:
    """The type, name and values of each table, under the condition on which it is built."""
    return {
        "LIMB64_BUILDS(MLDSA, PORTABLE)": [
            ("int32_t", "mldsa_roots", [centred(root * R) for root in ROOTS])],
        "LIMB64_BUILDS(MLDSA, NEON)": mldsa_neon.tables(Q, ROOTS),
        "LIMB64_BUILDS(MLDSA, AVX2)": mldsa_avx2.tables(),
    }


def answers() -> dict[str, str]:
    """A build that signs holds a hash of each signature, and one that cannot the signature."""
    counting = bytes(range(64))
    header, source = "", f'{emit.BANNER}#include "mldsa/mldsa_answers.h"\n\n'
    source += '#include "core/strategy/build.h"\n'
    for name, parameters in model.SETS.items():
        public, signature = parameters.sign(counting[:32], counting[32:], b"\1", b"\2")
        declaration = f"const unsigned char limb64_mldsa_{name}_answer[]"
        header += f"extern {declaration};\n"
        source += f"\n#if LIMB64_WITH_MLDSA_{name} && LIMB64_WITH_MLDSA_SIGN\n"
        source += emit.array(declaration, emit.octets(model.shake(signature, 32)), 16)
        source += f"#elif LIMB64_WITH_MLDSA_{name}\n"
        source += emit.array(declaration, emit.octets(public + signature), 16) + "#endif\n"
    return {"mldsa/mldsa_answers.h": emit.header("mldsa/mldsa_answers.h", header),
            "mldsa/mldsa_answers.c": source}


def outputs() -> dict[str, str]:
    numbers = {
        "Q_INVERSE": (pow(Q, -1, R), "1 / q mod R, where R is 2^32"),
        "R_SQUARED_OVER_256": (centred(R * R // 256), "R^2 / 256 mod q"),
        "RECIPROCAL_4": (reciprocal(16), "2^44 / 2 gamma2, rounded up, where w1 has 4 bits"),
        "RECIPROCAL_6": (reciprocal(44), "the same where it has 6"),
    }
    return {**emit.constants("mldsa/mldsa_constants", "MLDSA", numbers, tables()), **answers()}
