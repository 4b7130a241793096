/* ML-DSA through the public calls: Wycheproof's cases, digests of regenerated keys and signatures,
 * and what an expanded key or a signature must be. */
#include <stdio.h>
#include <string.h>

#include "mldsa/mldsa.h"
#include "tests/support/strategies.h"
#include "tests/support/test.h"
#include "tests/support/vectors.h"

typedef struct {
    limb64_mldsa_id id;
    int name;
    size_t k, l, eta, omega;
    int32_t z_limit;        /* gamma1 - beta */
    const char *digests[2]; /* after the quick and the long run */
} parameter_set;

/* OpenSSL 4.0.1 gives the same digests. */
static const parameter_set sets[] = {
    {LIMB64_MLDSA_44,
     44,
     4,
     4,
     2,
     80,
     (1 << 17) - 78,
     {"8eae2c3be9e1a6f34d06a9ce55af3f16202bb5963cf82d22d764ccb16f4e29bd",
      "78f7476bbd4fa355147c7c4be34ee16a00198a944a6214c293d16ae25d211470"}},
    {LIMB64_MLDSA_65,
     65,
     6,
     5,
     4,
     55,
     (1 << 19) - 196,
     {"b5d8b261157fb46d109931d3441a766eae36971a8f5adf7d9ae3e470859b6bb2",
      "0041a390e6c703c3109fcd219585e8e52ac103507efc287a4a2eec8ca038d275"}},
    {LIMB64_MLDSA_87,
     87,
     8,
     7,
     2,
     75,
     (1 << 19) - 120,
     {"5f4f568f5b18cda1d94ccb1bc1f14417413b0a00c040e215cbee0ff135ace180",
      "11ca6547f89fa206bceb175abfa0e0f6780e207b29b6ef7f09d608f07efa967a"}},
};

typedef struct {
    unsigned char bytes[8192];
    size_t len;
} buffer;

#define IN(b) (b).bytes, (b).len
#define OUT(b) (b).bytes, sizeof(b).bytes, &(b).len

static limb64_mldsa_context ctx;

static void set_up(const parameter_set *set, bool signs)
{
    if (limb64_mldsa_setup(&ctx, set->id) != 0 || (signs && !LIMB64_WITH_MLDSA_SIGN))
        skip();
}

static int give(void *bytes, unsigned char *out, size_t len)
{
    assert_int_equal(len, 32);
    memcpy(out, bytes, len);
    return 0;
}

/* ---- Wycheproof ---- */

/* A member that is missing is empty. */
static buffer member(const cJSON *object, const char *name)
{
    buffer b = {.len = 0};
    if (cJSON_IsString(cJSON_GetObjectItem(object, name)))
        b.len = vectors_bytes(b.bytes, sizeof b.bytes, object, name);
    return b;
}

static int verify_case(const cJSON *group, const cJSON *test)
{
    const buffer key = member(group, "publicKey"), context = member(test, "ctx");
    const buffer msg = member(test, "msg"), sig = member(test, "sig");
    const int error = limb64_mldsa_read_public_key(&ctx, IN(key));

    return error ? error : limb64_mldsa_verify(&ctx, IN(context), IN(msg), IN(sig));
}

static int sign_case(const cJSON *group, const cJSON *test)
{
    const buffer seed = member(group, "privateSeed"), context = member(test, "ctx");
    const buffer msg = member(test, "msg"), key = member(group, "publicKey");
    const buffer sig = member(test, "sig");
    buffer rnd = member(test, "rnd"), out;

    int error = limb64_mldsa_read_secret_key(&ctx, IN(seed), NULL, NULL);
    if (error)
        return error;
    assert_int_equal(limb64_mldsa_write_public_key(&ctx, OUT(out)), 0);
    assert_true(out.len == key.len && memcmp(out.bytes, key.bytes, key.len) == 0);
    error = limb64_mldsa_sign(&ctx, IN(context), IN(msg), OUT(out), rnd.len ? give : NULL, &rnd);
    assert_true(error || (out.len == sig.len && memcmp(out.bytes, sig.bytes, sig.len) == 0));
    return error;
}

