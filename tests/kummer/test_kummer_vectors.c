/* The vectors of the Kummer lines and X25519, under every available strategy: the copies in
 * tests/vectors, and the whole files if LIMB64_VECTORS names their folder. */
#include <stdio.h>
#include <string.h>

#include <limb64/limb64.h>

#include "core/limbs.h"
#include "kummer/lines/curve.h"
#include "kummer/x25519/x25519.h"
#include "tests/support/test.h"
#include "tests/support/vectors.h"

enum { MAX = LIMB64_KUMMER_MAX_WORDS };

typedef struct {
    limb64_field_id field;
    limb64_dh_id dh;
    limb64_qdsa_id qdsa;
    const limb64_kummer_curve *curve;
    const limb64_kummer_kernels *k;
} subject;

typedef struct {
    size_t len;
    unsigned char at[2048];
} bytes;

static bytes member(const cJSON *vector, const char *name)
{
    bytes b;
    b.len = vectors_bytes(b.at, sizeof b.at, vector, name);
    return b;
}

static void assert_member(const cJSON *vector, const char *name, const unsigned char *got,
                          size_t len)
{
    bytes expected = member(vector, name);
    assert_int_equal(len, expected.len);
    assert_memory_equal(got, expected.at, len);
}

static void number(const subject *s, uint64_t *r, const cJSON *hex)
{
    unsigned char in[8 * MAX] = {0};
    vectors_from_hex(in, sizeof in, cJSON_GetStringValue(hex));
    for (size_t i = 0; i < s->curve->words; i++)
        r[i] = limbs_load(in + 8 * i);
}

static size_t point_size(const subject *s)
{
    return (s->curve->bits + 7) / 8;
}

static void ladder(const subject *s, unsigned char *out, const uint64_t *k, const uint64_t *u)
{
    uint64_t xz[4 * MAX], start[4 * MAX];
    s->curve->ladder_start(s->k, start, u, NULL);
    s->k->ladder(xz, k, u, start);
    s->curve->reduce(xz);
    s->curve->reduce(xz + s->curve->words);
    s->curve->encode(s->k, out, xz);
}

static void check_mul_base(const subject *s, const cJSON *v)
{
    unsigned char wide[64] = {0}, out[8 * MAX];
    uint64_t k[MAX], xz[4 * MAX];
    vectors_bytes(wide, sizeof wide, v, "k");
    s->curve->scalar_from_hash(k, wide);
    s->curve->multiply_base(s->k, xz, k, NULL);
    s->curve->encode(s->k, out, xz);
    assert_member(v, "out", out, point_size(s));
}

/* The point (1 : 0) is null in the vectors, and encodes as 0. */
static void check_mul(const subject *s, const cJSON *v)
{
    const unsigned char zero[8 * MAX] = {0};
    unsigned char out[8 * MAX];
    uint64_t k[MAX], u[MAX];
    number(s, k, vectors_get(v, "k"));
    number(s, u, vectors_get(v, "u"));
    ladder(s, out, k, u);
    if (cJSON_IsNull(vectors_get(v, "out")))
        assert_memory_equal(out, zero, point_size(s));
    else
        assert_member(v, "out", out, point_size(s));
}

static void check_iterated(const subject *s, const cJSON *v)
{
    bool x25519 = s->field == LIMB64_FIELD_X25519;
    bytes k = member(v, x25519 ? "start" : "k"), u = member(v, x25519 ? "start" : "u");
    int iterations = vectors_get(v, "iterations")->valueint;

    if (iterations > (test_is_full() ? 1000 : 10))
        return;
    for (int i = 0; i < iterations; i++) {
        bytes next = k;
        uint64_t k_words[MAX], u_words[MAX];
        limbs_from_bytes(k_words, MAX, k.at, k.len);
        limbs_from_bytes(u_words, MAX, u.at, u.len);
        if (!x25519)
            ladder(s, next.at, k_words, u_words);
#if LIMB64_WITH_X25519
        else
            limb64_x25519(next.at, k.at, u.at, NULL);
#endif
        u = k;
        k = next;
    }
    assert_member(v, "out", k.at, k.len);
}

/* The library's third point is finite. The relation is symmetric, so any finite one can go last. */
static void check_relation(const subject *s, const cJSON *v)
{
    static const char *const names[] = {"p1", "p2", "p3"};
    const uint64_t zero[MAX] = {0};
    uint64_t points[3][2 * MAX];

    for (size_t i = 0; i < 3; i++) {
        number(s, points[i], cJSON_GetArrayItem(vectors_get(v, names[i]), 0));
        number(s, points[i] + s->curve->words, cJSON_GetArrayItem(vectors_get(v, names[i]), 1));
    }
    for (size_t i = 0; i < 3; i++) {
        unsigned char encoded[8 * MAX];
        uint64_t u[MAX];
        if (memcmp(points[i] + s->curve->words, zero, s->curve->words * sizeof *zero) == 0)
            continue;
        s->curve->encode(s->k, encoded, points[i]);
        limbs_from_bytes(u, MAX, encoded, point_size(s));
        assert_int_equal(s->curve->related_var(s->k, points[(i + 1) % 3], points[(i + 2) % 3], u),
                         cJSON_IsTrue(vectors_get(v, "holds")));
    }
}

