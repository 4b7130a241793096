/* The interface between ML-DSA (FIPS 204) and a strategy.
 *
 * A polynomial is 256 signed representatives modulo q, and a *spectrum* is its NTT. Both are in the
 * standard's order. |a| is the largest absolute value in a, and R is 2^32.
 *
 * A kernel runs in constant time unless its name ends in _var. Counts, widths and eta are public.
 * It may give any result for an operand out of bounds. Polynomials are 16-byte aligned (32 within a
 * public call), and other arrays only as their type demands. A kernel touches exactly the bytes
 * that are stated, and operands do not overlap unless that is stated. */
#ifndef LIMB64_MLDSA_MLDSA_KERNELS_H
#define LIMB64_MLDSA_MLDSA_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "core/strategy/dispatch.h"

enum {
    MLDSA_N = 256,
    MLDSA_Q = 8380417,
    MLDSA_D = 13, /* the bits of t that the public key drops */
    MLDSA_MAX_L = 7,
    MLDSA_MAX_TAU = 60,
    MLDSA_T1_BYTES = 10 * MLDSA_N / 8,
    MLDSA_UNIFORM_BYTES = 168, /* a block of SHAKE128 */
    MLDSA_SMALL_BYTES = 136,   /* a block of SHAKE256 */
    MLDSA_SMALL_CANDIDATES = 2 * MLDSA_SMALL_BYTES,
    MLDSA_PLACES = 64,
    MLDSA_PAIR_SHIFT = 9, /* a *pair* is low + 2^9 high, with |low| and |high| below 2^8 */
};

/* The bounds of the kernels that multiply. */
enum {
    MLDSA_NTT_IN = MLDSA_Q / 8,
    MLDSA_NTT_OUT = 9 * MLDSA_Q,
    MLDSA_DOT_OUT = 3 * MLDSA_Q / 4,
    MLDSA_INVERSE_OUT = 15 * MLDSA_Q / 16,
};

/* w1 has `bits` = 6 where gamma2 is (q - 1) / 88, and 4 where it is (q - 1) / 32. */
#define MLDSA_GAMMA2(bits) ((bits) == 6 ? (MLDSA_Q - 1) / 88 : (MLDSA_Q - 1) / 32)

typedef struct {
    _Alignas(16) int32_t c[MLDSA_N];
} limb64_mldsa_poly;

/* Sampling. */

/* Writes the first numbers that CoeffFromThreeBytes accepts from `block` to the start of `out`, at
 * most `room` of them, and returns their count. `room` is from 1 to 256. The kernel may write over
 * the rest of out[0 .. room). `block` is 8-byte aligned, and the 32 bytes after it may be read. */
typedef size_t limb64_mldsa_uniform_var(int32_t *out, size_t room,
                                        const unsigned char block[MLDSA_UNIFORM_BYTES]);

/* CoeffFromHalfByte of each half byte of `block`, low half first, for eta = 2 or 4. Bit i % 8 of
 * accepted[i / 8] says whether candidate i is accepted. If it is not, values[i] may be anything. */
typedef void limb64_mldsa_candidates(int8_t values[MLDSA_SMALL_CANDIDATES],
                                     unsigned char accepted[MLDSA_SMALL_CANDIDATES / 8],
                                     const unsigned char block[MLDSA_SMALL_BYTES], size_t eta);

/* Writes the accepted values to the start of `out`, and returns their count. It may write over the
 * rest of `out`. Its time may depend on `accepted`, but `values` are secret. */
typedef size_t limb64_mldsa_select_var(int8_t out[MLDSA_SMALL_CANDIDATES],
                                       const int8_t values[MLDSA_SMALL_CANDIDATES],
                                       const unsigned char accepted[MLDSA_SMALL_CANDIDATES / 8]);

/* The shuffle of SampleInBall, for tau up to 60. From r = 0, for n = 0 to tau - 1, with
 * i = 256 - tau + n and j = places[n] <= i: r[i] = r[j], and then r[j] = -1 if bit n of `signs` is
 * set, or else 1. The places and the signs are secret. The places past tau may hold anything. */
typedef void limb64_mldsa_challenge(limb64_mldsa_poly *r, const unsigned char places[MLDSA_PLACES],
                                    uint64_t signs, size_t tau);

/* Products. */

/* r = NTT(r). Needs |r| <= MLDSA_NTT_IN, and gives |r| <= MLDSA_NTT_OUT. */
typedef void limb64_mldsa_ntt(limb64_mldsa_poly *r);

/* The spectrum r = the sum of a[i] * b[i] / R for i < count, value by value. `count` is 1, 4, 5 or
 * 7. Needs |b| <= MLDSA_NTT_OUT, and |a| < q unless count is 1, when |a| <= MLDSA_NTT_OUT will do.
 * Gives |r| <= MLDSA_DOT_OUT. r may be a[0]. */
typedef void limb64_mldsa_dot(limb64_mldsa_poly *r, const limb64_mldsa_poly *a,
                              const limb64_mldsa_poly *b, size_t count);

/* r = R * NTT^-1(r). Needs |r| <= MLDSA_DOT_OUT, and gives |r| <= MLDSA_INVERSE_OUT. So a result
 * that has a representative below q / 16 in size comes out as that one. */
