/* The Kummer lines and X25519 as data, for tests and tools that walk all of them. Numbers are as in
 * kummer/field/kernels.h. */
#ifndef LIMB64_KUMMER_LINES_CURVE_H
#define LIMB64_KUMMER_LINES_CURVE_H

#include "core/modular/order.h"
#include "core/strategy/choice.h"
#include "kummer/field/kernels.h"

#define LIMB64_KUMMER_MAX_WORDS 5
#define LIMB64_COMB_MAX_COLUMNS 64

typedef struct {
    unsigned bits, words;
    unsigned rows, passes; /* of the table; 0 without one */
    const uint64_t *p, *table;
    const limb64_order *order;
    const limb64_kummer_kernels *const *kernels; /* by strategy; NULL for one that is not built */

    /* r = 64 bytes mod l; and r = a - b * c mod l, for operands below l. */
    void (*scalar_from_hash)(uint64_t *r, const unsigned char *hash);
    void (*scalar_sub_product)(uint64_t *r, const uint64_t *a, const uint64_t *b,
                               const uint64_t *c);

    /* r = r mod p, for any r. */
    void (*reduce)(uint64_t *r);

    /* Writes the `start` of a ladder on u. `mask` is NULL, or 32 bytes for random coordinates. */
    void (*ladder_start)(const limb64_kummer_kernels *k, uint64_t *start, const uint64_t *u,
                         const unsigned char *mask);

    /* xz = [scalar]G, for a scalar below l, with such a mask. As for a ladder, X25519 needs room
     * for two points. */
    void (*multiply_base)(const limb64_kummer_kernels *k, uint64_t *xz, const uint64_t *scalar,
                          const unsigned char *mask);

    /* Writes x / z, or 0 if z is 0, in (bits + 7) / 8 bytes. Both are below p. */
    void (*encode)(const limb64_kummer_kernels *k, unsigned char *out, const uint64_t *xz);

    /* On a line: is (u : 1) a sum or difference of the two points? All numbers are below p. */
    bool (*related_var)(const limb64_kummer_kernels *k, const uint64_t *xz1, const uint64_t *xz2,
                        const uint64_t *u);
} limb64_kummer_curve;

/* NULL if the field is not built, or is not one of kummer/. */
const limb64_kummer_curve *limb64_kummer_curve_get(limb64_field_id id);

#endif
