/* G1 and G2 in a strategy's working form. Define FIELD and FIELD_LABEL as for
 * core/field/fp_tower.h, then include it once. One copy of the code serves both groups: a `group`
 * says which.
 *
 * Everything runs in constant time unless its name ends in _var. A result may be an operand, unless
 * its contract says otherwise. The caller wipes the stack. */
#ifndef LIMB64_PAIRING_GROUPS_GROUPS_H
#define LIMB64_PAIRING_GROUPS_GROUPS_H

#include "core/field/fp_tower.h"
#include "pairing/groups/scalar.h"

/* A group is named by the degree of its coordinates over Fp. */
enum { G1 = 1, G2 = 2 };

/* A coordinate: an Fp value in G1 and an element of Fp2 in G2. */
typedef union {
    struct {
        FP_MAGNITUDE_MEMBER
        _Alignas(16) uint64_t w[FP2_WORDS];
    };
    fp fp;
    fp2 fp2;
} coord;

/* (X : Y : Z) with Y^2 Z = X^3 + b Z^3, each of magnitude at most 2. Infinity has Z = 0 and Y !=
 * 0. */
typedef struct {
    coord x, y, z;
} point;

/* One group under one strategy. */
typedef struct {
    fp_strategy k;
    size_t degree;
    size_t words; /* of a coordinate, in use */
    limb64_fp_binary *add, *sub, *mul;
    limb64_fp_unary *sqr, *mul_3b;
} group;

#define group_init FIELD_SYMBOL(group_init)
void group_init(group *g, fp_strategy k, size_t degree);

/* ---- Coordinates. Magnitudes are those of core/field/fp_tower_kernels.h. ---- */

#define COORD_KIND(g) ((g)->degree == 1 ? FP_VALUE : FP_ELEMENT)

/* The kernel is fp_name or fp2_name, and the contract of the second is the `family`'s. */
#if LIMB64_CHECK_BOUNDS
#define COORD_CALL(g, family, name, ...)                                                           \
    ((g)->degree == 1 ? LIMB64_CHECKED(tower, fp_##name, (g)->k,                                   \
                                       (g)->name(FP_WORDS_OF(__VA_ARGS__)), __VA_ARGS__)           \
                      : LIMB64_CHECKED(family, fp2_##name, (g)->k,                                 \
                                       (g)->name(FP_WORDS_OF(__VA_ARGS__)), __VA_ARGS__))
#else
#define COORD_CALL(g, family, name, ...) (g)->name(FP_WORDS_OF(__VA_ARGS__))
#endif

#define coord_add(g, r, a, b) COORD_CALL(g, montgomery, add, r, a, b)
#define coord_sub(g, r, a, b) COORD_CALL(g, montgomery, sub, r, a, b)
#define coord_mul(g, r, a, b) COORD_CALL(g, montgomery, mul, r, a, b)
#define coord_sqr(g, r, a) COORD_CALL(g, montgomery, sqr, r, a)
#define coord_mul_3b(g, r, a) COORD_CALL(g, tower, mul_3b, r, a)

/* r += c and r *= c, for the words of a constant of magnitude 1. */
#define coord_add_constant(g, r, c)                                                                \
    FP_GIVES((g)->k, COORD_KIND(g), r, FP_TERM((g)->k, COORD_KIND(g), r) + 1,                      \
             (g)->add((r)->w, (r)->w, c))
#define coord_mul_constant(g, r, c)                                                                \
    FP_GIVES((g)->k, COORD_KIND(g), r, (fp_check((g)->k, COORD_KIND(g), r, FP_MAX_FACTOR), 1),     \
             (g)->mul((r)->w, (r)->w, c))