static int key_error(const char *reason)
{
    if (strcmp(reason, "ok") == 0)
        return 0;
    return strcmp(reason, "length") == 0 ? LIMB64_ERR_INVALID_LENGTH : LIMB64_ERR_INVALID_KEY;
}

static limb64_dh_context dh_with(const subject *s, const cJSON *v, const char *seed_name)
{
    limb64_dh_context ctx;
    limb64_dh_init(&ctx);
    assert_int_equal(limb64_dh_setup(&ctx, s->dh), 0);
    if (seed_name) {
        bytes seed = member(v, seed_name);
        assert_int_equal(limb64_dh_read_secret_key(&ctx, seed.at, seed.len, NULL, NULL), 0);
    }
    return ctx;
}

static limb64_qdsa_context qdsa_of(const subject *s)
{
    limb64_qdsa_context ctx;
    limb64_qdsa_init(&ctx);
    assert_int_equal(limb64_qdsa_setup(&ctx, s->qdsa), 0);
    return ctx;
}

static void check_dh_public_key(const subject *s, const cJSON *v)
{
    limb64_dh_context ctx = dh_with(s, v, NULL);
    bytes key = member(v, "pk");
    assert_int_equal(limb64_dh_read_public_key(&ctx, key.at, key.len),
                     key_error(vectors_string(v, "dh")));
}

static void check_qdsa_public_key(const subject *s, const cJSON *v)
{
    limb64_qdsa_context ctx = qdsa_of(s);
    bytes key = member(v, "pk");
    assert_int_equal(limb64_qdsa_read_public_key(&ctx, key.at, key.len),
                     key_error(vectors_string(v, "qdsa")));
}

static void check_dh_key(const subject *s, const cJSON *v)
{
    limb64_dh_context ctx = dh_with(s, v, "seed");
    bytes key;
    assert_int_equal(limb64_dh_write_public_key(&ctx, key.at, sizeof key.at, &key.len), 0);
    assert_member(v, "pk", key.at, key.len);
}

/* A refusal must write nothing. */
static void agree(const limb64_dh_context *ctx, const cJSON *v, const char *peer_name, int error,
                  const char *secret_name)
{
    const unsigned char untouched[LIMB64_DH_MAX_SHARED_SECRET_SIZE] = {1};
    bytes peer = member(v, peer_name), secret = {1, {1}};
    assert_int_equal(limb64_dh_calc_secret(ctx, peer.at, peer.len, secret.at, sizeof untouched,
                                           &secret.len, NULL, NULL),
                     error);
    if (error) {
        assert_int_equal(secret.len, 0);
        assert_memory_equal(secret.at, untouched, sizeof untouched);
    } else {
        assert_member(v, secret_name, secret.at, secret.len);
    }
}

static void check_dh(const subject *s, const cJSON *v)
{
    limb64_dh_context ctx = dh_with(s, v, "seed");
    agree(&ctx, v, "peer", 0, "secret");
}

static void check_dh_invalid(const subject *s, const cJSON *v)
{
    limb64_dh_context ctx = dh_with(s, v, "seed");
    agree(&ctx, v, "peer", key_error(vectors_string(v, "reason")), NULL);
}

static void check_x25519(const subject *s, const cJSON *v)
{
    limb64_dh_context ctx = dh_with(s, v, "scalar");
    agree(&ctx, v, "u", cJSON_IsTrue(vectors_get(v, "zero")) ? LIMB64_ERR_INVALID_KEY : 0, "out");
#if LIMB64_WITH_X25519
    bytes u = member(v, "u"), scalar = member(v, "scalar");
    limb64_x25519(u.at, scalar.at, u.at, NULL);
    assert_member(v, "out", u.at, u.len);
#endif
}

static int replay(void *p_rng, unsigned char *out, size_t len)
{
    const bytes *random = p_rng;
    assert_int_equal(len, random->len);
    memcpy(out, random->at, len);
    return 0;
}

