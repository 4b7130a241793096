/* Diffie-Hellman, qDSA, ECDSA and EdDSA, through the public API. A result is what the run wrote. */
#include <string.h>

#include "core/dh_scheme.h"
#include "tools/workloads/families.h"

#define DH_ID(NAME, name) [LIMB64_FIELD_##NAME] = LIMB64_DH_##NAME,
#define QDSA_ID(NAME, name) [LIMB64_FIELD_##NAME] = LIMB64_QDSA_##NAME,
#define ECDSA_ID(NAME, name) [LIMB64_FIELD_##NAME] = LIMB64_ECDSA_##NAME,
static const limb64_dh_id dh_ids[] = {LIMB64_DH_FIELDS(DH_ID)};
static const limb64_qdsa_id qdsa_ids[] = {LIMB64_LINE_FIELDS(QDSA_ID)};
static const limb64_ecdsa_id ecdsa_ids[] = {LIMB64_ECC_FIELDS(ECDSA_ID)};
static const limb64_eddsa_id eddsa_ids[] = {[LIMB64_FIELD_X25519] = LIMB64_EDDSA_ED25519};

static const unsigned char message[WORKLOAD_MESSAGE_SIZE] = WORKLOAD_MESSAGE;

/* This one takes the path that reads a message twice. */
static const unsigned char zeros[600];

typedef workload_key_pair_state state_t;

/* Every draw is of a mask or a secret key, and gets the bytes of the state. */
static int draw(void *p_rng, unsigned char *out, size_t len)
{
    const state_t *s = p_rng;
    if (len > s->secret_key_len)
        return -1;
    memcpy(out, s->random, len);
    return 0;
}

static int perform(state_t *s, int (*step)(state_t *s))
{
    limb64_strategy_id before = limb64_choice_forced();
    limb64_choice_force(s->strategy);
    int status = step(s);
    limb64_choice_force(before);
    return status;
}

#define OUT(s) (s)->out, sizeof(s)->out, &(s)->out_len

static int dh_keygen(state_t *s)
{
    int status = limb64_dh_gen_key(&s->context.dh, draw, s);
    return status ? status : limb64_dh_write_public_key(&s->context.dh, OUT(s));
}

static int dh_secret(state_t *s)
{
    return limb64_dh_calc_secret(&s->context.dh, s->in, s->in_len, OUT(s), NULL, NULL);
}

static int dh_keygen_masked(state_t *s)
{
    int status = limb64_dh_set_masking(&s->context.dh, 1);
    return status ? status : dh_keygen(s);
}

static int dh_secret_masked(state_t *s)
{
    return limb64_dh_calc_secret(&s->context.dh, s->in, s->in_len, OUT(s), draw, s);
}

static int dh_import(state_t *s)
{
    int status = limb64_dh_read_secret_key(&s->context.dh, s->random, s->secret_key_len, draw, s);
    return status ? status : limb64_dh_write_secret_key(&s->context.dh, OUT(s));
}

/* What the Mbed TLS hooks do for an agreement. */
static int dh_import_alone(state_t *s)
{
    limb64_dh_context *ctx = &s->context.dh;
    int status = limb64_dh_read_secret_key_alone(ctx, s->random, s->secret_key_len);
    return status ? status : limb64_dh_calc_secret(ctx, s->in, s->in_len, OUT(s), draw, s);
}

static int qdsa_keygen(state_t *s)
{
    int status = limb64_qdsa_gen_key(&s->context.qdsa, draw, s);
    return status ? status : limb64_qdsa_write_public_key(&s->context.qdsa, OUT(s));
}

static int qdsa_sign(state_t *s)
{
    return limb64_qdsa_sign(&s->context.qdsa, NULL, 0, message, sizeof message, OUT(s), NULL, NULL);
}

static int qdsa_sign_masked(state_t *s)
{
    return limb64_qdsa_sign(&s->context.qdsa, NULL, 0, message, sizeof message, OUT(s), draw, s);
}

