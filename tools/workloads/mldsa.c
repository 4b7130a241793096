/* ML-DSA through the public API. */
#include "mldsa/mldsa.h"
#include "mldsa/mldsa_answers.h"
#include "tools/workloads/families.h"

typedef workload_mldsa_state state_t;

/* A signature's time goes with its count of candidates, which is luck. So a run of `-sign` makes
 * several, on messages that are chosen to take the average of FIPS 204's table 1 between them. */
#define SET_44(X) X(44, true, 4, 17)
#define SET_65(X) X(65, true, 10, 51)
#define SET_87(X) X(87, false, 7, 27)

#define IF_0(...)
#define IF_1(...) __VA_ARGS__
#define IF(on, ...) LIMB64_CAT(IF_, on)(__VA_ARGS__)
#define SETS(X)                                                                                    \
    IF(LIMB64_WITH_MLDSA_44, SET_44(X))                                                            \
    IF(LIMB64_WITH_MLDSA_65, SET_65(X)) IF(LIMB64_WITH_MLDSA_87, SET_87(X))

#if LIMB64_WITH_MLDSA

#define DESCRIBE(name, is_quick, signatures, candidates)                                           \
    {"mldsa" #name, LIMB64_MLDSA_##name, signatures, candidates, limb64_mldsa_##name##_answer},

static const struct {
    const char *scheme;
    limb64_mldsa_id id;
    unsigned signatures, candidates;
    const unsigned char *answer;
} sets[] = {SETS(DESCRIBE)};

enum { SET_COUNT = sizeof sets / sizeof *sets };

/* Those of the self-test's answers. */
static const unsigned char context[] = {1}, message[] = {2};

#define BYTES(s) (s)->bytes, sizeof(s)->bytes, &(s)->len

/* Forcing a strategy moves Keccak to it too. So the library's own choice is not forced, and its
 * figure is that of an ordinary call. */
static int under_strategy(state_t *s, int (*step)(state_t *s))
{
    const limb64_strategy_id before = limb64_choice_forced();

    if (s->strategy != limb64_choice_current(LIMB64_FIELD_MLDSA))
        limb64_choice_force(s->strategy);
    const int status = step(s);
    limb64_choice_force(before);
    s->has_run = true;
    return status;
}

static int keygen(state_t *s)
{
    return limb64_mldsa_gen_key(&s->context, replay_rng, s->random);
}

static int sign(state_t *s)
{
    const unsigned signatures = sets[s->set].signatures;
    const unsigned longer = sets[s->set].candidates % signatures;
    int status = 0;

    for (unsigned i = 0; status == 0 && i < signatures; i++)
        status = limb64_mldsa_sign(&s->context, NULL, 0, s->random[i < longer], sizeof *s->random,
                                   BYTES(s), NULL, NULL);
    return status;
}

static int sign_hedged(state_t *s)
{
    return limb64_mldsa_sign(&s->context, context, 1, message, 1, BYTES(s), replay_rng, s->random);
}

static int verify(state_t *s)
{
    const int status = limb64_mldsa_read_public_key(&s->context, s->key, s->key_len);
    return status ? status
                  : limb64_mldsa_verify(&s->context, context, 1, message, 1, s->bytes, s->len);
}

/* Takes in a secret key in each form, and writes it back. */
static int import(state_t *s)
{
    limb64_mldsa_context *ctx = &s->context;
    int status = limb64_mldsa_read_secret_key(ctx, *s->random, sizeof *s->random, NULL, NULL);
    if (status == 0)
        status = limb64_mldsa_write_secret_key(ctx, BYTES(s));
    if (status == 0)
        status = limb64_mldsa_write_expanded_key(ctx, BYTES(s));
    return status ? status : limb64_mldsa_read_secret_key(ctx, s->bytes, s->len, NULL, NULL);
}

static void share_matrix(workload_state *state)
{
    state->mldsa.shared_matrix = true;
}

/* Moves a context to a copy of its set that differs only in where rho comes from. */
static int use_shared_matrix(state_t *s)
{
    static const unsigned char rho[MLDSA_SEED_BYTES] = {0};
    static struct {
        limb64_mldsa_scheme scheme;
        limb64_mldsa_set parameters;
    } copies[SET_COUNT], *copy;

    copy = &copies[s->set];
    copy->scheme = *limb64_mldsa_scheme_of(&s->context);
    copy->parameters = *(const limb64_mldsa_set *)copy->scheme.key.parameters;
    copy->parameters.shared_rho = rho;
    copy->scheme.key.parameters = &copy->parameters;
    return limb64_keys_setup((limb64_key_state *)&s->context, sizeof s->context, &copy->scheme.key);
}

static int prepare_keygen(const workload *w, state_t *s, uint64_t *seed)
{
    while (s->set + 1 < SET_COUNT && strcmp(sets[s->set].scheme, w->scheme) != 0)
        s->set++;
    workload_fill(*s->random, sizeof *s->random, seed);
    const int status = limb64_mldsa_setup(&s->context, sets[s->set].id);
    return status == 0 && s->shared_matrix ? use_shared_matrix(s) : status;
}

#define prepare_import prepare_keygen

static int prepare_signer(const workload *w, state_t *s, uint64_t *seed)
{
    const int status = prepare_keygen(w, s, seed);
    return status ? status : keygen(s);
}

/* The candidates that a signature takes. It is 0 in the one case in 70 or so where hints are made
 * twice, which takes longer. */
static unsigned candidates_for(state_t *s, const limb64_mldsa_message *m, const unsigned char *rnd)
{
    const limb64_mldsa_effort effort =
        limb64_mldsa_scheme_of(&s->context)->sign(s->bytes, s->context.LIMB64_PRIVATE(key), m, rnd);
    return effort.hinted == 1 ? effort.candidates : 0;
}

/* Finds a message for each whole number next to the average. */
static int prepare_sign(const workload *w, state_t *s, uint64_t *seed)
{
    static const unsigned char zeros[MLDSA_SEED_BYTES];
    unsigned char trial[sizeof *s->random];
    const limb64_mldsa_message m = {.bytes = trial, .len = sizeof trial};
    const int status = prepare_signer(w, s, seed);
    const unsigned fewer = sets[s->set].candidates / sets[s->set].signatures;

    for (bool found[2] = {false, false}; status == 0 && !(found[0] && found[1]);) {
        workload_fill(trial, sizeof trial, seed);
        const unsigned more = candidates_for(s, &m, zeros) - fewer;
        if (more < 2) {
            memcpy(s->random[more], trial, sizeof trial);
            found[more] = true;
        }
    }
    return status;
}

/* One candidate that fails, and one that passes. */
static int prepare_sign_hedged(const workload *w, state_t *s, uint64_t *seed)
{
    const limb64_mldsa_message m = {context, message, 1, 1};
    const int status = prepare_signer(w, s, seed);

    do
        workload_fill(*s->random, sizeof *s->random, seed);
    while (status == 0 && candidates_for(s, &m, *s->random) != 2);
    return status;
}

/* A build that cannot sign has one signature, which is the self-test's. */
static int prepare_verify(const workload *w, state_t *s, uint64_t *seed)
{
    int status = prepare_keygen(w, s, seed);

    if (status == 0 && !LIMB64_WITH_MLDSA_SIGN) {
        s->key_len = limb64_mldsa_scheme_of(&s->context)->key.public_key_size;
        s->len = limb64_mldsa_scheme_of(&s->context)->signature_size;
        memcpy(s->key, sets[s->set].answer, s->key_len);
        memcpy(s->bytes, sets[s->set].answer + s->key_len, s->len);
        return 0;
    }
    if (status == 0)
        status = keygen(s);
    if (status == 0)
        status = limb64_mldsa_write_public_key(&s->context, s->key, sizeof s->key, &s->key_len);
    return status ? status : sign_hedged(s);
}

/* The digests of the stored key and of the bytes, and the random bytes. */
static size_t result(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    const state_t *s = &state->mldsa;
    const void *key = s->context.LIMB64_PRIVATE(key);

    if (!s->has_run || limb64_sha256(key, sizeof s->context.LIMB64_PRIVATE(key), out) != 0 ||
        limb64_sha256(s->bytes, s->len, out + LIMB64_SHA256_SIZE) != 0)
        return 0;
    memcpy(out + 2 * LIMB64_SHA256_SIZE, s->random, sizeof s->random);
    return 2 * LIMB64_SHA256_SIZE + sizeof s->random;
}

static size_t random_bytes(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] = (workload_span){offsetof(workload_state, mldsa.random), sizeof state->mldsa.random};
    return 1;
}

