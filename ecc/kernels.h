/* The interface between P-256 or P-384 and a strategy. Assembly includes it too.
 *
 * The curve is y^2 = x^3 - 3x + b modulo p, a prime of 64 WORDS bits. ecc/declare.ini gives each
 * field its LIMB64_<FIELD>_WORDS and _POINT_WORDS. No kernel needs b.
 *
 * An element is in WORDS words, least significant first, with R = 2^(64 WORDS) under every
 * strategy. A point has POINT_WORDS words, and need not use them all. The C copies a point, but
 * never looks into it. Whatever point a kernel writes, every kernel of that strategy must take.
 *
 * Every kernel runs in constant time, but for a `count`, and lies in a section of its own so that
 * the linker can drop it. Points and entries are 16-byte aligned, and elements 8-byte aligned. A
 * result overlaps no operand, except where the contracts below say so. */
#ifndef LIMB64_ECC_KERNELS_H
#define LIMB64_ECC_KERNELS_H

#include "core/strategy/build.h"

/* No kernel needs more stack than this. */
#define LIMB64_ECC_KERNEL_STACK 896

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

#include "core/strategy/dispatch.h"

/* The contracts. scripts/generate writes this comment from contracts.ini.
 *
 * Kinds of value:
 *   element  x R mod p, which is below p
 *   entry    an affine point: the element x, then the element y, which is not 0
 *   counter  a public count of at least 1
 *   point    (X : Y : Z), which stands for (X / Z^2, Y / Z^3), in the strategy's own form
 *
 * Kernels, with their arguments in order:
 *   mul           r = a b. r may be a or b.
 *                 r: element; a: element; b: element
 *   sqr           r = a^(2^count), for a public count of at least 1. r may be a.
 *                 r: element; a: element; count
 *   load          r = the point of the three elements X, Y and Z.
 *                 r: point; xyz: several(3, element)
 *   store         xyz = the three elements X, Y and Z of the point a.
 *                 xyz: several(3, element); a: point
 *   double_point  a = [2^count] a, for a public count of at least 1.
 *                 a: point; count
 *   add_point     a = a + addend if `negative` is 0, and a - addend if it is 1.
 *                 a: point; addend: point; negative
 *   add_entry     the same for an entry.
 *                 a: point; addend: entry; negative
 *   select_point  r = table[index], for a secret index below `count`, which is 16 or 32.
 *                 r: record(size=point.size); table: record(size=count * point.size); count;
 *                 index
 *   select_entry  r = table[index], for a secret index below `count`, which is 16 or 32.
 *                 r: record(size=entry.size); table: record(size=count * entry.size); count;
 *                 index */

typedef void limb64_ecc_mul(uint64_t *r, const uint64_t *a, const uint64_t *b);
typedef void limb64_ecc_sqr(uint64_t *r, const uint64_t *a, size_t count);
typedef void limb64_ecc_load(uint64_t *point, const uint64_t *xyz);
typedef void limb64_ecc_store(uint64_t *xyz, const uint64_t *point);

/* Here and below the result may have any Jacobian coordinates. No point of these curves has order
 * 2, so there is no exception. If Z is 0 it stays 0. */
typedef void limb64_ecc_double_point(uint64_t *point, size_t count);

/* The bit `negative` is secret.
 *
 * The exceptions are not handled, and need no test. If the two have the same affine x, or either
 * has Z = 0, the result must have Z = 0, and its X and Y may be anything. The usual formulas do
 * that. The C excludes these cases, or finds them by that Z. */
typedef void limb64_ecc_add(uint64_t *point, const uint64_t *addend, uint64_t negative);

/* The table of select_point has points, and that of select_entry entries. */
typedef void limb64_ecc_select(uint64_t *r, const uint64_t *table, size_t count, uint64_t index);

/* The kernels, for core/strategy/dispatch.h. */
#define LIMB64_ECC_KERNELS(X, prefix)                                                              \
    X(prefix, limb64_ecc_mul, mul)                                                                 \
    X(prefix, limb64_ecc_sqr, sqr)                                                                 \
    X(prefix, limb64_ecc_load, load)                                                               \
    X(prefix, limb64_ecc_store, store)                                                             \
    X(prefix, limb64_ecc_double_point, double_point)                                               \
    X(prefix, limb64_ecc_add, add_point)                                                           \
    X(prefix, limb64_ecc_add, add_entry)                                                           \
    X(prefix, limb64_ecc_select, select_point)                                                     \
    X(prefix, limb64_ecc_select, select_entry)

/* One strategy for one curve. */
typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_ECC_KERNELS)
} limb64_ecc_kernels;

#endif

#endif