#define coord_mul_pair FIELD_SYMBOL(coord_mul_pair)
#define coord_dot FIELD_SYMBOL(coord_dot)
#define coord_one FIELD_SYMBOL(coord_one)
#define coord_neg FIELD_SYMBOL(coord_neg)
#define coord_neg_if FIELD_SYMBOL(coord_neg_if)
#define coord_copy_if FIELD_SYMBOL(coord_copy_if)
#define coord_zero_mask FIELD_SYMBOL(coord_zero_mask)
#define coord_equal_mask FIELD_SYMBOL(coord_equal_mask)
#define coord_import FIELD_SYMBOL(coord_import)
#define coord_export FIELD_SYMBOL(coord_export)
#define coord_load FIELD_SYMBOL(coord_load)
#define coord_store FIELD_SYMBOL(coord_store)
#define coord_inv FIELD_SYMBOL(coord_inv)
#define coord_sgn0 FIELD_SYMBOL(coord_sgn0)
#define coord_sqrt FIELD_SYMBOL(coord_sqrt)
#define fp_pow_quarter FIELD_SYMBOL(fp_pow_quarter)

/* r = a b and s = c d [1]; r is not s, c or d. */
void coord_mul_pair(const group *g, coord *r, const coord *a, const coord *b, coord *s,
                    const coord *c, const coord *d);
/* r = a b + c d [2]. In G2, ma mb + mc md is at most 16. */
void coord_dot(const group *g, coord *r, const coord *a, const coord *b, const coord *c,
               const coord *d);
void coord_one(const group *g, coord *r);
/* These keep the magnitude. A mask is all ones for yes, and 0 for no. */
void coord_neg(const group *g, coord *r, const coord *a);
void coord_neg_if(const group *g, coord *r, uint64_t mask);
void coord_copy_if(const group *g, coord *r, const coord *a, uint64_t mask);
/* From any magnitude. */
uint64_t coord_zero_mask(const group *g, const coord *a);
uint64_t coord_equal_mask(const group *g, const coord *a, const coord *b);
/* From and to degree * FP_LIMBS words, real part first: in the stored form, and as plain integers
 * below p. They read a magnitude of at most 4, and make magnitude 1. */
void coord_import(const group *g, coord *r, const uint64_t *a);
void coord_export(const group *g, uint64_t *r, const coord *a);
void coord_load(const group *g, coord *r, const uint64_t *a);
void coord_store(const group *g, uint64_t *r, const coord *a);
/* r = 1 / a [1], or 0 for 0, from a magnitude of at most 3. */
void coord_inv(const group *g, coord *r, const coord *a);
/* RFC 9380's sign, 0 or 1, from a magnitude of at most 4. */
uint64_t coord_sgn0(const group *g, const coord *a);
/* r = a square root of a [1], from a magnitude of at most 4. Returns all ones if there is one. In
 * G1 a non-square gives a root of -a. */
uint64_t coord_sqrt(const group *g, coord *r, const coord *a);
/* r[i] = a[i]^((p - 3) / 4) [1] for i < count, which is 1 or 2, from a magnitude of at most 4. That
 * is 1 / sqrt(a[i]) for a square, and 1 / sqrt(-a[i]) otherwise. */
void fp_pow_quarter(fp_strategy k, fp *r, const fp *a, size_t count);

/* ---- Points anywhere on the curve (G1) or the twist (G2). Both have odd order, so the formulas
 * have no exceptions. ---- */

#define point_infinity FIELD_SYMBOL(point_infinity)
#define point_generator FIELD_SYMBOL(point_generator)
#define point_import FIELD_SYMBOL(point_import)
#define point_export FIELD_SYMBOL(point_export)
#define point_add FIELD_SYMBOL(point_add)
#define point_sub FIELD_SYMBOL(point_sub)
#define point_double FIELD_SYMBOL(point_double)
#define point_endomorphism FIELD_SYMBOL(point_endomorphism)
#define point_mul_word_var FIELD_SYMBOL(point_mul_word_var)
#define point_mul_z FIELD_SYMBOL(point_mul_z)
#define point_clear_cofactor FIELD_SYMBOL(point_clear_cofactor)
#define point_randomize FIELD_SYMBOL(point_randomize)
#define point_normalize FIELD_SYMBOL(point_normalize)
#define point_equal_mask FIELD_SYMBOL(point_equal_mask)
#define point_in_group_mask FIELD_SYMBOL(point_in_group_mask)
#define point_infinity_mask(g, p) coord_zero_mask(g, &(p)->z)
#define point_neg(g, p) coord_neg(g, &(p)->y, &(p)->y) /* in place */

