/* The simplified SWU map and its isogeny, once for both groups. A number beside a step is the
 * magnitude of its result.
 *
 * The map tries x = xn / xd, where y^2 = w / xd^4. One power in Fp of the norm of w tells whether w
 * is a square, inverts xd, and gives a root of the norm. In G1 the norm is w itself, so that is
 * all. In G2 a second power in Fp lifts the root to Fp2. The two maps of a hash take each power
 * side by side. The curves have odd order, so w is never 0. */
#include "core/strategy/build.h"

#if LIMB64_FIELD_ON_BLS12_381
#include "pairing/hash/hash.h"

/* RFC 9380's L, and where such a number is split so that both halves are below p. */
enum { NUMBER_BYTES = 64, HALF_BYTES = 32 };

/* One map in progress. */
typedef struct {
    coord t;     /* Z u^2 */
    coord x;     /* xn, and then the point's x */
    coord scale; /* w / xd, and then the point's y divided by the root */
    coord w, root;
    fp base, power;  /* power = base^((p - 3) / 4) */
    fp inverse;      /* 1 / base */
    uint64_t square; /* all ones if the base is one */
} map;

static LIMB64_NOINLINE void get_constant(const hash_target *to, coord *r, size_t index)
{
    coord_import(to->g, r, to->table + index * to->g->degree * FP_LIMBS);
}

static LIMB64_NOINLINE void mul_constant(const hash_target *to, coord *r, const coord *a,
                                         size_t index)
{
    coord c;
    get_constant(to, &c, index);
    coord_mul(to->g, r, a, &c);
}

/* With d = t^2 + t: xn = B (d + 1) and xd = -A d, or A Z if d = 0. Then
 * w = xd (xn (xn^2 + A xd^2) + B xd^3), and the base is its norm. */
static LIMB64_NOINLINE void map_start(const hash_target *to, map *m, const coord *u)
{
    const group *g = to->g;
    coord xd, xd2, a, b;
    get_constant(to, &a, MAP_Z);
    coord_sqr(g, &m->t, u);
    coord_mul(g, &m->t, &m->t, &a);
    coord_sqr(g, &xd, &m->t);
    coord_add(g, &xd, &xd, &m->t); /* 2 */
    coord_one(g, &b);
    coord_add(g, &m->x, &xd, &b); /* 3 */
    coord_neg(g, &xd, &xd);
    coord_copy_if(g, &xd, &a, coord_zero_mask(g, &xd));
    get_constant(to, &a, MAP_A);
    get_constant(to, &b, MAP_B);
    coord_mul_pair(g, &xd, &xd, &a, &m->x, &m->x, &b);

    coord_sqr(g, &xd2, &xd);
    coord_dot(g, &a, &a, &xd2, &m->x, &m->x); /* 2 */
    coord_mul(g, &b, &b, &xd);
    coord_dot(g, &m->scale, &m->x, &a, &b, &xd2); /* 2 */
    coord_mul(g, &m->w, &m->scale, &xd);
    if (g->degree == G1) {
        m->base = m->w.fp;
    } else {
        fp2_split(g->k, &a.fp, &b.fp, &m->w.fp2);
        fp_dot(g->k, &m->base, &a, &a, &b, &b); /* 2 */
    }
}

/* From each base, of magnitude at most 4: power^2 base is 1 for a square, and else -1. */
static LIMB64_NOINLINE void take_powers(fp_strategy k, map *maps, size_t count)
{
    fp values[HASH_TO_CURVE] = {0};
    coord sign, one;
    group field;

    for (size_t i = 0; i < count; i++)
        values[i] = maps[i].base;
    fp_pow_quarter(k, values, values, count);
    group_init(&field, k, G1);
    coord_one(&field, &one);
    for (size_t i = 0; i < count; i++) {
        map *m = &maps[i];
        m->power = values[i];
        fp_sqr(k, &m->inverse, &m->power);
        fp_mul(k, &sign, &m->inverse, &m->base);
        fp_mul(k, &m->inverse, &m->inverse, &sign);
        m->square = coord_equal_mask(&field, &sign, &one);
    }
}

/* If w is no square, the point has t x for its x, and y^2 = (t u)^2 (Z w) / xd^4. So w becomes Z w.
 * In either case the root that this leaves is one in Fp, of the norm of w. */
static LIMB64_NOINLINE void map_choose(const hash_target *to, map *m, const coord *u)
{
    const group *g = to->g;
    coord other;
    if (g->degree == G1) {
        other.fp = m->inverse;
    } else {
        fp2_conj(g->k, &other, &m->w);
        fp2_mul_fp(g->k, &other, &other, &m->inverse);
    }
    coord_mul(g, &other, &m->scale, &other); /* 1 / xd */
    coord_mul_pair(g, &m->x, &m->x, &other, &m->scale, &other, &other);
    limb64_memset(&m->root, 0, sizeof m->root); /* an Fp value is an element's real part */
    fp_mul(g->k, &m->root, &m->power, &m->base);

    coord_mul(g, &other, &m->x, &m->t);
    coord_copy_if(g, &m->x, &other, ~m->square);
    coord_mul(g, &other, &m->scale, &m->t);
    coord_mul(g, &other, &other, u);
    coord_copy_if(g, &m->scale, &other, ~m->square);
    mul_constant(to, &other, &m->w, MAP_Z);
    coord_copy_if(g, &m->w, &other, ~m->square);
    mul_constant(to, &other, &m->root, MAP_ROOT);
    coord_copy_if(g, &m->root, &other, ~m->square);
}

/* Turns a root n of the norm into one of w, in G2. The square of w + n is 2h w, where h is its real
 * part. If h is 0, the root -n serves instead. */