/* The chosen messages count as secrets, so that they go with their key. */
static size_t key_too(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[1] = (workload_span){offsetof(workload_state, mldsa.context.LIMB64_PRIVATE(key)),
                             limb64_mldsa_scheme_of(&state->mldsa.context)->key.secret_part_size};
    return 1 + random_bytes(state, out);
}

#define DEFINE_STEP(step, ...)                                                                     \
    static int start_##step(const workload *w, workload_state *state, limb64_strategy_id strategy, \
                            uint64_t seed)                                                         \
    {                                                                                              \
        state->mldsa.strategy = strategy;                                                          \
        return prepare_##step(w, &state->mldsa, &seed);                                            \
    }                                                                                              \
    static int run_##step(workload_state *state)                                                   \
    {                                                                                              \
        return under_strategy(&state->mldsa, step);                                                \
    }                                                                                              \
    static const char *const calls_##step[] = {__VA_ARGS__};

DEFINE_STEP(keygen, "limb64_mldsa_gen_key", NULL)
DEFINE_STEP(sign, "limb64_mldsa_sign", NULL)
DEFINE_STEP(sign_hedged, "limb64_mldsa_sign", NULL)
DEFINE_STEP(verify, NULL)
DEFINE_STEP(import, "limb64_mldsa_read_secret_key", "limb64_mldsa_write_secret_key",
            "limb64_mldsa_write_expanded_key", NULL)