/* A case that gives mu in place of a message is not for the pure variant. */
static void wycheproof(const parameter_set *set, const char *kind,
                       int (*run)(const cJSON *group, const cJSON *test))
{
    const cJSON *group, *test;
    size_t count = 0;
    char name[64];

    set_up(set, run == sign_case);
    snprintf(name, sizeof name, "wycheproof/mldsa_%d_%s_test.json", set->name, kind);
    cJSON *file = vectors_load_public(name);
    for (limb64_strategy_id s = 0; next_strategy(LIMB64_FIELD_MLDSA, &s);) {
        cJSON_ArrayForEach(group, vectors_get(file, "testGroups"))
        {
            cJSON_ArrayForEach(test, vectors_get(group, "tests"))
            {
                if (!cJSON_HasObjectItem(test, "msg"))
                    continue;
                if ((run(group, test) == 0) !=
                    (strcmp(vectors_string(test, "result"), "valid") == 0))
                    fail_msg("%s: case %d", name, vectors_get(test, "tcId")->valueint);
                count++;
            }
        }
    }
    print_message("%zu runs of a case\n", count);
    assert_true(count >= 50);
    cJSON_Delete(file);
}

/* ---- Regenerated outputs ---- */

/* Case n draws from SHAKE128 of nothing: a seed, rnd, a context of 37 n mod 256 bytes and a message
 * of 61 n mod 400. Its outputs are the public key, the expanded key, the deterministic signature
 * and the hedged one, which comes from the key as it is read back. The digest is SHAKE128 of them
 * all. */
static void regenerate(size_t cases, const char *digest)
{
    limb64_sponge inputs, outputs;
    buffer seed = {.len = 32}, rnd = {.len = 32}, context, msg, key, expanded, sig;

    limb64_sponge_init(&inputs, LIMB64_SHAKE128);
    limb64_sponge_init(&outputs, LIMB64_SHAKE128);
    for (size_t n = 0; n < cases; n++) {
        context.len = 37 * n % 256;
        msg.len = 61 * n % 400;
        limb64_sponge_squeeze(&inputs, IN(seed));
        limb64_sponge_squeeze(&inputs, IN(rnd));
        limb64_sponge_squeeze(&inputs, IN(context));
        limb64_sponge_squeeze(&inputs, IN(msg));

        assert_int_equal(limb64_mldsa_gen_key(&ctx, give, &seed), 0);
        assert_int_equal(limb64_mldsa_write_public_key(&ctx, OUT(key)), 0);
        limb64_sponge_absorb(&outputs, IN(key));
        assert_int_equal(limb64_mldsa_write_expanded_key(&ctx, OUT(expanded)), 0);
        limb64_sponge_absorb(&outputs, IN(expanded));
        assert_int_equal(limb64_mldsa_sign(&ctx, IN(context), IN(msg), OUT(sig), NULL, NULL), 0);
        limb64_sponge_absorb(&outputs, IN(sig));
        assert_int_equal(limb64_mldsa_read_secret_key(&ctx, IN(expanded), NULL, NULL), 0);
        assert_int_equal(limb64_mldsa_sign(&ctx, IN(context), IN(msg), OUT(sig), give, &rnd), 0);
        limb64_sponge_absorb(&outputs, IN(sig));
        assert_int_equal(limb64_mldsa_verify(&ctx, IN(context), IN(msg), IN(sig)), 0);
    }
    limb64_sponge_squeeze(&outputs, IN(seed));
    assert_int_equal(vectors_from_hex(IN(rnd), digest), 32);
    assert_memory_equal(seed.bytes, rnd.bytes, 32);
}

static void digests(const parameter_set *set)
{
    set_up(set, true);
    for (limb64_strategy_id s = 0; next_strategy(LIMB64_FIELD_MLDSA, &s);)
        regenerate(test_is_full() ? 100 : 4, set->digests[test_is_full()]);
}

/* ---- Rare paths and bad inputs ---- */

static void make_key(const parameter_set *set)
{
    uint64_t seed = 1;
    set_up(set, true);
    assert_int_equal(limb64_mldsa_gen_key(&ctx, test_rng, &seed), 0);
}

/* Adds to a field of a packed string, and returns what it was. */
static unsigned add_to_field(unsigned char *bytes, size_t index, size_t bits, unsigned amount)
{
    unsigned was = 0;
    for (size_t i = 0, at = index * bits; i < bits; i++, at++)
        was |= (bytes[at / 8] >> at % 8 & 1u) << i;
    for (size_t i = 0, at = index * bits; i < bits; i++, at++)
        bytes[at / 8] ^= (unsigned char)(((was ^ (was + amount)) >> i & 1) << at % 8);
    return was;
}