static LIMB64_NOINLINE void lift_roots(const group *g, map *maps, size_t count)
{
    fp_strategy k = g->k;
    fp real, imaginary;
    coord other;

    for (map *m = maps; m < maps + count; m++) {
        coord_sub(g, &other, &m->w, &m->root);   /* 2 */
        coord_add(g, &m->root, &m->w, &m->root); /* 2 */
        fp2_split(k, &real, &imaginary, &m->root.fp2);
        coord_copy_if(g, &m->root, &other, fp_zero_mask(k, &real));
        fp2_split(k, &real, &imaginary, &m->root.fp2);
        fp_add(k, &m->base, &real, &real); /* 4 */
    }
    take_powers(k, maps, count);
    for (map *m = maps; m < maps + count; m++) {
        fp2_split(k, &real, &imaginary, &m->root.fp2);
        fp2_join(k, &other.fp2, &imaginary, &real);
        fp2_conj(k, &other, &other); /* -i (w + n), whose square is -2h w */
        coord_copy_if(g, &m->root, &other, ~m->square);
        fp2_mul_fp(k, &m->root, &m->root, &m->power);
    }
}

/* The value [2] and the derivative [3], at x, of the polynomial that starts at constant `first`. */
static LIMB64_NOINLINE void evaluate(const hash_target *to, coord *value, coord *slope,
                                     const coord *x, size_t first, size_t degree)
{
    const group *g = to->g;
    coord product;
    limb64_memset(slope, 0, sizeof *slope);
    get_constant(to, value, first + degree);
    while (degree-- > 0) {
        coord_mul_pair(g, slope, slope, x, &product, value, x);
        coord_add(g, slope, slope, value);
        get_constant(to, value, first + degree);
        coord_add(g, value, value, &product);
    }
}

/* Gives y the sign of u, and applies the isogeny of pairing/hash/hash_constants.h. A point of its
 * kernel comes out as (0 : Y : 0), and Y is not 0 since D has no root in common with N or D'. */
static LIMB64_NOINLINE void map_finish(const hash_target *to, point *r, const map *m,
                                       const coord *u)
{
    const group *g = to->g;
    const size_t degree = g->degree == G1 ? G1_KERNEL_DEGREE : G2_KERNEL_DEGREE;
    coord y, d, d_slope, n_slope;
    coord_mul(g, &y, &m->root, &m->scale);
    coord_neg_if(g, &y, limb64_mask(coord_sgn0(g, &y) ^ coord_sgn0(g, u)));
    mul_constant(to, &y, &y, MAP_Y_FACTOR);

    evaluate(to, &d, &d_slope, &m->x, MAP_POLYNOMIALS, degree);
    evaluate(to, &r->x, &n_slope, &m->x, MAP_POLYNOMIALS + degree + 1, 2 * degree + 1);
    coord_add(g, &r->z, &r->x, &r->x); /* 4 */
    coord_neg(g, &d_slope, &d_slope);
    if (g->degree == G2)
        fp2_reduce(g->k, &d_slope);
    coord_dot(g, &r->y, &n_slope, &d, &r->z, &d_slope); /* 2 */
    coord_mul_pair(g, &r->y, &r->y, &y, &r->z, &d, &d);
    coord_mul_pair(g, &r->x, &r->x, &d, &r->z, &r->z, &d);
}

LIMB64_NOINLINE void point_map(const hash_target *to, point *r, const coord *u, size_t count)
{
    const group *g = to->g;
    map maps[HASH_TO_CURVE];
    point second;

    for (size_t i = 0; i < count; i++)
        map_start(to, &maps[i], &u[i]);
    take_powers(g->k, maps, count);
    for (size_t i = 0; i < count; i++)
        map_choose(to, &maps[i], &u[i]);
    if (g->degree == G2)
        lift_roots(g, maps, count);
    map_finish(to, r, &maps[0], &u[0]);
    if (count == HASH_TO_CURVE) {
        map_finish(to, &second, &maps[1], &u[1]);
        point_add(g, r, r, &second);
    }
}

/* r = the element whose parts are the HALF_BYTES at `in` and, in G2, at in + NUMBER_BYTES. */
static LIMB64_NOINLINE void load_halves(const group *g, coord *r, const unsigned char *in)
{
    uint64_t plain[FP2_PLAIN_WORDS];
    for (size_t i = 0; i < g->degree; i++)
        limb64_words_read(plain + i * FP_LIMBS, FP_LIMBS, in + i * NUMBER_BYTES, HALF_BYTES);
    coord_load(g, r, plain);
}

static LIMB64_NOINLINE void hash_to_field(const hash_target *to, coord *u, size_t count,
                                          const limb64_pieces *message, const unsigned char *tag,
                                          unsigned char tag_len)
{
    const group *g = to->g;
    const size_t len = g->degree * NUMBER_BYTES;
    unsigned char bytes[HASH_TO_CURVE * G2 * NUMBER_BYTES];
    coord low;

    limb64_xmd_expand(bytes, count * len, message, tag, tag_len);
    for (size_t i = 0; i < count; i++) {
        load_halves(g, &u[i], bytes + i * len);
        load_halves(g, &low, bytes + i * len + HALF_BYTES);
        mul_constant(to, &u[i], &u[i], MAP_SHIFT);
        coord_add(g, &u[i], &u[i], &low); /* 2 */
    }
}

void point_hash(const hash_target *to, point *r, const limb64_pieces *message,
                const unsigned char *tag, unsigned char tag_len, size_t count)
{
    coord u[HASH_TO_CURVE];
    hash_to_field(to, u, count, message, tag, tag_len);
    point_map(to, r, u, count);
    point_clear_cofactor(to->g, r, r);
}

#endif