typedef void limb64_mldsa_inverse_ntt(limb64_mldsa_poly *r);

/* r -= 2^13 * c * t1, where t1 is packed as in a public key, and c is the sum of X^terms[i] for
 * i < tau. As X^256 = -1, a term is from 0 to 511. tau is from 33 to 60. Needs and gives |r| < q.
 * `scratch` is room for two polynomials. */
typedef void limb64_mldsa_sub_sparse_var(limb64_mldsa_poly *r,
                                         const unsigned char t1[MLDSA_T1_BYTES],
                                         const uint16_t *terms, size_t tau,
                                         limb64_mldsa_poly scratch[2]);

/* Responses. */

/* r = BitUnpack(in, gamma1 - 1, gamma1) of 32 * bits bytes, where gamma1 = 2^(bits - 1) and `bits`
 * is 18 or 20. `pack` is the reverse, and needs -gamma1 < a <= gamma1. */
typedef void limb64_mldsa_unpack(limb64_mldsa_poly *r, const unsigned char *in, size_t bits);
typedef void limb64_mldsa_pack(unsigned char *out, const limb64_mldsa_poly *a, size_t bits);

/* Returns |a|. Needs |a| < q. */
typedef uint32_t limb64_mldsa_norm(const limb64_mldsa_poly *a);

/* r += the low part of a pair, and r -= its high part, with no reduction. Both need |r| <= 2^20,
 * and return the new |r|. */
typedef uint32_t limb64_mldsa_add_low(limb64_mldsa_poly *r, const limb64_mldsa_poly *pair);
typedef uint32_t limb64_mldsa_sub_high(limb64_mldsa_poly *r, const limb64_mldsa_poly *pair);

/* Rounding. */

/* Power2Round(a + s2 mod q): t1 packed as in a public key, and t0 from -4095 to 4096. Needs
 * |a| <= MLDSA_INVERSE_OUT and |s2| <= 4. */
typedef void limb64_mldsa_power2round(unsigned char t1[MLDSA_T1_BYTES], int16_t t0[MLDSA_N],
                                      const limb64_mldsa_poly *a, const int8_t s2[MLDSA_N]);

/* Decompose(r mod q): w1 = the 32 * bits bytes of w1Encode for the high parts, and r = the low
 * parts, from -gamma2 to gamma2. Needs |r| < q. */
typedef void limb64_mldsa_decompose(unsigned char *w1, limb64_mldsa_poly *r, size_t bits);

/* With v = low[i] + shift[i], sets bit i % 8 of h[i / 8] if v > gamma2, or v < -gamma2, or if
 * v = -gamma2 and value i of w1 is not 0. It clears the other bits. w1 is as `decompose` packs it.
 * Needs |low| and |shift| <= 2^20. */
typedef void limb64_mldsa_hints(unsigned char h[MLDSA_N / 8], const limb64_mldsa_poly *low,
                                const limb64_mldsa_poly *shift, const unsigned char *w1,
                                size_t bits);

/* The kernels, for core/strategy/dispatch.h. */
#define LIMB64_MLDSA_KERNELS(X, prefix)                                                            \
    X(prefix, limb64_mldsa_uniform_var, uniform_var)                                               \
    X(prefix, limb64_mldsa_candidates, candidates)                                                 \
    X(prefix, limb64_mldsa_select_var, select_var)                                                 \
    X(prefix, limb64_mldsa_challenge, challenge)                                                   \
    X(prefix, limb64_mldsa_ntt, ntt)                                                               \
    X(prefix, limb64_mldsa_dot, dot)                                                               \
    X(prefix, limb64_mldsa_inverse_ntt, inverse_ntt)                                               \
    X(prefix, limb64_mldsa_sub_sparse_var, sub_sparse_var)                                         \
    X(prefix, limb64_mldsa_unpack, unpack)                                                         \
    X(prefix, limb64_mldsa_pack, pack)                                                             \
    X(prefix, limb64_mldsa_norm, norm)                                                             \
    X(prefix, limb64_mldsa_add_low, add_low)                                                       \
    X(prefix, limb64_mldsa_sub_high, sub_high)                                                     \
    X(prefix, limb64_mldsa_power2round, power2round)                                               \
    X(prefix, limb64_mldsa_decompose, decompose)                                                   \
    X(prefix, limb64_mldsa_hints, hints)

typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_MLDSA_KERNELS)
} limb64_mldsa_kernels;

LIMB64_DECLARE_KERNELS(LIMB64_MLDSA_KERNELS, mldsa)

/* By strategy, with NULL for those that are not built. */
extern const limb64_mldsa_kernels *const limb64_mldsa_strategies[LIMB64_STRATEGY_END];

/* A call takes mldsa_current() once. With a fixed strategy they are called directly. */
#if LIMB64_FIXED_STRATEGY_MLDSA == 0
#define mldsa_current() limb64_mldsa_strategies[limb64_choice_current(LIMB64_FIELD_MLDSA)]
#define MLDSA_KERNEL(k, name) (k)->name
#else
#define mldsa_current() NULL
enum { MLDSA_FIXED = LIMB64_FIXED_STRATEGY_MLDSA };
#define MLDSA_KERNEL(k, name) ((void)(k), LIMB64_FIXED_KERNEL(MLDSA_FIXED, mldsa, name))
#endif

#endif
