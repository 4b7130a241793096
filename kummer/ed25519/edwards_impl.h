/* Points of Ed25519's curve, -x^2 + y^2 = 1 + d x^2 y^2, on X25519's field and kernels. Part of
 * kummer/x25519/x25519.c. Every number is below p.
 *
 * A *point* is (X : Y : Z), in the order in which the comb leaves them. A *base* is a point that a
 * ladder can multiply: it does not have small order, and is held as x, y and its image
 * u = (1 + y) / (1 - y) on Curve25519.
 *
 * As -1 is a square and d is not, no formula here has an exceptional point. */

enum { POINT_Y = 0, POINT_Z = WORDS, POINT_X = 2 * WORDS };
enum { BASE_X = 0, BASE_Y = WORDS, BASE_U = 2 * WORDS };
enum { EDWARDS_WORDS = 3 * WORDS, SIGN_BIT = 63 /* of an encoding's last word */ };

#define EACH_STRATEGY(NAME, name)                                                                  \
    [LIMB64_STRATEGY_##NAME] = &(const limb64_ed25519_kernels){                                    \
        LIMB64_KERNELS_OF(LIMB64_ED25519_KERNELS, FIELD_LABEL, name)},
const limb64_ed25519_kernels *const limb64_ed25519_kernels_of[LIMB64_STRATEGY_END] = {
#include "core/strategy/each/strategy.inc"
};

#if FIELD_FIXED
#define ed25519_current() NULL
#else
#define ed25519_current() limb64_ed25519_kernels_of[limb64_choice_current(LIMB64_FIELD_X25519)]
#endif

static const uint64_t fe_zero[WORDS] = {0};

static inline bool fe_equal_var(const uint64_t *a, const uint64_t *b)
{
    return limb64_memcmp(a, b, WORDS * sizeof *a) == 0;
}

/* ---- Roots and inverses ---------------------------------------------------------------------- */

/* r = a^(2^times) b, where r may be a or b. */
static void fe_sqr_times_mul(strategy k, uint64_t *r, const uint64_t *a, size_t times,
                             const uint64_t *b)
{
    uint64_t power[WORDS];

    LIMB64_ASSERT(times > 0);
    CALL(ed25519_current(), sqr_times, power, a, times);
    fe_reduce(power);
    fe_mul(k, r, power, b);
}

/* r = a^((p - 5) / 8), where r is not a. In binary that exponent is 250 ones, a 0 and a 1. The run
 * of ones grows by the bits of 250. */
static void fe_power_p58(strategy k, uint64_t *r, const uint64_t *a)
{
    enum { ONES = BITS - 5 };

    limb64_memcpy(r, a, WORDS * sizeof *r);
    for (unsigned shift = 7; shift > 0; shift--) {
        fe_sqr_times_mul(k, r, r, ONES >> shift, r);
        if (ONES >> (shift - 1) & 1)
            fe_sqr_times_mul(k, r, r, 1, a);
    }
    fe_sqr_times_mul(k, r, r, 2, a);
}

/* r = 1 / sqrt(a), of either sign, for a nonzero a that is not r. Fails if a is no square.
 *
 * For t = a^((p - 5) / 8), a t^2 is a fourth root of 1, and is 1 or -1 exactly if a is a square. */
static bool fe_inverse_root_var(strategy k, uint64_t *r, const uint64_t *a)
{
    uint64_t unit[WORDS];

    fe_power_p58(k, r, a);
    fe_sqr_times_mul(k, unit, r, 1, a);
    if (fe_equal_var(unit, fe_one))
        return true;
    fe_mul(k, r, r, root_of_minus_one);
    fe_add(unit, unit, fe_one);
    return fe_equal_var(unit, fe_zero);
}

/* r = 1 / a, or 0 for 0, where r is not a. A lone verifier takes a^(p - 2), which is slower than
 * divsteps but 2 KB smaller. */
static void fe_invert(strategy k, uint64_t *r, const uint64_t *a)
{
    if (LIMB64_VERIFY_ONLY) {
        fe_power_p58(k, r, a);
        fe_sqr_times_mul(k, r, r, 2, a);
        fe_sqr_times_mul(k, r, r, 1, a);
    } else {
        limb64_fp_inverse(r, a, prime, BITS);
    }
}

/* ---- Multiples and sums ---------------------------------------------------------------------- */

/* r = [n]base, for n below 2^BITS, in constant time.
 *
 * The ladder gives the u of Q = [n]base and of Q + base, and y = (u - 1) / (u + 1). Call those y2
 * and y3. As Okeya and Sakurai do on a Montgomery curve, solve the addition law for the x of Q:
 *
 *     y3 = (y y2 + x x2) / (1 - d x x2 y y2)       x2 = (y3 - y y2) / (x (1 + d y y2 y3))
 *
 * x is not 0. If the other factor were, then y3 = y y2, and -d would be a square. */
static void edwards_multiply(strategy k, uint64_t *r, const uint64_t *n, const uint64_t *base,
                             const unsigned char *mask)
{
    uint64_t xz[LADDER_WORDS];
    uint64_t y2[WORDS], z2[WORDS], y3[WORDS], z3[WORDS];
    uint64_t above[WORDS], below[WORDS], t[WORDS];
    uint64_t *next = xz + POINT_WORDS;

    multiply(k, xz, n, base + BASE_U, mask);
    fe_reduce(next);
    fe_reduce(next + WORDS);
    fe_sub(y2, xz, xz + WORDS);
    fe_add(z2, xz, xz + WORDS);
    fe_sub(y3, next, next + WORDS);
    fe_add(z3, next, next + WORDS);

    fe_mul(k, below, base + BASE_Y, y2);
    fe_mul(k, above, y3, z2);
    fe_mul(k, t, below, z3);
    fe_sub(above, above, t);
    fe_mul(k, below, below, y3);
    fe_mul(k, t, z2, z3);
    fe_mul(k, below, below, edwards_d);
    fe_add(below, below, t);
    fe_mul(k, below, below, base + BASE_X); /* x2 = above / below */

    fe_mul(k, r + POINT_X, above, z2);
    fe_mul(k, r + POINT_Y, y2, below);
    fe_mul(k, r + POINT_Z, z2, below);
}

