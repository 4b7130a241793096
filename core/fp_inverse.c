/* Inversion by divsteps (Bernstein and Yang, "Fast constant-time gcd computation and modular
 * inversion"), 30 at a time. It needs 32-bit multiplications only, whose time does not depend on
 * the operands even on a Cortex-A53. */
#include "core/fp.h"
#include "core/fp_gcd.h"
#include "core/limbs.h"

/* A number is n digits of 30 bits. The last is signed, and the others lie in [0, 2^30). */
enum { WIDTH = 30, MASK = (1 << WIDTH) - 1 };

/* d and e start at most 1 and grow by at most p / 2 a round, so they stay within 2^GROWTH * p for
 * up to 127 rounds. */
enum { GROWTH = 6 };

#define DIGITS_FOR(bits) (((bits) + GROWTH + 1) / WIDTH + 1)
#define ROUNDS_FOR(bits) ((49 * (bits) + 57) / 17 / WIDTH + 1) /* the paper's theorem 11.2 */

enum { MAX_BITS = 64 * LIMB64_FP_MAX_LIMBS, MAX_DIGITS = DIGITS_FOR(MAX_BITS) };
_Static_assert(ROUNDS_FOR(MAX_BITS) < 2 << GROWTH, "d and e outgrow their digits");

/* 30 divsteps take (f, g) to (u f + v g, q f + r g) / 2^30. |u| + |v|, |q| + |r| <= 2^30. */
typedef struct {
    int32_t u, v, q, r;
} transition;

/* Runs 30 divsteps on the low bits of f and g. Returns the new delta. */
static uint32_t divsteps(transition *t, uint32_t delta, uint32_t f, uint32_t g)
{
    uint32_t u = 1;
    uint32_t v = 0;
    uint32_t q = 0;
    uint32_t r = 1;
    for (int i = 0; i < WIDTH; i++) {
        uint32_t odd = (uint32_t)limb64_mask(g & 1);
        uint32_t swap = odd & (uint32_t)limb64_mask((0 - delta) >> 31); /* and delta > 0 */

        /* An odd g becomes g + f, or on a swap g - f, which added to f gives the old g. */
        g += ((f & odd) ^ swap) - swap;
        q += ((u & odd) ^ swap) - swap;
        r += ((v & odd) ^ swap) - swap;
        f += g & swap;
        u = 2 * (u + (q & swap));
        v = 2 * (v + (r & swap));
        g >>= 1;
        delta = (delta ^ swap) - swap + 1;
    }
    *t = (transition){(int32_t)u, (int32_t)v, (int32_t)q, (int32_t)r};
    return delta;
}

/* The m in [-2^29, 2^29) with low + m * p = 0 mod 2^30. */
static int32_t clearing_multiple(uint32_t low, uint32_t p_inverse)
{
    return (int32_t)((0 - low * p_inverse) << (32 - WIDTH)) >> (32 - WIDTH);
}

/* (x, y) = (u x + v y, q x + r y) / 2^30 mod p. Where the division is exact, no p is added. */
static void apply(int32_t *x, int32_t *y, const transition *t, const int32_t *p, uint32_t p_inverse,
                  size_t n)
{
    uint32_t x0 = (uint32_t)x[0];
    uint32_t y0 = (uint32_t)y[0];
    int32_t mx = clearing_multiple((uint32_t)t->u * x0 + (uint32_t)t->v * y0, p_inverse);
    int32_t my = clearing_multiple((uint32_t)t->q * x0 + (uint32_t)t->r * y0, p_inverse);
    int64_t sum_x = 0;
    int64_t sum_y = 0;
    for (size_t i = 0; i < n; i++) {
        sum_x += (int64_t)t->u * x[i] + (int64_t)t->v * y[i] + (int64_t)mx * p[i];
        sum_y += (int64_t)t->q * x[i] + (int64_t)t->r * y[i] + (int64_t)my * p[i];
        if (i > 0) {
            x[i - 1] = (int32_t)(sum_x & MASK);
            y[i - 1] = (int32_t)(sum_y & MASK);
        }
        sum_x >>= WIDTH;
        sum_y >>= WIDTH;
    }
    x[n - 1] = (int32_t)sum_x;
    y[n - 1] = (int32_t)sum_y;
}

/* x = a * x + b * p */
static void combine(int32_t *x, int32_t a, const int32_t *p, int32_t b, size_t n)
{
    int64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += (int64_t)a * x[i] + (int64_t)b * p[i];
        x[i] = (int32_t)(i + 1 < n ? sum & MASK : sum);
        sum >>= WIDTH;
    }
}

/* -1 if x is negative, else 0. */
static int32_t sign_mask(const int32_t *x, size_t n)
{
    return (int32_t)limb64_mask((uint32_t)x[n - 1] >> 31);
}

void limb64_fp_inverse(uint64_t *r, const uint64_t *a, const uint64_t *p, size_t bits)
{
    const size_t limbs = (bits + 63) / 64;
    const size_t n = DIGITS_FOR(bits);
    int32_t modulus[MAX_DIGITS] = {0};
    int32_t f[MAX_DIGITS] = {0};
    int32_t g[MAX_DIGITS] = {0};
    int32_t d[MAX_DIGITS] = {0}; /* d * a = f mod p */
    int32_t e[MAX_DIGITS] = {1}; /* e * a = g mod p */
    for (size_t i = 0; i < n; i++) {
        modulus[i] = f[i] = (int32_t)limbs_get_bits(p, limbs, WIDTH * i, WIDTH);
        g[i] = (int32_t)limbs_get_bits(a, limbs, WIDTH * i, WIDTH);
    }

    uint32_t p_inverse = (uint32_t)p[0]; /* right to 3 bits; Newton's step doubles that */
    for (int i = 0; i < 4; i++)
        p_inverse *= 2 - (uint32_t)p[0] * p_inverse;

    uint32_t delta = 1;
    for (size_t rounds = ROUNDS_FOR(bits); rounds > 0; rounds--) {
        transition t;
        delta = divsteps(&t, delta, (uint32_t)f[0], (uint32_t)g[0]);
        apply(f, g, &t, modulus, p_inverse, n);
        apply(d, e, &t, modulus, p_inverse, n);
    }

    /* f is now 1 or -1, unless a and d are 0. Each step halves the range of d, down to [-p, p). */
    combine(d, sign_mask(f, n) | 1, modulus, 0, n);
    for (int32_t multiple = 1 << (GROWTH - 1); multiple > 0; multiple /= 2)
        combine(d, 1, modulus, (sign_mask(d, n) & 2 * multiple) - multiple, n);
    combine(d, 1, modulus, sign_mask(d, n) & 1, n);

    for (size_t i = 0; i < limbs; i++)
        r[i] = 0;
    for (size_t i = 0; i < n; i++)
        limbs_put_bits(r, limbs, WIDTH * i, (uint32_t)d[i]);
}