/* The result is the signature, once it is accepted. */
static int qdsa_verify(state_t *s)
{
    s->out_len = s->in_len;
    return limb64_qdsa_verify(&s->context.qdsa, NULL, 0, message, sizeof message, s->in, s->in_len);
}

/* Reads a secret key, writes it back, and makes a hedged signature of a digest. */
static int qdsa_import(state_t *s)
{
    limb64_qdsa_context *ctx = &s->context.qdsa;
    int status = limb64_qdsa_read_secret_key(ctx, s->random, s->secret_key_len, draw, s);
    if (status == 0)
        status = limb64_qdsa_write_secret_key(ctx, OUT(s));
    if (status == 0)
        status = limb64_qdsa_sign_digest(ctx, message, 1, message, sizeof message, OUT(s), draw, s);
    return status;
}

static int qdsa_sign_long(state_t *s)
{
    return limb64_qdsa_sign(&s->context.qdsa, NULL, 0, zeros, sizeof zeros, OUT(s), NULL, NULL);
}

static int ecdsa_keygen(state_t *s)
{
    int status = limb64_ecdsa_gen_key(&s->context.ecdsa, draw, s);
    return status ? status : limb64_ecdsa_write_public_key(&s->context.ecdsa, OUT(s));
}

static int ecdsa_sign(state_t *s)
{
    return limb64_ecdsa_sign_digest(&s->context.ecdsa, message, sizeof message, OUT(s), NULL, NULL);
}

static int ecdsa_sign_masked(state_t *s)
{
    return limb64_ecdsa_sign_digest(&s->context.ecdsa, message, sizeof message, OUT(s), draw, s);
}

/* A key from a certificate is used once, so reading it is part of the work. */
static int ecdsa_verify(state_t *s)
{
    limb64_ecdsa_context *ctx = &s->context.ecdsa;
    int status = limb64_ecdsa_read_public_key(ctx, s->key, s->key_len);

    s->out_len = s->in_len;
    return status ? status
                  : limb64_ecdsa_verify_digest(ctx, message, sizeof message, s->in, s->in_len);
}

/* Takes in a secret key in each way, writes it back, and signs with masks but no hedge. */
static int ecdsa_import(state_t *s)
{
    limb64_ecdsa_context *ctx = &s->context.ecdsa;
    int status = limb64_ecdsa_gen_key(ctx, draw, s);
    if (status == 0)
        status = limb64_ecdsa_read_secret_key(ctx, s->random, s->secret_key_len, draw, s);
    if (status == 0)
        status = limb64_ecdsa_read_secret_key_alone(ctx, s->random, s->secret_key_len);
    if (status == 0)
        status = limb64_ecdsa_write_secret_key(ctx, OUT(s));
    if (status == 0)
        status = limb64_ecdsa_sign_digest_deterministic(ctx, message, 1, OUT(s), draw, s);
    return status;
}

static int eddsa_keygen(state_t *s)
{
    int status = limb64_eddsa_gen_key(&s->context.eddsa, draw, s);
    return status ? status : limb64_eddsa_write_public_key(&s->context.eddsa, OUT(s));
}

static int eddsa_sign(state_t *s)
{
    return limb64_eddsa_sign(&s->context.eddsa, message, sizeof message, OUT(s), NULL, NULL);
}

static int eddsa_sign_masked(state_t *s)
{
    return limb64_eddsa_sign(&s->context.eddsa, message, sizeof message, OUT(s), draw, s);
}

static int eddsa_verify(state_t *s)
{
    limb64_eddsa_context *ctx = &s->context.eddsa;
    int status = limb64_eddsa_read_public_key(ctx, s->key, s->key_len);

    s->out_len = s->in_len;
    return status ? status : limb64_eddsa_verify(ctx, message, sizeof message, s->in, s->in_len);
}

