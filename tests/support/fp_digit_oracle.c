/* The contracts of core/field/fp_digit_kernels.h as a table, and their check against GMP. */
#include <string.h>

#include "core/field/fp_tower_kernels.h"
#include "tests/support/fp_operands.h"
#include "tests/support/test.h"

enum { MAX_ARGUMENTS = 7 };

/* One argument: its magnitudes before and after the call, or 0 if it is not read or not written.
 * What is written is the sum of every argument times its factor, a complex integer. */
typedef struct {
    unsigned before, after;
    long factor[MAX_ARGUMENTS][2];
} argument;

typedef struct {
    const char *name;
    void (*function)(void);
    bool products; /* the result is rather the sum of the products of the other arguments, over R */
    argument arguments[MAX_ARGUMENTS];
} contract;

/* A kernel ignores the arguments that it does not take. */
typedef void any_kernel(void *, void *, void *, void *, void *, void *, void *);

/* sum += a * b, in Fp2 */
static void add_product(mpz_t *sum, mpz_t *a, mpz_t *b)
{
    mpz_addmul(sum[0], a[0], b[0]);
    mpz_submul(sum[0], a[1], b[1]);
    mpz_addmul(sum[1], a[0], b[1]);
    mpz_addmul(sum[1], a[1], b[0]);
}

/* Sets o->want to what the call should leave in argument `out`. */
static void evaluate(oracle *o, const contract *c, size_t out, mpz_t values[][2])
{
    mpz_set_ui(o->want[0], 0);
    mpz_set_ui(o->want[1], 0);
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        mpz_set_si(o->b[0], c->arguments[out].factor[i][0]);
        mpz_set_si(o->b[1], c->arguments[out].factor[i][1]);
        if (!c->products)
            add_product(o->want, values[i], o->b);
        else if (i % 2 == 1)
            add_product(o->want, values[i], values[i + 1]);
    }
    for (size_t part = 0; c->products && part < 2; part++)
        mpz_mul(o->want[part], o->want[part], o->r_inverse);
}

static bool keeps_contract(oracle *o, const contract *c, mpz_t values[][2])
{
    buffer buffers[MAX_ARGUMENTS];
    buffer *at[MAX_ARGUMENTS];

    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        const unsigned magnitude = c->arguments[i].before;
        mpz_set_ui(values[i][0], 0);
        mpz_set_ui(values[i][1], 0);
        buffers[i] = magnitude ? draw_element(o, values[i], magnitude) : blank();
        at[i] = &buffers[i];
    }
    /* A kernel with one result may put it over an operand. */
    const size_t over = below(o, MAX_ARGUMENTS);
    if (!c->arguments[1].after && c->arguments[over].before)
        at[0] = at[over];
    ((any_kernel *)c->function)(at[0], at[1], at[2], at[3], at[4], at[5], at[6]);

    for (size_t i = 0; i < MAX_ARGUMENTS && c->arguments[i].after; i++) {
        evaluate(o, c, i, values);
        if (!element_is_wanted(o, at[i], c->arguments[i].after))
            return false;
    }
    return true;
}

/* The index is sometimes past the last row. */
static bool selects_rows(oracle *o, limb64_fp_select *select_row)
{
    enum { MAX_ROWS = 4 };
    _Alignas(16) int32_t rows[MAX_ROWS * 6 * LIMB64_FP2_MAX_WORDS];
    _Alignas(16) int32_t got[6 * LIMB64_FP2_MAX_WORDS + 1];
    const size_t lanes = 2 * o->words, count = 1 + below(o, MAX_ROWS);
    const size_t index = below(o, (unsigned)count + 1);
    const uint64_t negate = below(o, 2);

    for (size_t i = 0; i < 3 * count; i++)
        memcpy(rows + i * lanes, draw_element(o, o->a, 2).w, lanes * sizeof *rows);
    got[3 * lanes] = 1;
    select_row((void *)got, (const void *)rows, count, index, negate);
    for (size_t i = 0; i < 3 * lanes; i++) {
        const int32_t digit = index < count ? rows[3 * lanes * index + i] : 0;
        if (got[i] != (negate && i / lanes == 1 ? -digit : digit))
            return false;
    }
    return got[3 * lanes] == 1;
}

