/* ML-DSA's kernels that multiply, on random operands of ML-DSA-65's shape. */
#include "tools/workloads/families.h"

typedef workload_mldsa_kernel_state state_t;

static void fill(limb64_mldsa_poly *r, uint64_t *seed)
{
    for (size_t i = 0; i < MLDSA_N; i++)
        r->c[i] = (int32_t)(workload_random(seed) % MLDSA_NTT_IN);
}

static int prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                   uint64_t seed)
{
    state_t *s = &state->mldsa_kernel;

    (void)w;
    s->kernels = limb64_mldsa_strategies[strategy];
    for (size_t j = 0; j < WORKLOAD_MLDSA_COLUMNS; j++) {
        fill(&s->secret[j], &seed);
        fill(&s->row[j], &seed);
    }
    return 0;
}

static int run_ntt(workload_state *state)
{
    state_t *s = &state->mldsa_kernel;
    s->r = s->secret[0];
    s->kernels->ntt(&s->r);
    return 0;
}

static int run_inverse_ntt(workload_state *state)
{
    state_t *s = &state->mldsa_kernel;
    s->r = s->secret[0];
    s->kernels->inverse_ntt(&s->r);
    return 0;
}

static int run_base_mul(workload_state *state)
{
    state_t *s = &state->mldsa_kernel;
    s->kernels->dot(&s->r, s->row, s->secret, WORKLOAD_MLDSA_COLUMNS);
    return 0;
}

static size_t residues(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    limb64_mldsa_poly r = state->mldsa_kernel.r;

    for (size_t i = 0; i < MLDSA_N; i++)
        r.c[i] = (r.c[i] % MLDSA_Q + MLDSA_Q) % MLDSA_Q;
    memcpy(out, &r, sizeof r);
    return sizeof r;
}

static size_t secret(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = (workload_span){offsetof(workload_state, mldsa_kernel.secret),
                             sizeof state->mldsa_kernel.secret};
    return 1;
}

static const char *const no_calls[] = {NULL};

#define ENTRY(op, run_it)                                                                          \
    {                                                                                              \
        .name = "mldsa/" op, .operation = (op), .field = LIMB64_FIELD_MLDSA, .quick = true,        \
        .calls = no_calls, .prepare = prepare, .run = (run_it), .result = residues,                \
        .secrets = secret                                                                          \
    }

static const workload all[] = {
    ENTRY("ntt", run_ntt),
    ENTRY("inverse-ntt", run_inverse_ntt),
    ENTRY("base-mul", run_base_mul),
};
DEFINE_FAMILY(mldsa_kernel_workloads, all);