/* Takes in a secret key in each way, writes it back, and signs a long message with masks. */
static int eddsa_import(state_t *s)
{
    limb64_eddsa_context *ctx = &s->context.eddsa;
    int status = limb64_eddsa_gen_key(ctx, draw, s);
    if (status == 0)
        status = limb64_eddsa_read_secret_key(ctx, s->random, s->secret_key_len, draw, s);
    if (status == 0)
        status = limb64_eddsa_write_secret_key(ctx, OUT(s));
    return status ? status : limb64_eddsa_sign(ctx, zeros, sizeof zeros, OUT(s), draw, s);
}

/* Takes a step that comes before the workload's own, and keeps its output as the next input. */
static int take_step(state_t *s, int (*step)(state_t *s), uint64_t *seed)
{
    int status = perform(s, step);
    memcpy(s->in, s->out, sizeof s->in);
    s->in_len = s->out_len;
    s->out_len = 0;
    workload_fill(s->random, s->secret_key_len, seed);
    return status;
}

/* Starts a state whose context has just been set up, with that `status`. */
static int begin(state_t *s, int status, limb64_strategy_id strategy, uint64_t *seed)
{
    if (status != 0)
        return status;
    s->strategy = strategy;
    s->secret_key_len = limb64_keys_type(LIMB64_KEY_STATE(&s->context))->secret_key_size;
    workload_fill(s->random, s->secret_key_len, seed);
    return 0;
}

static int prepare_dh(const workload *w, workload_state *state, limb64_strategy_id strategy,
                      uint64_t seed)
{
    state_t *s = &state->key_pair;
    int status = begin(s, limb64_dh_setup(&s->context.dh, dh_ids[w->field]), strategy, &seed);
    const bool has_key = strstr(w->operation, "secret") != NULL;

    if (status == 0 && (has_key || strstr(w->operation, "alone")))
        status = take_step(s, dh_keygen, &seed); /* the peer's */
    if (status == 0 && has_key)
        status = perform(s, dh_keygen);
    s->out_len = 0;
    return status;
}

/* Signing needs a key, and verifying a signature too. */
static int prepare_signer(const workload *w, state_t *s, int (*keygen)(state_t *s),
                          int (*sign)(state_t *s), uint64_t *seed)
{
    const bool verifies = strstr(w->operation, "verify") != NULL;
    int status = 0;

    if (verifies || strstr(w->operation, "sign"))
        status = take_step(s, keygen, seed);
    memcpy(s->key, s->in, sizeof s->key);
    s->key_len = s->in_len;
    return status == 0 && verifies ? take_step(s, sign, seed) : status;
}