void point_infinity(const group *g, point *r);
void point_generator(const group *g, point *r);
/* From and to the 3 * degree * FP_LIMBS words of a public point. */
void point_import(const group *g, point *r, const uint64_t *xyz);
void point_export(const group *g, uint64_t *xyz, const point *p);
void point_add(const group *g, point *r, const point *p, const point *q);
void point_sub(const group *g, point *r, const point *p, const point *q);
void point_double(const group *g, point *r, const point *p);
/* phi(x, y) = (beta x, y) in G1, and psi in G2. */
void point_endomorphism(const group *g, point *r, const point *p);
/* r = [n]p. The time depends on n alone. */
void point_mul_word_var(const group *g, point *r, const point *p, uint64_t n);
/* r = [z]p, for the curve's parameter z with its sign. */
void point_mul_z(const group *g, point *r, const point *p);
/* Maps into the group, as RFC 9380 does. BLS12-381 only. */
void point_clear_cofactor(const group *g, point *r, const point *p);
/* Multiplies all three coordinates by the masks' factor. */
void point_randomize(const group *g, point *p, const limb64_scalar_masks *masks);
/* r = (x : y : 1), or (0 : 1 : 0) for infinity, all of magnitude 1. */
void point_normalize(const group *g, point *r, const point *p);
uint64_t point_equal_mask(const group *g, const point *p, const point *q);
uint64_t point_in_group_mask(const group *g, const point *p);

/* ---- Points of the group of order r. ---- */

#define point_mul_masked FIELD_SYMBOL(point_mul_masked)
#define point_mul_table_masked FIELD_SYMBOL(point_mul_table_masked)
#define point_mul_generator_masked FIELD_SYMBOL(point_mul_generator_masked)
#define point_read FIELD_SYMBOL(point_read)
#define point_read_on_curve FIELD_SYMBOL(point_read_on_curve)
#define point_write FIELD_SYMBOL(point_write)

/* Unless f_rng is NULL, the calls that end in _masked split the scalar and use random coordinates.
 * They return 0, or LIMB64_ERR_RANDOM_FAILED with no result. */

/* r = [k]p, for a scalar k. */
int point_mul_masked(const group *g, point *r, const point *p, const uint64_t *k,
                     limb64_f_rng_t *f_rng, void *p_rng);
#define point_mul(g, r, p, k) ((void)point_mul_masked(g, r, p, k, NULL, NULL))

/* r = [k]p, from a table of p, such as those of the generators. */
int point_mul_table_masked(const group *g, point *r, const uint64_t *table, const uint64_t *k,
                           limb64_f_rng_t *f_rng, void *p_rng);
#define G1_GENERATOR_TABLE FIELD_SYMBOL(g1_generator_table)
#define G2_GENERATOR_TABLE FIELD_SYMBOL(g2_generator_table)
extern const uint64_t G1_GENERATOR_TABLE[], G2_GENERATOR_TABLE[];

/* r = [k] times the generator, for code that holds both groups. It links G1's table alone: G2's is
 * twice as large, and saves less of the time. */
int point_mul_generator_masked(const group *g, point *r, const uint64_t *k, limb64_f_rng_t *f_rng,
                               void *p_rng);

/* Decodes either form into a normalised point, which may be infinity. Returns 0,
 * LIMB64_ERR_INVALID_LENGTH, _INVALID_ENCODING, _NOT_ON_CURVE or _NOT_IN_SUBGROUP. The time shows
 * only which check failed, if any. point_read_on_curve leaves out the last check. */
int point_read(const group *g, point *r, const unsigned char *in, size_t len);
int point_read_on_curve(const group *g, point *r, const unsigned char *in, size_t len);

/* Writes degree * FP_BYTES bytes if `compressed`, which only BLS12-381 can be, or twice as many. */
void point_write(const group *g, unsigned char *out, const point *p, bool compressed);

#endif
