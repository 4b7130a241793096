/* Jubjub: the twisted Edwards curve -u^2 + v^2 = 1 + d u^2 v^2 over the scalar field of BLS12-381.
 * It has 8r points, for a prime r of 252 bits, and gives about 126 bits of security. It does not
 * resist a quantum computer. "The subgroup" is that of order r.
 *
 * Time and addresses reveal nothing of a scalar or point but the error. A result may be any of the
 * call's operands of its own type. Every call gives LIMB64_ERR_BAD_INPUT_DATA for a NULL pointer,
 * and changes nothing but `olen` if it fails. */
#ifndef LIMB64_JUBJUB_H
#define LIMB64_JUBJUB_H

#include <limb64/common.h>

#if LIMB64_WITH_JUBJUB

/* The bytes that _scalar_write, _point_write and _point_write_affine give. */
#define LIMB64_JUBJUB_SCALAR_SIZE 32
#define LIMB64_JUBJUB_POINT_SIZE 32
#define LIMB64_JUBJUB_POINT_AFFINE_SIZE 64

#ifdef __cplusplus
extern "C" {
#endif

/* These are plain values: they may be copied, need no _init, and work under every strategy. A point
 * or a table is valid only if a call of this library made it. */

/* An integer modulo r. */
typedef struct {
    uint64_t LIMB64_PRIVATE(words)[4];
} limb64_jubjub_scalar;

/* Any point of the curve. Only _point_read_on_curve brings in one from outside the subgroup. */
typedef struct {
    uint64_t LIMB64_PRIVATE(xyzt)[4][4];
} limb64_jubjub_point;

/* Multiples of one point, and as secret as that point. */
typedef struct {
    uint64_t LIMB64_PRIVATE(entries)[64 * 3][4];
} limb64_jubjub_point_table;

/* Short names, for this file alone. */
#define LIMB64_CALL LIMB64_API LIMB64_MUST_CHECK int
#define LIMB64_SCALAR limb64_jubjub_scalar
#define LIMB64_POINT limb64_jubjub_point

/* ---- Scalars ---- */

/* Reads SCALAR_SIZE big-endian bytes, as the other curves do; Zcash has them in the reverse order.
 * Errors: LIMB64_ERR_INVALID_LENGTH, and LIMB64_ERR_INVALID_ENCODING for a number of r or more. */
LIMB64_CALL limb64_jubjub_scalar_read(LIMB64_SCALAR *k, const unsigned char *buf, size_t len);

/* Writes that form. LIMB64_ERR_BUFFER_TOO_SMALL if it does not fit. */
LIMB64_CALL limb64_jubjub_scalar_write(const LIMB64_SCALAR *k, unsigned char *buf, size_t size,
                                       size_t *olen);

/* k = any number of big-endian bytes, modulo r. With none, `buf` may be NULL. It takes 48 random
 * bytes or more to make k uniform. */
LIMB64_CALL limb64_jubjub_scalar_reduce(LIMB64_SCALAR *k, const unsigned char *buf, size_t len);

/* k = value, modulo r. */
LIMB64_CALL limb64_jubjub_scalar_from_int(LIMB64_SCALAR *k, int64_t value);

/* k = 64 bytes from f_rng, reduced. It is never 0: that, like a failure of f_rng, gives
 * LIMB64_ERR_RANDOM_FAILED. */
LIMB64_CALL limb64_jubjub_scalar_random(LIMB64_SCALAR *k, limb64_f_rng_t *f_rng, void *p_rng);

/* r = a + b, a - b, -a and a b. */
LIMB64_CALL limb64_jubjub_scalar_add(LIMB64_SCALAR *r, const LIMB64_SCALAR *a,
                                     const LIMB64_SCALAR *b);
LIMB64_CALL limb64_jubjub_scalar_sub(LIMB64_SCALAR *r, const LIMB64_SCALAR *a,
                                     const LIMB64_SCALAR *b);
LIMB64_CALL limb64_jubjub_scalar_neg(LIMB64_SCALAR *r, const LIMB64_SCALAR *a);
LIMB64_CALL limb64_jubjub_scalar_mul(LIMB64_SCALAR *r, const LIMB64_SCALAR *a,
                                     const LIMB64_SCALAR *b);

/* r = 1 / a. LIMB64_ERR_BAD_INPUT_DATA if a is 0. */
LIMB64_CALL limb64_jubjub_scalar_inv(LIMB64_SCALAR *r, const LIMB64_SCALAR *a);

/* Returns 0 if a and b are equal, and 1 if they differ. */
LIMB64_CALL limb64_jubjub_scalar_cmp(const LIMB64_SCALAR *a, const LIMB64_SCALAR *b);

/* ---- Points ---- */

/* The generator of the subgroup that the crate zkcrypto/jubjub has, and the point (0, 1). */
LIMB64_CALL limb64_jubjub_point_generator(LIMB64_POINT *r);
LIMB64_CALL limb64_jubjub_point_identity(LIMB64_POINT *r);

/* r = p + q and p - q, for any points: equal, opposite or of small order. */
LIMB64_CALL limb64_jubjub_point_add(LIMB64_POINT *r, const LIMB64_POINT *p, const LIMB64_POINT *q);
LIMB64_CALL limb64_jubjub_point_sub(LIMB64_POINT *r, const LIMB64_POINT *p, const LIMB64_POINT *q);

/* r = p + p, -p, and [8]p, which is in the subgroup. */
LIMB64_CALL limb64_jubjub_point_double(LIMB64_POINT *r, const LIMB64_POINT *p);
LIMB64_CALL limb64_jubjub_point_neg(LIMB64_POINT *r, const LIMB64_POINT *p);
LIMB64_CALL limb64_jubjub_point_clear_cofactor(LIMB64_POINT *r, const LIMB64_POINT *p);

/* Returns 0 if p and q are the same point, and 1 if they differ. memcmp cannot tell: one point has
 * many forms in memory, and the form can reveal how it was computed. Publish only encodings. */
LIMB64_CALL limb64_jubjub_point_cmp(const LIMB64_POINT *p, const LIMB64_POINT *q);

/* Each returns 1 if p, [8]p or [r]p, in that order, is the identity, and 0 if it is not. */
LIMB64_CALL limb64_jubjub_point_is_identity(const LIMB64_POINT *p);
LIMB64_CALL limb64_jubjub_point_is_small_order(const LIMB64_POINT *p);
LIMB64_CALL limb64_jubjub_point_is_in_subgroup(const LIMB64_POINT *p);

/* ---- Encodings ---- */

/* Reads the encoding of ZIP 216: v in 32 little-endian bytes, with the low bit of u in bit 255. The
 * identity is accepted. Errors:
 *
 *   LIMB64_ERR_INVALID_LENGTH
 *   LIMB64_ERR_INVALID_ENCODING   v is not below the field's prime, or u is 0 and bit 255 is set
 *   LIMB64_ERR_NOT_ON_CURVE
 *   LIMB64_ERR_NOT_IN_SUBGROUP */
LIMB64_CALL limb64_jubjub_point_read(LIMB64_POINT *r, const unsigned char *buf, size_t len);

/* Likewise without the last check, for a protocol that deals with the cofactor itself. */
LIMB64_CALL limb64_jubjub_point_read_on_curve(LIMB64_POINT *r, const unsigned char *buf,
                                              size_t len);

/* Writes that form. LIMB64_ERR_BUFFER_TOO_SMALL if it does not fit. */
LIMB64_CALL limb64_jubjub_point_write(const LIMB64_POINT *p, unsigned char *buf, size_t size,
                                      size_t *olen);

/* As _read and _write, for u and then v in 32 little-endian bytes each: what a circuit takes. */
LIMB64_CALL limb64_jubjub_point_read_affine(LIMB64_POINT *r, const unsigned char *buf, size_t len);
LIMB64_CALL limb64_jubjub_point_write_affine(const LIMB64_POINT *p, unsigned char *buf, size_t size,
                                             size_t *olen);

/* ---- Multiplication ----
 *
 * For a point outside the subgroup, k stands for its value from 0 to r - 1.
 *
 * `f_rng` may be NULL. If given, it switches on the countermeasures against power analysis: random
 * projective coordinates, and a random split of k modulo 8r. The point that results is the same. If
 * f_rng fails, so does the call, with LIMB64_ERR_RANDOM_FAILED. */

/* r = [k]p. */
LIMB64_CALL limb64_jubjub_point_mul(LIMB64_POINT *r, const LIMB64_POINT *p, const LIMB64_SCALAR *k,
                                    limb64_f_rng_t *f_rng, void *p_rng);

/* r = [k] times the generator, faster than by _mul. Its table is linked only if used. */
LIMB64_CALL limb64_jubjub_point_mul_generator(LIMB64_POINT *r, const LIMB64_SCALAR *k,
                                              limb64_f_rng_t *f_rng, void *p_rng);

/* Fills a table for p, with which _mul_table is as fast as _mul_generator. */
LIMB64_CALL limb64_jubjub_point_table_setup(limb64_jubjub_point_table *table,
                                            const LIMB64_POINT *p);

/* r = [k] times the table's point. */
LIMB64_CALL limb64_jubjub_point_mul_table(LIMB64_POINT *r, const limb64_jubjub_point_table *table,
                                          const LIMB64_SCALAR *k, limb64_f_rng_t *f_rng,
                                          void *p_rng);

/* Checks scalars and points against a known answer. Returns 0 or LIMB64_ERR_SELF_TEST_FAILED. */
LIMB64_CALL limb64_jubjub_self_test(void);

#undef LIMB64_CALL
#undef LIMB64_SCALAR
#undef LIMB64_POINT

#ifdef __cplusplus
}
#endif

#endif
#endif
