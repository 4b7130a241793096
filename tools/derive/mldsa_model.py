"""ML-DSA's key generation and signing (FIPS 204) in plain integers, for the self-test's answers."""

import hashlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

Q = 8380417
ROOTS = [pow(1753, int(f"{i:08b}"[::-1], 2), Q) for i in range(256)]

Poly = list[int]


def shake(data: bytes, length: int) -> bytes:
    return hashlib.shake_256(data).digest(length)


def signed(x: int, modulus: int = Q) -> int:
    """The standard's mod±."""
    return x % modulus - (modulus if x % modulus > modulus // 2 else 0)


def pack(values: Iterable[int], bits: int) -> bytes:
    return sum(v << bits * i for i, v in enumerate(values)).to_bytes(32 * bits, "little")


def fields(data: bytes, bits: int) -> list[int]:
    number = int.from_bytes(data, "little")
    return [number >> at & (1 << bits) - 1 for at in range(0, 8 * len(data), bits)]


def ntt(a: Poly, node: int = 1) -> Poly:
    """The remainders of a, split at each node of the tree by X^half = ±root."""
    if len(a) == 1:
        return a
    pairs = [(low, high * ROOTS[node] % Q) for low, high in zip(a, a[len(a) // 2:])]
    return ntt([x + y for x, y in pairs], 2 * node) + ntt([x - y for x, y in pairs], 2 * node + 1)


def inverse_ntt(a: Poly, node: int = 1) -> Poly:
    if len(a) == 1:
        return a
    half, over = len(a) // 2, pow(2 * ROOTS[node], -1, Q)
    pairs = list(zip(inverse_ntt(a[:half], 2 * node), inverse_ntt(a[half:], 2 * node + 1)))
    return [(x + y) * (Q + 1) // 2 % Q for x, y in pairs] + [(x - y) * over % Q for x, y in pairs]


def times(matrix: list[list[Poly]], vector: list[Poly]) -> list[Poly]:
    """A matrix of spectra times a vector of polynomials."""
    spectra = [ntt(a) for a in vector]
    return [inverse_ntt([sum(a[i] * b[i] for a, b in zip(row, spectra)) for i in range(256)])
            for row in matrix]


def scaled(c: Poly, vector: list[Poly]) -> list[Poly]:
    return times([[ntt(a)] for a in vector], [c])


def plus(u: list[Poly], v: list[Poly], sign: int = 1) -> list[Poly]:
    return [[(x + sign * y) % Q for x, y in zip(a, b)] for a, b in zip(u, v)]


def norm(vector: list[Poly]) -> int:
    return max(abs(signed(x)) for a in vector for x in a)


@dataclass(frozen=True)
class Parameters:
    rows: int
    columns: int
    eta: int
    tau: int
    omega: int
    gamma1: int
    gamma2: int
    strength: int

    def uniform(self, seed: bytes) -> Poly:
        candidates = [x % (1 << 23) for x in fields(hashlib.shake_128(seed).digest(840), 24)]
        return [x for x in candidates if x < Q][:256]

    def small(self, seed: bytes) -> Poly:
        span = 2 * self.eta + 1
        halves = fields(shake(seed, 408), 4)
        return [self.eta - b % span for b in halves if b < 16 - 16 % span][:256]

    def challenge(self, commitment: bytes) -> Poly:
        stream = shake(commitment, 272)
        draws, c = iter(stream[8:]), [0] * 256
        for i, sign in zip(range(256 - self.tau, 256), fields(stream[:8], 1)):
            j = next(j for j in draws if j <= i)
            c[i] = c[j]
            c[j] = 1 - 2 * sign
        return c

    def decompose(self, vector: list[Poly]) -> tuple[list[Poly], list[Poly]]:
        def parts(x: int) -> tuple[int, int]:
            low = signed(x, 2 * self.gamma2)
            return (0, low - 1) if x - low == Q - 1 else ((x - low) // (2 * self.gamma2), low)

        split = [[parts(x) for x in a] for a in vector]
        return [[x for x, _ in a] for a in split], [[x for _, x in a] for a in split]

    def sign(self, seed: bytes, rnd: bytes, context: bytes, message: bytes) -> tuple[bytes, bytes]:
        """The public key of a seed, and its signature."""
        seeds = shake(seed + bytes([self.rows, self.columns]), 128)
        matrix = [[self.uniform(seeds[:32] + bytes([j, i])) for j in range(self.columns)]
                  for i in range(self.rows)]
        s = [self.small(seeds[32:96] + bytes([i, 0])) for i in range(self.columns + self.rows)]
        s1, s2 = s[:self.columns], s[self.columns:]
        t = plus(times(matrix, s1), s2)
        t0 = [[signed(x, 1 << 13) for x in a] for a in t]
        public = seeds[:32] + b"".join(pack((x >> 13 for x in a), 10) for a in plus(t, t0, -1))

        mu = shake(shake(public, 64) + bytes([0, len(context)]) + context + message, 64)
        mask_seed = shake(seeds[96:] + rnd + mu, 64)
        beta, z_bits = self.tau * self.eta, self.gamma1.bit_length()
        w1_bits = ((Q - 1) // (2 * self.gamma2) - 1).bit_length()
        masks = (shake(mask_seed + n.to_bytes(2, "little"), 32 * z_bits) for n in itertools.count())
        while True:
            y = [[self.gamma1 - x for x in fields(next(masks), z_bits)] for _ in s1]
            w = times(matrix, y)
            w1 = b"".join(pack(a, w1_bits) for a in self.decompose(w)[0])
            commitment = shake(mu + w1, self.strength // 4)
            c = self.challenge(commitment)
            z, r = plus(y, scaled(c, s1)), plus(w, scaled(c, s2), -1)
            high, low = self.decompose(r)
            if norm(z) >= self.gamma1 - beta or norm(low) >= self.gamma2 - beta:
                continue
            shift = scaled(c, t0)
            hints = [[i for i in range(256) if a[i] != b[i]]
                     for a, b in zip(high, self.decompose(plus(r, shift))[0])]
            ends = list(itertools.accumulate(map(len, hints)))
            if norm(shift) < self.gamma2 and ends[-1] <= self.omega:
                packed = b"".join(pack(((self.gamma1 - x) % Q for x in a), z_bits) for a in z)
                places = bytes(itertools.chain(*hints)).ljust(self.omega, b"\0")
                return public, commitment + packed + places + bytes(ends)


SETS = {
    44: Parameters(4, 4, 2, 39, 80, 1 << 17, (Q - 1) // 88, 128),
    65: Parameters(6, 5, 4, 49, 55, 1 << 19, (Q - 1) // 32, 192),
    87: Parameters(8, 7, 2, 60, 75, 1 << 19, (Q - 1) // 32, 256),
}