static void check_sign(const subject *s, const cJSON *v)
{
    bool digest = cJSON_HasObjectItem(v, "digest");
    limb64_qdsa_context ctx = qdsa_of(s);
    bytes seed = member(v, "seed"), random = member(v, "rnd"), context = member(v, "ctx");
    bytes msg = member(v, digest ? "digest" : "msg"), key = member(v, "pk"), sig = member(v, "sig");
    bytes out;

    int status = limb64_qdsa_gen_key(&ctx, replay, &seed);
    assert_int_equal(status, LIMB64_WITH_QDSA_SIGN ? 0 : LIMB64_ERR_FEATURE_UNAVAILABLE);
    assert_int_equal((digest ? limb64_qdsa_sign_digest : limb64_qdsa_sign)(
                         &ctx, context.at, context.len, msg.at, msg.len, out.at, sig.len, &out.len,
                         random.len ? replay : NULL, &random),
                     status);
    if (status == 0) {
        assert_member(v, "sig", out.at, out.len);
        assert_int_equal(limb64_qdsa_write_public_key(&ctx, out.at, key.len, &out.len), 0);
        assert_member(v, "pk", out.at, out.len);
    }

    assert_int_equal(limb64_qdsa_read_public_key(&ctx, key.at, key.len), 0);
    assert_int_equal(
        limb64_qdsa_verify(&ctx, context.at, context.len, msg.at, msg.len, sig.at, sig.len),
        digest ? LIMB64_ERR_VERIFY_FAILED : 0);
    if (digest)
        assert_int_equal(limb64_qdsa_verify_digest(&ctx, context.at, context.len, msg.at, msg.len,
                                                   sig.at, sig.len),
                         0);
}

static int verify_error(const char *reason)
{
    if (!reason)
        return 0;
    if (strcmp(reason, "length") == 0 || strncmp(reason, "pk_", 3) == 0)
        return key_error(reason);
    return strcmp(reason, "relation") == 0 ? LIMB64_ERR_VERIFY_FAILED : LIMB64_ERR_INVALID_ENCODING;
}

static void check_verify(const subject *s, const cJSON *v)
{
    limb64_qdsa_context ctx = qdsa_of(s);
    bytes key = member(v, "pk"), context = member(v, "ctx"), msg = member(v, "msg"),
          sig = member(v, "sig");

    int error = limb64_qdsa_read_public_key(&ctx, key.at, key.len);
    if (!error)
        error = limb64_qdsa_verify(&ctx, context.at, context.len, msg.at, msg.len, sig.at, sig.len);
    assert_int_equal(error == 0, cJSON_IsTrue(vectors_get(v, "valid")));
    assert_int_equal(error, verify_error(cJSON_GetStringValue(vectors_get(v, "reason"))));
}

static void check_file(const subject *s, const cJSON *file)
{
    const bool line = s->field != LIMB64_FIELD_X25519;
    const bool dh = line && LIMB64_WITH_DH, qdsa = line && LIMB64_WITH_QDSA;
    const struct {
        const char *name;
        void (*check)(const subject *s, const cJSON *v);
        bool applies;
    } kinds[] = {
        {"mul_base", check_mul_base, line},
        {"mul", check_mul, line},
        {"iterated", check_iterated, true},
        {"relation", check_relation, line},
        {"public_key", check_dh_public_key, dh},
        {"public_key", check_qdsa_public_key, qdsa},
        {"dh_key", check_dh_key, dh},
        {"dh", check_dh, dh},
        {"dh_invalid", check_dh_invalid, dh},
        {"sign", check_sign, qdsa},
        {"sign_digest", check_sign, qdsa},
        {"verify", check_verify, qdsa},
        {"x25519", check_x25519, !line},
    };

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!kinds[i].applies)
            continue;
        const cJSON *first = vectors_get(file, kinds[i].name)->child;
        assert_non_null(first);
        for (const cJSON *v = first; v; v = v->next)
            kinds[i].check(s, v);
    }
}

static void check_files(bool whole)
{
    subject subjects[] = {
        {LIMB64_FIELD_KL2519, LIMB64_DH_KL2519, LIMB64_QDSA_KL2519, NULL, NULL},
        {LIMB64_FIELD_KL25519, LIMB64_DH_KL25519, LIMB64_QDSA_KL25519, NULL, NULL},
        {LIMB64_FIELD_KL2663, LIMB64_DH_KL2663, LIMB64_QDSA_KL2663, NULL, NULL},
        {LIMB64_FIELD_X25519, LIMB64_DH_X25519, 0, NULL, NULL},
    };

    for (subject *s = subjects; s < subjects + COUNT_OF(subjects); s++) {
        char path[64];
        const char *folder = !whole ? "tests/vectors" : s->qdsa ? "kummer" : "x25519";
        snprintf(path, sizeof path, "%s/%s.json", folder, limb64_field_label(s->field));
        cJSON *file = whole ? vectors_load_public(path) : vectors_load(path);

        s->curve = limb64_kummer_curve_get(s->field);
        for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++) {
            /* A quick run leaves the whole files to the chosen strategy. */
            bool wanted = !whole || test_is_full() || id == limb64_choice_current(s->field);
            if (wanted && limb64_choice_available(s->field, id)) {
                s->k = s->curve->kernels[id];
                limb64_choice_force(id);
                check_file(s, file);
                limb64_choice_force(0);
            }
        }
        cJSON_Delete(file);
    }
}

static void copied_vectors(void **state)
{
    (void)state;
    check_files(false);
}

static void all_vectors(void **state)
{
    (void)state;
    check_files(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(copied_vectors),
                                       cmocka_unit_test(all_vectors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