#if COMB_ROWS > 0

/* r = [n]B, for n below l, in constant time. The comb gives the negative for an even n. */
static void edwards_multiply_base(strategy k, uint64_t *r, const uint64_t *n,
                                  const unsigned char *mask)
{
    uint64_t negative[WORDS];
    const uint64_t is_even = limb64_mask(~n[0] & 1);

    comb(k, r, n, mask);
    fe_reduce(r + POINT_X);
    fe_sub(negative, fe_zero, r + POINT_X);
    for (size_t i = 0; i < WORDS; i++)
        r[POINT_X + i] ^= is_even & (r[POINT_X + i] ^ negative[i]);
}

#else

static void edwards_multiply_base(strategy k, uint64_t *r, const uint64_t *n,
                                  const unsigned char *mask)
{
    edwards_multiply(k, r, n, edwards_base, mask);
}

#endif

/* r -= q. With z = Z1 Z2 and e = d X1 X2 Y1 Y2, the difference has
 *
 *     x = z (X1 Y2 - Y1 X2) / (z^2 - e)            y = z (Y1 Y2 - X1 X2) / (z^2 + e) */
static void edwards_subtract(strategy k, uint64_t *r, const uint64_t *q)
{
    uint64_t x[WORDS], y[WORDS], z[WORDS], e[WORDS], t[WORDS];

    fe_mul(k, z, r + POINT_Z, q + POINT_Z);
    fe_mul(k, x, r + POINT_X, q + POINT_Y);
    fe_mul(k, t, r + POINT_Y, q + POINT_X);
    fe_mul(k, e, x, t);
    fe_sub(x, x, t);
    fe_mul(k, y, r + POINT_Y, q + POINT_Y);
    fe_mul(k, t, r + POINT_X, q + POINT_X);
    fe_sub(y, y, t);
    fe_mul(k, e, e, edwards_d);
    fe_mul(k, x, x, z);
    fe_mul(k, y, y, z);

    fe_mul(k, z, z, z);
    fe_sub(t, z, e);
    fe_add(z, z, e);
    fe_mul(k, r + POINT_X, x, z);
    fe_mul(k, r + POINT_Y, y, t);
    fe_mul(k, r + POINT_Z, z, t);
}

/* ---- Encodings ------------------------------------------------------------------------------- */

/* Writes y, with the lowest bit of x above it, and leaves x and y in the point. Constant time. */
static void edwards_encode(strategy k, unsigned char out[BYTES], uint64_t *point)
{
    uint64_t t[WORDS];

    fe_invert(k, t, point + POINT_Z);
    fe_mul(k, point + POINT_X, point + POINT_X, t);
    fe_mul(k, point + POINT_Y, point + POINT_Y, t);
    write_words(out, BYTES, point + POINT_Y);
    out[BYTES - 1] |= (unsigned char)(point[POINT_X] << SIGN_BIT % 8);
}

/* Reads the y of an encoding. Is it below p? */
static bool read_y_var(uint64_t *y, const unsigned char in[BYTES])
{
    uint64_t difference[WORDS];

    read_words(y, WORDS, in, BYTES);
    y[WORDS - 1] &= ~(UINT64_C(1) << SIGN_BIT);
    return limbs_sub(difference, y, prime, WORDS) == 1;
}

/* Do the points with this y have an order that divides 8? Those with x = 0 are among them, so this
 * also finds every encoding that has a sign where x has none. */
static bool has_small_order_var(const uint64_t *y)
{
    for (size_t i = 0; i < sizeof small_order_y / sizeof *small_order_y; i++)
        if (y[0] == small_order_y[i][0] && fe_equal_var(y, small_order_y[i]))
            return true;
    return false;
}

/* Decodes a base, and returns 0 or the error of limb64_eddsa_read_public_key.
 *
 * x^2 = n / m, where n = y^2 - 1 and m = d y^2 + 1. One power gives t = 1 / sqrt(n m), and with it
 * both x = n t and u = -(1 + y)^2 / n = -m (t (1 + y))^2. */
static int edwards_decode_var(strategy k, uint64_t *base, const unsigned char in[BYTES])
{
    uint64_t *x = base + BASE_X, *y = base + BASE_Y, *u = base + BASE_U;
    uint64_t n[WORDS], m[WORDS], t[WORDS];

    if (!read_y_var(y, in))
        return LIMB64_ERR_INVALID_ENCODING;
    if (has_small_order_var(y))
        return LIMB64_ERR_INVALID_KEY;
    fe_mul(k, n, y, y);
    fe_mul(k, m, n, edwards_d);
    fe_sub(n, n, fe_one);
    fe_add(m, m, fe_one);
    fe_mul(k, x, n, m);
    if (!fe_inverse_root_var(k, t, x))
        return LIMB64_ERR_NOT_ON_CURVE;

    fe_mul(k, x, n, t);
    if (x[0] % 2 != in[BYTES - 1] >> SIGN_BIT % 8)
        fe_sub(x, fe_zero, x);
    fe_add(u, y, fe_one);
    fe_mul(k, u, u, t);
    fe_sqr_times_mul(k, u, u, 1, m);
    fe_sub(u, fe_zero, u);
    return 0;
}