#define DEFINE_PREPARE(of)                                                                         \
    static int prepare_##of(const workload *w, workload_state *state, limb64_strategy_id strategy, \
                            uint64_t seed)                                                         \
    {                                                                                              \
        state_t *s = &state->key_pair;                                                             \
        int status = limb64_##of##_setup(&s->context.of, of##_ids[w->field]);                      \
        status = begin(s, status, strategy, &seed);                                                \
        return status ? status : prepare_signer(w, s, of##_keygen, of##_sign, &seed);              \
    }

DEFINE_PREPARE(qdsa)
DEFINE_PREPARE(ecdsa)
DEFINE_PREPARE(eddsa)

#define DEFINE_RUN(step, ...)                                                                      \
    static const char *const calls_##step[] = {__VA_ARGS__};                                       \
    static int run_##step(workload_state *state)                                                   \
    {                                                                                              \
        return perform(&state->key_pair, step);                                                    \
    }

DEFINE_RUN(dh_keygen, "limb64_dh_gen_key", NULL)
DEFINE_RUN(dh_secret, "limb64_dh_calc_secret", NULL)
DEFINE_RUN(dh_keygen_masked, "limb64_dh_gen_key", NULL)
DEFINE_RUN(dh_secret_masked, "limb64_dh_calc_secret", NULL)
DEFINE_RUN(dh_import, "limb64_dh_read_secret_key", "limb64_dh_write_secret_key", NULL)
DEFINE_RUN(dh_import_alone, "limb64_dh_read_secret_key_alone", NULL)
DEFINE_RUN(qdsa_keygen, "limb64_qdsa_gen_key", NULL)
DEFINE_RUN(qdsa_sign, "limb64_qdsa_sign", NULL)
DEFINE_RUN(qdsa_sign_masked, "limb64_qdsa_sign", NULL)
DEFINE_RUN(qdsa_sign_long, "limb64_qdsa_sign", NULL)
DEFINE_RUN(qdsa_verify, NULL)
DEFINE_RUN(qdsa_import, "limb64_qdsa_read_secret_key", "limb64_qdsa_write_secret_key",
           "limb64_qdsa_sign_digest", NULL)
DEFINE_RUN(ecdsa_sign, "limb64_ecdsa_sign_digest", NULL)
DEFINE_RUN(ecdsa_sign_masked, "limb64_ecdsa_sign_digest", NULL)
DEFINE_RUN(ecdsa_verify, NULL)
DEFINE_RUN(ecdsa_import, "limb64_ecdsa_gen_key", "limb64_ecdsa_read_secret_key",
           "limb64_ecdsa_read_secret_key_alone", "limb64_ecdsa_write_secret_key",
           "limb64_ecdsa_sign_digest_deterministic", NULL)
DEFINE_RUN(eddsa_sign, "limb64_eddsa_sign", NULL)
DEFINE_RUN(eddsa_sign_masked, "limb64_eddsa_sign", NULL)
DEFINE_RUN(eddsa_verify, NULL)
DEFINE_RUN(eddsa_import, "limb64_eddsa_gen_key", "limb64_eddsa_read_secret_key",
           "limb64_eddsa_write_secret_key", "limb64_eddsa_sign", NULL)

/* X25519 clears some bits of its secret key, so the random bytes join the result. */
static size_t result(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    const state_t *s = &state->key_pair;
    memcpy(out, s->random, s->secret_key_len);
    memcpy(out + s->secret_key_len, s->out, s->out_len);
    return s->out_len == 0 ? 0 : s->secret_key_len + s->out_len;
}

static size_t random_bytes(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] =
        (workload_span){offsetof(workload_state, key_pair.random), state->key_pair.secret_key_len};
    return 1;
}

static size_t secret_key(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    const limb64_key_type *type = limb64_keys_type(LIMB64_KEY_STATE(&state->key_pair.context));

    out[0] = (workload_span){offsetof(workload_state, key_pair.context) + sizeof(limb64_key_state),
                             type->secret_part_size};
    return 1;
}

static size_t key_and_masks(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    random_bytes(state, out);
    out[1] = out[0];
    return secret_key(state, out) + 1;
}

/* The lines share their C code, and so do P-256 and P-384. The first of each stands for them in a
 * quick run. */
