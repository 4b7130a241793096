/* Long products on a BLS12 curve, for inner-product decryption. Part of pairing/ate/ate_impl.h.
 *
 * BATCH pairs take each step together in affine coordinates, with one inversion among them. Their
 * lines then have y = 1, so that two of them cost the loop's value 20 M. The running point ends as
 * [z]Q, which is all that the subgroup check of Q needs. */

enum { BATCH = 32, SMALL_BATCH = 8, START = 0xff /* a step before loop_steps */ };

typedef struct {
    fp x_factor, c_factor; /* -x / y and 1 / y, of P */
    fp2 qx, minus_qy;
    fp2 x, y;    /* the running point T; before START, P's x + i and its y */
    fp2 earlier; /* the product of the denominators of the pairs before this one */
} affine_pair;

static LIMB64_NOINLINE int read_affine_pair(const sliced_product *job, affine_pair *t, size_t index)
{
    stored_g1 p;
    stored_g2 q;

    const int error = job->f_pair(job->source, index, &p, &q);
    if (error)
        return error;
    import_parts(job->k, &t->x, p.LIMB64_PRIVATE(xyz)[0], p.LIMB64_PRIVATE(xyz)[2], true);
    import_parts(job->k, &t->y, p.LIMB64_PRIVATE(xyz)[1], NULL, true);
    fp2_import(job->k, &t->qx, q.LIMB64_PRIVATE(xyz)[0]);
    fp2_import(job->k, &t->minus_qy, q.LIMB64_PRIVATE(xyz)[1]);
    fp2_neg(job->k, &t->minus_qy, &t->minus_qy);
    return 0;
}

/* r = what a step divides by [2]. As z is negative, the steps double T or subtract Q. */
static inline void denominator(fp_strategy k, fp2 *r, const affine_pair *t, unsigned step)
{
    if (step == DOUBLE)
        fp2_add(k, r, &t->y, &t->y);
    else if (step == SUBTRACT)
        fp2_sub(k, r, &t->x, &t->qx);
    else
        *r = t->y;
}

static void start_affine_pair(fp_strategy k, affine_pair *t, const fp2 *y_inverse)
{
    fp2_mul(k, &t->x, &t->x, y_inverse);
    fp2_conj(k, &t->x, &t->x);
    fp2_neg(k, &t->x, &t->x);
    fp2_split(k, &t->x_factor, &t->c_factor, &t->x);
    t->x = t->qx;
    t->y = t->minus_qy;
}

/* Moves T along the line y = slope x - c, and sets l but for its y. */
static void affine_step(fp_strategy k, line *l, affine_pair *t, const fp2 *inverse, unsigned step)
{
    fp2 slope, c, u;

    if (step == DOUBLE) {
        fp2_sqr(k, &u, &t->x);
        fp2_add(k, &slope, &u, &u);
        fp2_add(k, &slope, &slope, &u); /* [3] */
    } else {
        fp2_sub(k, &slope, &t->y, &t->minus_qy); /* [2] */
    }
    fp2_mul(k, &slope, &slope, inverse);
    fp2_mul(k, &c, &slope, &t->x);
    fp2_sub(k, &c, &c, &t->y); /* [2] */
    fp2_mul_fp(k, &l->x, &slope, &t->x_factor);
    fp2_mul_fp(k, &l->c, &c, &t->c_factor);

    fp2_sqr(k, &u, &slope);
    fp2_sub(k, &u, &u, &t->x);
    fp2_sub(k, &t->x, &u, step == DOUBLE ? &t->x : &t->qx);
    fp2_reduce(k, &t->x);
    fp2_mul(k, &u, &slope, &t->x);
    fp2_sub(k, &t->y, &c, &u);
    fp2_reduce(k, &t->y);
}

/* f = f a b, for lines whose y is 1. As line_product, with 3 M. */
static LIMB64_NOINLINE void mul_two_affine_lines(fp_strategy k, fp12 *f, const line *a,
                                                 const line *b, const fp2 *xi)
{
    fp2_lazy cc, xx, cross;
    fp12 r;

    fp2_mul_lazy(k, &cc, &a->c, &b->c);
    fp2_mul_lazy(k, &xx, &a->x, &b->x);
    lazy_cross(k, &cross, &a->x, &a->c, &b->x, &b->c, &xx, &cc);
    lazy_reduce(k, &r.c[AT_XX], &xx);
    lazy_reduce(k, &r.c[AT_X_LOW], &cross);
    const fp2 *cc_value = lazy_value(k, &r.c[AT_C], &cc);
    fp2_add(k, &r.c[AT_C], cc_value, xi);
    fp2_add(k, &r.c[AT_Y], &a->c, &b->c);
    fp2_add(k, &r.c[AT_X_HIGH], &a->x, &b->x);
    fp2_reduce(k, &r.c[AT_C]);
    fp2_reduce(k, &r.c[AT_Y]);
    fp2_reduce(k, &r.c[AT_X_HIGH]);
    r.c[AT_NOTHING] = fp2_zero;
    fp12_mul(k, f, f, &r, TWO_LINES);
}

/* Takes one step for every pair, and multiplies f by the lines. Returns all ones if a denominator
 * was 0, which happens to no point of G2. */