#define KERNEL(name) #name, (void (*)(void))k->name
#define IN(magnitude)                                                                              \
    {                                                                                              \
        .before = (magnitude)                                                                      \
    }
#define OUT(magnitude, ...)                                                                        \
    {                                                                                              \
        0, magnitude,                                                                              \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define IN_OUT(before, after, ...)                                                                 \
    {                                                                                              \
        before, after,                                                                             \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

const char *check_digit_kernels(oracle *o)
{
    const limb64_digit_kernels *k = ((const limb64_tower_kernels *)o->k)->digits;
    const long xi = o->field->xi;
    /* clang-format off */
    const contract contracts[] = {
        {KERNEL(fp2_dot2), true, {OUT(1, {0}), IN(4), IN(2), IN(2), IN(4)}},
        {KERNEL(fp2_dot2), true, {OUT(1, {0}), IN(1), IN(4), IN(4), IN(3)}},
        {KERNEL(fp2_dot3), true, {OUT(1, {0}), IN(2), IN(2), IN(2), IN(2), IN(2), IN(4)}},
        {KERNEL(fp2_reduce_xi), false, {OUT(1, [1] = {xi, 1}), IN(2)}},
        {KERNEL(fp4_factors), false, {OUT(3, [2] = {1}, [3] = {1, -xi}),
                                      OUT(2, [2] = {1}, [3] = {0, 1}), IN(1), IN(1)}},
        {KERNEL(fp4_even), false, {OUT(1, [1] = {3}, [2] = {-3, 3 * (xi - 1)}, [3] = {-2}),
                                   IN(1), IN(1), IN(1)}},
        {KERNEL(fp4_odd), false, {OUT(1, [1] = {6}, [2] = {2}), IN(1), IN(1)}},
        {KERNEL(fp4_odd_xi), false, {OUT(1, [1] = {6 * xi, 6}, [2] = {2}), IN(1), IN(1)}},
        {KERNEL(cross_sums), false, {OUT(4, [4] = {1}, [5] = {1}), OUT(4, [3] = {1}, [4] = {1}),
                                     OUT(4, [3] = {1}, [5] = {1}), IN(2), IN(2), IN(2)}},
        {KERNEL(cross_terms), false, {IN_OUT(1, 3, [0] = {1}, [4] = {-1}, [5] = {-1}),
                                      IN_OUT(1, 3, [1] = {1}, [3] = {-1}, [4] = {-1}),
                                      IN_OUT(1, 3, [2] = {1}, [3] = {-1}, [5] = {-1}),
                                      IN(1), IN(1), IN(1)}},
        {KERNEL(double_terms), false, {OUT(4, [2] = {-3}, [3] = {1}), OUT(2, [2] = {2}),
                                       IN_OUT(1, 2, [2] = {1}, [3] = {1}), IN_OUT(1, 4, [3] = {4})}},
        {KERNEL(add_terms), false, {IN_OUT(1, 3, [0] = {3}), OUT(2, [3] = {1}, [4] = {1}),
                                    OUT(2, [3] = {1}, [4] = {-1}), IN(1), IN(1)}},
    };
    /* clang-format on */
    mpz_t values[MAX_ARGUMENTS][2];
    const char *failed = selects_rows(o, k->select_row) ? NULL : "select_row";

    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        mpz_inits(values[i][0], values[i][1], NULL);
    for (size_t i = 0; i < COUNT_OF(contracts) && !failed; i++)
        if (!keeps_contract(o, &contracts[i], values))
            failed = contracts[i].name;
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        mpz_clears(values[i][0], values[i][1], NULL);
    return failed;
}