static void expanded_keys(const parameter_set *set)
{
    const size_t bits = set->eta == 2 ? 3 : 4;
    const size_t s1 = 128, s2 = s1 + 32 * bits * set->l, t0 = s2 + 32 * bits * set->k;
    buffer good, bad, out;

    make_key(set);
    assert_int_equal(limb64_mldsa_write_expanded_key(&ctx, OUT(good)), 0);
    const limb64_mldsa_context before = ctx;

    /* Both ends of each part but K, which is free. */
    const size_t ends[] = {0, 31, 64, s1 - 1, s1, s2 - 1, s2, t0 - 1, t0, good.len - 1};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        bad = good;
        bad.bytes[ends[i]] ^= 1;
        assert_int_equal(limb64_mldsa_read_secret_key(&ctx, IN(bad), NULL, NULL),
                         LIMB64_ERR_INVALID_KEY);
        assert_memory_equal(&ctx, &before, sizeof ctx);
    }

    /* A value of s2 and that of t0 move together, so that only the range can be at fault. */
    bad = good;
    for (unsigned field = add_to_field(bad.bytes + s2, 0, bits, 0); field < (1u << bits) - 1;) {
        field = add_to_field(bad.bytes + s2, 0, bits, 1) + 1;
        assert_true(add_to_field(bad.bytes + t0, 0, MLDSA_D, 1) < (1 << MLDSA_D) - 1);
        assert_int_equal(limb64_mldsa_read_secret_key(&ctx, IN(bad), NULL, NULL),
                         field <= 2 * set->eta ? 0 : LIMB64_ERR_INVALID_KEY);
    }

    /* It has no seed to write. */
    assert_int_equal(limb64_mldsa_read_secret_key(&ctx, IN(good), NULL, NULL), 0);
    assert_int_equal(limb64_mldsa_write_secret_key(&ctx, OUT(out)), 0);
    assert_true(out.len == good.len && memcmp(out.bytes, good.bytes, good.len) == 0);
}

/* Each other way to write the same hints is refused, and any other change fails. */
static void changed_signatures(const parameter_set *set)
{
    buffer good, bad;

    make_key(set);
    assert_int_equal(limb64_mldsa_sign(&ctx, NULL, 0, NULL, 0, OUT(good), NULL, NULL), 0);
    unsigned char *ends = bad.bytes + good.len - set->k, *places = ends - set->omega;
    bad = good;
    const size_t count = ends[set->k - 1];
    assert_true(ends[0] >= 2 && count < set->omega);

    for (int change = 0; change < 8; change++, bad = good) {
        const unsigned char first = places[0];
        switch (change) {
        case 0: /* out of order */
            places[0] = places[1];
            places[1] = first;
            break;
        case 1: /* twice */
            places[ends[set->k - 1]++] = places[count - 1];
            break;
        case 2:
            places[set->omega - 1] = 1;
            break;
        case 3:
            ends[1] = (unsigned char)(ends[0] - 1);
            break;
        case 4:
            ends[set->k - 1] = (unsigned char)(set->omega + 1);
            break;
        case 5: /* one hint fewer */
            places[--ends[set->k - 1]] = 0;
            break;
        default: /* the commitment, and z */
            *(change == 6 ? bad.bytes + 31 : places - 2) ^= 1;
        }
        assert_int_equal(limb64_mldsa_verify(&ctx, NULL, 0, NULL, 0, IN(bad)),
                         change < 5 ? LIMB64_ERR_INVALID_ENCODING : LIMB64_ERR_VERIFY_FAILED);
    }
    assert_int_equal(limb64_mldsa_verify(&ctx, NULL, 0, NULL, 0, IN(good)), 0);
}

/* Under a public key of zeros the challenge drops out, so any z has a signature with no hints. This
 * gives the verdict on the one whose z is 0 but for its last value. */