static LIMB64_NOINLINE uint64_t batch_step(fp_strategy k, fp12 *f, affine_pair *pairs, size_t count,
                                           unsigned step)
{
    fp2 all, inverse, xi, d;
    line lines[2];

    fp2_one(k, &lines[0].y);
    fp2_mul_xi(k, &xi, &lines[0].y);
    denominator(k, &all, pairs, step);
    for (affine_pair *t = pairs + 1; t < pairs + count; t++) {
        t->earlier = all;
        denominator(k, &d, t, step);
        fp2_mul(k, &all, &all, &d);
    }
    const uint64_t exceptional = fp2_zero_mask(k, &all);
    fp2_inv_all(k, &all, &d, 1);

    for (size_t done = 0; done < count; done++) {
        affine_pair *t = &pairs[count - 1 - done];
        if (t == pairs) {
            inverse = all;
        } else {
            fp2_mul(k, &inverse, &all, &t->earlier);
            denominator(k, &d, t, step);
            fp2_mul(k, &all, &all, &d);
        }
        if (step == START) {
            start_affine_pair(k, t, &inverse);
            continue;
        }
        affine_step(k, &lines[done % 2], t, &inverse, step);
        if (done % 2 == 1)
            mul_two_affine_lines(k, f, &lines[0], &lines[1], &xi);
        else if (t == pairs)
            mul_line(k, f, &lines[0]);
    }
    return exceptional;
}

/* All ones if T is psi(Q). On this twist psi conjugates, and divides by the Frobenius factors. */
static uint64_t ends_at_psi_mask(fp_strategy k, affine_pair *t)
{
    fp2_conj(k, &t->x, &t->x);
    fp2_conj(k, &t->y, &t->y);
    coefficient_frobenius(k, &t->x, &t->x, 2);
    coefficient_frobenius(k, &t->y, &t->y, 3);
    fp2_conj(k, &t->x, &t->x);
    fp2_conj(k, &t->y, &t->y);
    fp2_sub(k, &t->x, &t->x, &t->qx);
    fp2_add(k, &t->y, &t->y, &t->minus_qy);
    return fp2_zero_mask(k, &t->x) & fp2_zero_mask(k, &t->y);
}

/* f = the product of the pairs' Miller values. Returns whether every Q is in G2. */
static bool run_batch(fp_strategy k, fp12 *f, affine_pair *pairs, size_t count)
{
    uint64_t valid = ~batch_step(k, f, pairs, count, START);

    limb64_memset(f, 0, sizeof *f);
    fp2_one(k, &f->c[0]);
    for (size_t i = 0; i < LINES; i++) {
        if (loop_steps[i] == DOUBLE && i > 0) {
            fp12_sqr(k, f);
            for (size_t j = 3; j < 6; j++)
                fp2_reduce(k, &f->c[j]);
        }
        valid &= ~batch_step(k, f, pairs, count, loop_steps[i]);
    }
    for (size_t i = 0; i < count; i++)
        valid &= ends_at_psi_mask(k, &pairs[i]);
    return limb64_passed(valid);
}

/* `pairs` has room for BATCH, or else for the whole slice. */
static LIMB64_NOINLINE int affine_loops_of_slice(sliced_product *job, unsigned index,
                                                 affine_pair *pairs)
{
    const size_t first = slice_start(job, index), end = slice_start(job, index + 1);
    fp12 total, f;

    for (size_t at = first; at < end; at += BATCH) {
        const size_t count = end - at < BATCH ? end - at : BATCH;
        for (size_t i = 0; i < count; i++) {
            const int error = read_affine_pair(job, &pairs[i], at + i);
            if (error)
                return error;
        }
        if (!run_batch(job->k, at == first ? &total : &f, pairs, count))
            return LIMB64_ERR_NOT_IN_SUBGROUP;
        if (at != first)
            fp12_mul(job->k, &total, &total, &f, AS_IT_IS);
    }
    fp12_export(job->k, &job->loops[index], &total);
    return 0;
}

/* Defines the limb64_f_slice_t `name`, with that many pairs on its stack. */
#define DEFINE_AFFINE_SLICE(name, room)                                                            \
    static LIMB64_NOINLINE void name##_loops(sliced_product *job, unsigned index)                  \
    {                                                                                              \
        affine_pair pairs[room];                                                                   \
        job->errors[index] = affine_loops_of_slice(job, index, pairs);                             \
    }                                                                                              \
    static void name(void *job, unsigned index)                                                    \
    {                                                                                              \
        LIMB64_GUARDED_CALL(MUL_STACK + 7 * sizeof(fp12) + (room) * sizeof(affine_pair),           \
                            name##_loops, job, index);                                             \
    }
DEFINE_AFFINE_SLICE(large_affine_slice, BATCH)
DEFINE_AFFINE_SLICE(small_affine_slice, SMALL_BATCH)

/* A short product, such as the self-test's, is spared most of the stack. */
int ate_product_update_affine(product *ctx, ate_pair_source *f_pair, const void *source,
                              size_t count, const limb64_executor *executor)
{
    return update_by_slices(ctx, count > SMALL_BATCH ? large_affine_slice : small_affine_slice,
                            f_pair, source, count, executor);
}