#define ENTRY(set, is_quick, suffix, step, count, secrets_of)                                      \
    {.name = "mldsa/mldsa" #set suffix,                                                            \
     .operation = "mldsa" #set suffix,                                                             \
     .scheme = "mldsa" #set,                                                                       \
     .field = LIMB64_FIELD_MLDSA,                                                                  \
     .quick = (is_quick),                                                                          \
     .whole = true,                                                                                \
     .calls_in_a_run = (count),                                                                    \
     .calls = calls_##step,                                                                        \
     .prepare = start_##step,                                                                      \
     .share_public_values = share_matrix,                                                          \
     .run = run_##step,                                                                            \
     .result = result,                                                                             \
     .secrets = (secrets_of)},

/* clang-format off */
#define VERIFIER(set, is_quick, signatures, candidates) \
    ENTRY(set, is_quick, "-verify", verify, 1, random_bytes)
#define SIGNER(set, is_quick, signatures, candidates) \
    ENTRY(set, is_quick, "-keygen", keygen, 1, random_bytes) \
    ENTRY(set, false, "-sign", sign, signatures, key_too) \
    VERIFIER(set, is_quick, signatures, candidates)
#define EXTRAS(set, is_quick, signatures, candidates) \
    ENTRY(set, is_quick, "-sign-hedged", sign_hedged, 1, key_too) \
    ENTRY(set, is_quick, "-import", import, 1, random_bytes)
/* clang-format on */

static const workload signers[] = {SETS(SIGNER)}, verifiers[] = {SETS(VERIFIER)};
static const workload extras[] = {SETS(EXTRAS)};

const workload_family mldsa_workloads = {LIMB64_WITH_MLDSA_SIGN ? signers : verifiers,
                                         LIMB64_WITH_MLDSA_SIGN ? 3 * SET_COUNT : SET_COUNT};
const workload_family mldsa_extra_workloads = {extras, LIMB64_WITH_MLDSA_SIGN ? 2 * SET_COUNT : 0};

#else
const workload_family mldsa_workloads = {NULL, 0}, mldsa_extra_workloads = {NULL, 0};
#endif
