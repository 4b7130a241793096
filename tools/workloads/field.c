/* Field arithmetic on two random Fp2 elements, a and b. A result is a plain Fp2 element: its real
 * and imaginary part in little-endian bytes. The Fp workloads treat the parts as two lanes. */
#include <string.h>

#include "tools/workloads/families.h"

static void random_element(const workload_field_state *s, uint64_t *r, uint64_t *seed)
{
    _Alignas(16) uint64_t plain[2 * LIMB64_FP_MAX_LIMBS];
    size_t limbs = s->field->limbs;

    for (size_t i = 0; i < 2 * limbs; i++)
        plain[i] = workload_random(seed);
    plain[limbs - 1] %= s->field->p[limbs - 1];
    plain[2 * limbs - 1] %= s->field->p[limbs - 1];
    s->field->fp2_load(s->kernels, r, plain);
}

static int prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                   uint64_t seed)
{
    workload_field_state *s = &state->field;

    s->field = limb64_field_get(w->field);
    s->kernels = s->field->kernels[strategy];
    random_element(s, s->a, &seed);
    random_element(s, s->b, &seed);
    s->kernels->mul_wide(s->wide, s->a, s->b);
    return 0;
}

/* A product starts without its answer in place. */
static int prepare_product(const workload *w, workload_state *state, limb64_strategy_id strategy,
                           uint64_t seed)
{
    int status = prepare(w, state, strategy, seed);
    memset(state->field.wide, 0, sizeof state->field.wide);
    return status;
}

#define DEFINE_RUN(name, call)                                                                     \
    static int name(workload_state *state)                                                         \
    {                                                                                              \
        workload_field_state *s = &state->field;                                                   \
        call;                                                                                      \
        return 0;                                                                                  \
    }

DEFINE_RUN(run_mul, s->kernels->mul_wide(s->wide, s->a, s->b))
DEFINE_RUN(run_sqr, s->kernels->sqr_wide(s->wide, s->a))
DEFINE_RUN(run_redc, s->kernels->redc(s->r, s->wide))
DEFINE_RUN(run_fp2_add, s->kernels->fp2_add(s->r, s->a, s->b))
DEFINE_RUN(run_fp2_mul, s->kernels->fp2_mul(s->r, s->a, s->b))
DEFINE_RUN(run_fp2_sqr, s->kernels->fp2_sqr(s->r, s->a))
DEFINE_RUN(run_fp2_inv, s->field->fp2_inv(s->kernels, s->r, s->a))

static size_t encode(const workload_field_state *s, unsigned char *out)
{
    _Alignas(16) uint64_t plain[LIMB64_FP2_MAX_WORDS];
    size_t len = 2 * sizeof *plain * s->field->limbs;

    s->field->fp2_store(s->kernels, plain, s->r);
    for (size_t i = 0; i < len; i++)
        out[i] = (unsigned char)(plain[i / 8] >> i % 8 * 8);
    return len;
}

static size_t result_fp2(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    return encode(&state->field, out);
}

/* In words, a run did the real lane alone. This does the other, so that the forms can be compared.
 */
static size_t encode_lanes(workload_field_state *s, bool square, unsigned char *out)
{
    size_t imaginary = s->field->limbs;

    if (s->kernels->form == LIMB64_FORM_WORDS) {
        if (square)
            s->kernels->sqr_wide(s->wide, s->a + imaginary);
        else
            s->kernels->mul_wide(s->wide, s->a + imaginary, s->b + imaginary);
        s->kernels->redc(s->r + imaginary, s->wide);
    }
    return encode(s, out);
}

static size_t result_mul(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    workload_field_state s = state->field;
    s.kernels->redc(s.r, s.wide);
    return encode_lanes(&s, false, out);
}

static size_t result_sqr(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    workload_field_state s = state->field;
    s.kernels->redc(s.r, s.wide);
    return encode_lanes(&s, true, out);
}

static size_t result_redc(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    workload_field_state s = state->field;
    return encode_lanes(&s, false, out);
}

#define SPAN(member)                                                                               \
    (workload_span)                                                                                \
    {                                                                                              \
        offsetof(workload_state, field.member), sizeof state->field.member                         \
    }

static size_t operands(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = SPAN(a);
    out[1] = SPAN(b);
    return 2;
}

static size_t wide_operand(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = SPAN(wide);
    return 1;
}

static const char *const no_calls[] = {NULL};

#define ENTRY(NAME, label, op, lanes, prepare_it, run_it, result_of, secrets_of)                   \
    {                                                                                              \
        .name = label "/" op, .operation = (op), .field = LIMB64_FIELD_##NAME, .quick = true,      \
        .per_lane = (lanes), .calls = no_calls, .prepare = (prepare_it), .run = (run_it),          \
        .result = (result_of), .secrets = (secrets_of)                                             \
    }

#define FIELD(NAME, name)                                                                          \
    ENTRY(NAME, #name, "mul", true, prepare_product, run_mul, result_mul, operands),               \
        ENTRY(NAME, #name, "sqr", true, prepare_product, run_sqr, result_sqr, operands),           \
        ENTRY(NAME, #name, "redc", true, prepare, run_redc, result_redc, wide_operand),            \
        ENTRY(NAME, #name, "fp2-add", false, prepare, run_fp2_add, result_fp2, operands),          \
        ENTRY(NAME, #name, "fp2-mul", false, prepare, run_fp2_mul, result_fp2, operands),          \
        ENTRY(NAME, #name, "fp2-sqr", false, prepare, run_fp2_sqr, result_fp2, operands),          \
        ENTRY(NAME, #name, "fp2-inv", false, prepare, run_fp2_inv, result_fp2, operands),

static const workload all[] = {LIMB64_MONTGOMERY_FIELDS(FIELD)};
DEFINE_FAMILY(field_workloads, all);