static int verify_response(const limb64_mldsa_set *set, int32_t last)
{
    static const unsigned char key[LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE];
    const size_t z_bytes = (size_t)32 * set->z_bits, w1_bytes = (size_t)32 * set->w1_bits;
    const mldsa_strategy kernels = mldsa_current();
    const limb64_mldsa_message message = {0};
    poly z[MLDSA_MAX_L] = {0}, ring[MLDSA_MAX_L];
    buffer sig = {.len = limb64_mldsa_scheme_of(&ctx)->signature_size}, w1;
    unsigned char mu[MLDSA_HASH_BYTES];
    limb64_mldsa_matrix matrix;

    z[set->l - 1].c[MLDSA_N - 1] = last;
    for (size_t j = 0; j < set->l; j++) {
        MLDSA_KERNEL(kernels, pack)
        (sig.bytes + set->commitment_bytes + j * z_bytes, &z[j], set->z_bits);
        poly_ntt(kernels, &z[j]);
    }
    limb64_mldsa_matrix_start(&matrix, kernels, key, set->k, set->l, ring, 1, NULL);
    for (size_t i = 0; i < set->k; i++) {
        poly_product(kernels, ring, limb64_mldsa_matrix_row_var(&matrix), z, set->l);
        poly_decompose(kernels, w1.bytes + i * w1_bytes, ring, set->w1_bits);
    }
    limb64_mldsa_hash(mu, sizeof mu, key, mldsa_public_key_bytes(set), NULL, 0);
    limb64_mldsa_represent(mu, mu, &message);
    limb64_mldsa_hash(sig.bytes, set->commitment_bytes, mu, sizeof mu, w1.bytes, set->k * w1_bytes);
    assert_int_equal(limb64_mldsa_read_public_key(&ctx, key, mldsa_public_key_bytes(set)), 0);
    return limb64_mldsa_verify(&ctx, NULL, 0, NULL, 0, IN(sig));
}

static void long_responses(const parameter_set *set)
{
    set_up(set, false);
    const limb64_mldsa_set *parameters = limb64_mldsa_scheme_of(&ctx)->key.parameters;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        assert_int_equal(verify_response(parameters, sign * (set->z_limit - 1)), 0);
        assert_int_equal(verify_response(parameters, sign * set->z_limit),
                         LIMB64_ERR_VERIFY_FAILED);
    }
}

/* With a t0 at its bound nearly every candidate has too many hints, which is otherwise rare. */
static void too_many_hints(const parameter_set *set)
{
    const unsigned char rnd[32] = {0};
    const limb64_mldsa_message message = {0};
    limb64_mldsa_secret *key = (limb64_mldsa_secret *)ctx.LIMB64_PRIVATE(key);
    uint64_t seed = 2;
    buffer sig;

    make_key(set);
    const limb64_mldsa_scheme *scheme = limb64_mldsa_scheme_of(&ctx);
    for (size_t i = 0; i < set->k; i++)
        for (size_t j = 0; j < MLDSA_N; j++)
            key->rows[i].t0[j] = test_random(&seed) & 1 ? 3600 : -3600;
    unsigned refused = 0;
    for (key->tr[0] = 0; key->tr[0] < 2; key->tr[0]++) {
        refused += scheme->sign(sig.bytes, key, &message, rnd).hinted - 1;
        assert_in_range(sig.bytes[scheme->signature_size - 1], 1, set->omega);
    }
    assert_in_range(refused, 1, 100);
}

#define DEFINE_TESTS(name, set)                                                                    \
    DEFINE_TEST(wycheproof_verify_##name, wycheproof(set, "verify", verify_case))                  \
    DEFINE_TEST(wycheproof_sign_##name, wycheproof(set, "sign_seed", sign_case))                   \
    DEFINE_TEST(digests_##name, digests(set))                                                      \
    DEFINE_TEST(expanded_keys_##name, expanded_keys(set))                                          \
    DEFINE_TEST(changed_signatures_##name, changed_signatures(set))                                \
    DEFINE_TEST(long_responses_##name, long_responses(set))                                        \
    DEFINE_TEST(too_many_hints_##name, too_many_hints(set))
DEFINE_TESTS(44, &sets[0])
DEFINE_TESTS(65, &sets[1])
DEFINE_TESTS(87, &sets[2])

#define LIST(name)                                                                                 \
    cmocka_unit_test(wycheproof_verify_##name), cmocka_unit_test(wycheproof_sign_##name),          \
        cmocka_unit_test(digests_##name), cmocka_unit_test(expanded_keys_##name),                  \
        cmocka_unit_test(changed_signatures_##name), cmocka_unit_test(long_responses_##name),      \
        cmocka_unit_test(too_many_hints_##name),

int main(void)
{
    const struct CMUnitTest tests[] = {LIMB64_MLDSA_SETS(LIST)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
