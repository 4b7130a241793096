/* The interface between the Kummer lines or X25519 and a strategy. Assembly includes it too.
 *
 * A field is p = 2^BITS - DELTA. Every number is a plain integer of WORDS words, least significant
 * first. Between its operands and its results, a kernel keeps values in whatever form suits it.
 *
 * Every kernel runs in constant time, and lies in a section of its own so that the linker can drop
 * it. Words are 8-byte aligned, and a table 16-byte aligned. A result overlaps no operand, except
 * where the contracts below say so. */
#ifndef LIMB64_KUMMER_FIELD_KERNELS_H
#define LIMB64_KUMMER_FIELD_KERNELS_H

#include "core/strategy/build.h"

/* The declarations in kummer/lines and kummer/x25519 give each field LIMB64_<FIELD>_BITS, _DELTA
 * and _WORDS, and X25519 its _A24. A line's identity is (_A2 : _B2). The paper's capital constants
 * are A2 + B2 and A2 - B2. */

/* A row of a table has this many entries. A digit is an entry's index, plus the sign bit or not. */
#define LIMB64_COMB_ENTRIES 16
#define LIMB64_COMB_SIGN_BIT 7

/* No kernel needs more stack than this. */
#define LIMB64_KUMMER_KERNEL_STACK 2048

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

#include "core/strategy/dispatch.h"

/* The contracts. scripts/generate writes this comment from contracts.ini.
 *
 * Kinds of value:
 *   operand  below 2^BITS, but it need not be below p
 *   result   any representative below 2^(BITS + 1)
 *   entry    y + x, y - x and 2dxy of a point, each below p
 *   counter  a public count of at least 1
 *
 * Kernels, with their arguments in order:
 *   mul         r = a * b. r may be a or b.
 *               r: result; a: operand; b: operand
 *   sqr         r = a * a. r may be a.
 *               r: result; a: operand
 *   sqr_times   r = a^(2^times), for a public count of at least 1.
 *               r: result; a: operand; times
 *   ladder      xz = [scalar](u : 1), in BITS steps.
 *               xz: several(1 if IS_LINE else 2, several(2, result)); scalar; u: operand;
 *               start: several(4, operand)
 *   fixed_base  yzx = the sum of a comb.
 *               yzx: several(2, result, spare=result.size) if IS_LINE else several(3, result);
 *               digits; table: several(ENTRIES, entry); rows; passes; factor: operand
 *
 * Numbers:
 *   ENTRIES  16 */

typedef void limb64_kummer_mul(uint64_t *r, const uint64_t *a, const uint64_t *b);
typedef void limb64_kummer_sqr(uint64_t *r, const uint64_t *a);

/* xz = x then z, where (x : z) = [scalar](u : 1), in BITS steps. The two may have any common factor
 * but 0. On a line u is not 0 mod p. For X25519 it may be, the caller clamps, and z is 0 wherever
 * RFC 7748 gives 0. X25519's kernel also writes [scalar + 1](u : 1) after that, for Ed25519.
 *
 * `start` is four numbers: x + z and x - z of the identity, then of (u : 1). Each of the two points
 * may be scaled by any factor but 0, which is how a ladder gets random coordinates. */
typedef void limb64_kummer_ladder(uint64_t *xz, const uint64_t *scalar, const uint64_t *u,
                                  const uint64_t *start);

/* A comb on the twisted Edwards curve -x^2 + y^2 = 1 + d x^2 y^2:
 *
 *     P = (0 : factor : factor), for a factor that is not 0 mod p
 *     for each of `passes` passes:
 *         P = 2P, except in the first pass
 *         for each of `rows` rows of the table, in order:
 *             take the next digit; Q = the row's entry of that index; P += Q, or with the sign -Q
 *     yzx = Y, Z and then X, where P = (X : Y : Z). A line's kernel need not write X
 *
 * The negative of an entry has its first two numbers exchanged and the third negated. The kernel
 * never needs d. All points have odd order, so the unified addition has no exception. The digits
 * are secret. `rows` and `passes` are at least 1. */
typedef void limb64_kummer_fixed_base(uint64_t *yzx, const uint8_t *digits, const uint64_t *table,
                                      size_t rows, size_t passes, const uint64_t *factor);

/* The kernels, for core/strategy/dispatch.h. KL25519 and X25519 differ in the ladder alone, so
 * their other kernels may be one code under two names. */
#define LIMB64_KUMMER_KERNELS(X, prefix)                                                           \
    X(prefix, limb64_kummer_mul, mul)                                                              \
    X(prefix, limb64_kummer_sqr, sqr)                                                              \
    X(prefix, limb64_kummer_ladder, ladder)                                                        \
    X(prefix, limb64_kummer_fixed_base, fixed_base)

/* One strategy for one field. */
typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_KUMMER_KERNELS)
} limb64_kummer_kernels;

typedef void limb64_kummer_sqr_times(uint64_t *r, const uint64_t *a, size_t times);

/* What Ed25519 adds to X25519's kernels, for its square root. Key agreement does not link it. */
#define LIMB64_ED25519_KERNELS(X, prefix) X(prefix, limb64_kummer_sqr_times, sqr_times)

typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_ED25519_KERNELS)
} limb64_ed25519_kernels;

#endif

#endif