#define ENTRY_OF(scheme_name, is_quick, NAME, label, of, text, op, secrets_of)                     \
    {                                                                                              \
        .name = #label "/" #of "-" text, .operation = #of "-" text, .scheme = (scheme_name),       \
        .field = LIMB64_FIELD_##NAME,                                                              \
        .quick = (is_quick) && (LIMB64_FIELD_##NAME == LIMB64_FIELD_KL2519 ||                      \
                                LIMB64_FIELD_##NAME == LIMB64_FIELD_X25519 ||                      \
                                LIMB64_FIELD_##NAME == LIMB64_FIELD_P256),                         \
        .whole = true, .calls = calls_##of##_##op, .prepare = prepare_##of,                        \
        .run = run_##of##_##op, .result = result, .secrets = (secrets_of)                          \
    }
#define ENTRY(NAME, label, of, op, secrets_of)                                                     \
    ENTRY_OF(#of, true, NAME, label, of, #op, op, secrets_of)
#define MASKED(is_quick, NAME, label, of, op, secrets_of)                                          \
    ENTRY_OF("masked", is_quick, NAME, label, of, #op "-masked", op##_masked, secrets_of)

/* The imports are masked too, and stand for key generation and signing in a quick run. */
#define DH(NAME, name)                                                                             \
    ENTRY(NAME, name, dh, keygen, random_bytes), ENTRY(NAME, name, dh, secret, secret_key),        \
        MASKED(false, NAME, name, dh, keygen, random_bytes),                                       \
        MASKED(true, NAME, name, dh, secret, key_and_masks),
#define QDSA(NAME, name)                                                                           \
    ENTRY(NAME, name, qdsa, keygen, random_bytes), ENTRY(NAME, name, qdsa, sign, secret_key),      \
        ENTRY(NAME, name, qdsa, verify, secret_key),                                               \
        MASKED(false, NAME, name, qdsa, sign, key_and_masks),
#define ECDSA(NAME, name)                                                                          \
    ENTRY(NAME, name, ecdsa, sign, secret_key), ENTRY(NAME, name, ecdsa, verify, random_bytes),    \
        MASKED(true, NAME, name, ecdsa, sign, key_and_masks),
#define ECDSA_IMPORT(NAME, name) ENTRY(NAME, name, ecdsa, import, random_bytes),
#define DH_IMPORT_ALONE(is_quick, NAME, name)                                                      \
    ENTRY_OF("dh", is_quick, NAME, name, dh, "import-alone", import_alone, random_bytes),
#define DH_IMPORT(NAME, name) ENTRY(NAME, name, dh, import, random_bytes),
#define QDSA_IMPORT(NAME, name)                                                                    \
    ENTRY(NAME, name, qdsa, import, random_bytes),                                                 \
        ENTRY_OF("qdsa", true, NAME, name, qdsa, "sign-long", sign_long, secret_key),

static const workload dh[] = {LIMB64_DH_FIELDS(DH)};
static const workload qdsa[] = {LIMB64_LINE_FIELDS(QDSA)};
static const workload ecdsa[] = {LIMB64_ECC_FIELDS(ECDSA)};
static const workload eddsa[] = {ENTRY(X25519, x25519, eddsa, sign, secret_key),
                                 ENTRY(X25519, x25519, eddsa, verify, random_bytes),
                                 MASKED(false, X25519, x25519, eddsa, sign, key_and_masks)};
static const workload dh_imports[] = {DH_IMPORT_ALONE(true, X25519, x25519) DH_IMPORT_ALONE(
    false, P256, p256) LIMB64_DH_FIELDS(DH_IMPORT)};
static const workload ecdsa_imports[] = {LIMB64_ECC_FIELDS(ECDSA_IMPORT)};
static const workload eddsa_imports[] = {ENTRY(X25519, x25519, eddsa, import, random_bytes)};
static const workload qdsa_imports[] = {LIMB64_LINE_FIELDS(QDSA_IMPORT)};

/* A verification needs a signature, so a build that cannot sign has no workload of that scheme. */
#define DEFINE_FAMILY_IF(built, name, array)                                                       \
    const workload_family name = {array, (built) ? sizeof(array) / sizeof *(array) : 0}
DEFINE_FAMILY_IF(LIMB64_WITH_DH, dh_workloads, dh);
DEFINE_FAMILY_IF(LIMB64_WITH_DH, dh_extra_workloads, dh_imports);
DEFINE_FAMILY_IF(LIMB64_WITH_QDSA_SIGN, qdsa_workloads, qdsa);
DEFINE_FAMILY_IF(LIMB64_WITH_QDSA_SIGN, qdsa_extra_workloads, qdsa_imports);
DEFINE_FAMILY_IF(LIMB64_WITH_ECDSA_SIGN, ecdsa_workloads, ecdsa);
DEFINE_FAMILY_IF(LIMB64_WITH_ECDSA_SIGN, ecdsa_extra_workloads, ecdsa_imports);
DEFINE_FAMILY_IF(LIMB64_WITH_EDDSA_SIGN, eddsa_workloads, eddsa);
DEFINE_FAMILY_IF(LIMB64_WITH_EDDSA_SIGN, eddsa_extra_workloads, eddsa_imports);
