/* Key generation, encapsulation and decapsulation, through the public API. */
#ifndef LIMB64_ALLOW_INSECURE
#define LIMB64_ALLOW_INSECURE
#endif

#include <string.h>

#include "tools/workloads/families.h"

_Static_assert(LIMB64_KEM_MAX_SECRET_KEY_SIZE <= WORKLOAD_MAX_RESULT &&
                   LIMB64_KEM_MAX_CIPHERTEXT_SIZE + LIMB64_KEM_MAX_SHARED_SECRET_SIZE <=
                       WORKLOAD_MAX_RESULT,
               "every result fits");

/* A SIKE secret key ends with its public key. */
#define SET(NAME, name)                                                                            \
    {LIMB64_KEM_INSECURE_SIKE_##NAME, LIMB64_KEM_INSECURE_SIKE_##NAME##_SECRET_KEY_SIZE -          \
                                          LIMB64_KEM_INSECURE_SIKE_##NAME##_PUBLIC_KEY_SIZE},

static const struct {
    limb64_kem_id id;
    size_t secret_len;
} sets[LIMB64_FIELD_COUNT] = {LIMB64_SIKE_FIELDS(SET)};

/* A random source that hands out bytes drawn beforehand, so that a run holds no generator's work
 * and its secrets lie in the state. */
typedef struct {
    const unsigned char *next;
    size_t left;
} pool;

static int draw(void *p_rng, unsigned char *out, size_t len)
{
    pool *p = p_rng;
    if (len > p->left)
        return -1;
    memcpy(out, p->next, len);
    p->next += len;
    p->left -= len;
    return 0;
}

static void refill(workload_kem_state *s, uint64_t *seed)
{
    for (size_t i = 0; i < sizeof s->random; i++)
        s->random[i] = (unsigned char)workload_random(seed);
}

typedef enum { KEYGEN, ENCAPS, DECAPS } step;

static int perform(workload_kem_state *s, step what)
{
    pool random = {s->random, sizeof s->random};
    limb64_strategy_id before = limb64_choice_forced();
    int status;

    limb64_choice_force(s->strategy);
    if (what == KEYGEN)
        status = limb64_kem_gen_key(&s->context, draw, &random);
    else if (what == ENCAPS)
        status = limb64_kem_encaps(&s->context, s->ct, sizeof s->ct, &s->ct_len, s->ss,
                                   sizeof s->ss, &s->ss_len, draw, &random);
    else
        status = limb64_kem_decaps(&s->context, s->ct, s->ct_len, s->ss, sizeof s->ss, &s->ss_len,
                                   NULL, NULL);
    limb64_choice_force(before);
    return status;
}

/* Takes the steps that come before `what`, and forgets their shared secret. */
static int prepare(step what, const workload *w, workload_kem_state *s, limb64_strategy_id strategy,
                   uint64_t seed)
{
    s->strategy = strategy;
    s->secret_len = sets[w->field].secret_len;
    limb64_kem_init(&s->context);
    int status = limb64_kem_setup(&s->context, sets[w->field].id);

    for (unsigned earlier = KEYGEN; status == 0 && earlier < what; earlier++) {
        refill(s, &seed);
        status = perform(s, (step)earlier);
    }
    refill(s, &seed);
    memset(s->ss, 0, sizeof s->ss);
    s->ss_len = 0;
    return status;
}

#define DEFINE_STEP(STEP, name)                                                                    \
    static int prepare_##name(const workload *w, workload_state *state,                            \
                              limb64_strategy_id strategy, uint64_t seed)                          \
    {                                                                                              \
        return prepare(STEP, w, &state->kem, strategy, seed);                                      \
    }                                                                                              \
    static int run_##name(workload_state *state)                                                   \
    {                                                                                              \
        return perform(&state->kem, STEP);                                                         \
    }

DEFINE_STEP(KEYGEN, keygen)
DEFINE_STEP(ENCAPS, encaps)
DEFINE_STEP(DECAPS, decaps)

static int prepare_import(const workload *w, workload_state *state, limb64_strategy_id strategy,
                          uint64_t seed)
{
    workload_kem_state *s = &state->kem;
    int status = prepare(ENCAPS, w, s, strategy, seed);
    if (status == 0)
        status = limb64_kem_write_secret_key(&s->context, s->key, sizeof s->key, &s->key_len);
    return status;
}

/* Reads a secret key and writes it back. */
static int run_import(workload_state *state)
{
    workload_kem_state *s = &state->kem;
    limb64_strategy_id before = limb64_choice_forced();

    limb64_choice_force(s->strategy);
    int status = limb64_kem_read_secret_key(&s->context, s->key, s->key_len, NULL, NULL);
    limb64_choice_force(before);
    if (status == 0)
        status = limb64_kem_write_secret_key(&s->context, s->key, sizeof s->key, &s->key_len);
    return status;
}

static size_t key_pair(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    size_t len = 0;
    int status = limb64_kem_write_secret_key(&state->kem.context, out, WORKLOAD_MAX_RESULT, &len);
    return status == 0 ? len : 0;
}

/* The ciphertext, then the shared secret. */
static size_t exchange(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    const workload_kem_state *s = &state->kem;

    memcpy(out, s->ct, s->ct_len);
    memcpy(out + s->ct_len, s->ss, s->ss_len);
    return s->ss_len == 0 ? 0 : s->ct_len + s->ss_len;
}

static size_t random_bytes(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = (workload_span){offsetof(workload_state, kem.random), sizeof state->kem.random};
    return 1;
}

static size_t secret_key(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = (workload_span){offsetof(workload_state, kem.context.LIMB64_PRIVATE(key)),
                             state->kem.secret_len};
    return 1;
}

static size_t encoded_key(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = (workload_span){offsetof(workload_state, kem.key), state->kem.key_len};
    return 1;
}

static const char *const calls_import[] = {"limb64_kem_read_secret_key",
                                           "limb64_kem_write_secret_key", NULL};
static const char *const calls_keygen[] = {"limb64_kem_gen_key", NULL};
static const char *const calls_encaps[] = {"limb64_kem_encaps", NULL};
static const char *const calls_decaps[] = {"limb64_kem_decaps", NULL};

#define SIKE "insecure-sike"

#define ENTRY(NAME, label, op, result_of, secrets_of)                                              \
    {                                                                                              \
        .name = label "/" SIKE "-" #op, .operation = SIKE "-" #op, .scheme = SIKE,                 \
        .field = LIMB64_FIELD_##NAME, .quick = LIMB64_FIELD_##NAME == LIMB64_FIELD_P434,           \
        .whole = true, .calls = calls_##op, .prepare = prepare_##op, .run = run_##op,              \
        .result = (result_of), .secrets = (secrets_of)                                             \
    }

#define STEPS(NAME, name)                                                                          \
    ENTRY(NAME, #name, keygen, key_pair, random_bytes),                                            \
        ENTRY(NAME, #name, encaps, exchange, random_bytes),                                        \
        ENTRY(NAME, #name, decaps, exchange, secret_key),

static const workload all[] = {LIMB64_SIKE_FIELDS(STEPS)};
DEFINE_FAMILY(sike_workloads, all);

#define IMPORT(NAME, name) ENTRY(NAME, #name, import, key_pair, encoded_key),

static const workload imports[] = {LIMB64_SIKE_FIELDS(IMPORT)};
DEFINE_FAMILY(sike_key_workloads, imports);
