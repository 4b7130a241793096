/* The rules and the errors of BLS signatures, at both sizes. */
#include <limb64/limb64.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/test.h"

#if LIMB64_WITH_BLS

/* The size under test: its basic scheme is `first`, and the others follow. */
static limb64_bls_id first;
#define BASIC first
#define AUG (first + 1)
#define POP (first + 2)

typedef struct {
    unsigned char data[192];
    size_t len;
} bytes;

#define IN(b) (b).data, (b).len
#define OUT(b) (b).data, sizeof(b).data, &(b).len
#define OK(call) assert_int_equal(call, 0)
#define FAILS(call, error) assert_int_equal(call, LIMB64_ERR_##error)

static const bytes tag = {"a tag of our own", 16};

typedef struct {
    limb64_bls_context ctx;
    bytes pk, msg, sig;
} signer;

static signer new_signer(limb64_bls_id id, uint64_t seed, unsigned char message)
{
    signer s = {.msg = {{message}, 1}};
    limb64_bls_init(&s.ctx);
    OK(limb64_bls_setup(&s.ctx, id));
    OK(limb64_bls_gen_key(&s.ctx, test_rng, &seed));
    OK(limb64_bls_write_public_key(&s.ctx, OUT(s.pk)));
    OK(limb64_bls_sign(&s.ctx, IN(s.msg), OUT(s.sig), NULL, NULL));
    return s;
}

static bytes negated(bytes point)
{
    point.data[0] ^= 0x20;
    return point;
}

static bytes infinity_like(bytes point)
{
    return (bytes){{0xc0}, point.len};
}

static bytes sum_of(bytes a, bytes b)
{
    limb64_bls_aggregate_context ctx;
    OK(limb64_bls_aggregate_starts(&ctx, BASIC));
    OK(limb64_bls_aggregate_update(&ctx, IN(a)));
    OK(limb64_bls_aggregate_update(&ctx, IN(b)));
    OK(limb64_bls_aggregate_finish(&ctx, OUT(a)));
    return a;
}

static bytes uncompressed(bytes point)
{
    limb64_bls12_381_g1 p;
    limb64_bls12_381_g2 q;
    if (limb64_bls12_381_g1_read(&p, IN(point)) == 0) {
        OK(limb64_bls12_381_g1_write_uncompressed(&p, OUT(point)));
    } else {
        OK(limb64_bls12_381_g2_read(&q, IN(point)));
        OK(limb64_bls12_381_g2_write_uncompressed(&q, OUT(point)));
    }
    return point;
}

static int failing_rng(void *state, unsigned char *out, size_t len)
{
    (void)state;
    memset(out, 1, len);
    return -1;
}

static int stuck_rng(void *state, unsigned char *out, size_t len)
{
    return failing_rng(state, out, len) + 1;
}

static void calls_check_their_context(void **state)
{
    signer s = new_signer(POP, 1, 1);
    limb64_bls_context ctx;
    bytes out = {{0}, 1};
    (void)state;

    limb64_bls_init(NULL);
    limb64_bls_free(NULL);
    limb64_bls_init(&ctx);
    FAILS(limb64_bls_setup(NULL, POP), BAD_INPUT_DATA);
    FAILS(limb64_bls_setup(&ctx, POP + 1), BAD_INPUT_DATA);
    FAILS(limb64_bls_setup(&ctx, BASIC - 1), BAD_INPUT_DATA);
    FAILS(limb64_bls_set_tag(&ctx, IN(tag)), NOT_SET_UP);
    FAILS(limb64_bls_read_public_key(&ctx, IN(s.pk)), NOT_SET_UP);
    OK(limb64_bls_setup(&ctx, AUG));
    FAILS(limb64_bls_verify(&ctx, IN(s.msg), IN(s.sig)), NO_KEY);
    FAILS(limb64_bls_write_public_key(&ctx, OUT(out)), NO_KEY);
    assert_int_equal(out.len, 0);

    OK(limb64_bls_gen_key(&ctx, stuck_rng, NULL));
    FAILS(limb64_bls_pop_prove(&ctx, OUT(out), NULL, NULL), WRONG_SCHEME);
    FAILS(limb64_bls_pop_verify(&ctx, IN(s.sig)), WRONG_SCHEME);
    FAILS(limb64_bls_sign(&ctx, NULL, 1, OUT(out), NULL, NULL), BAD_INPUT_DATA);
    FAILS(limb64_bls_verify(&ctx, IN(s.msg), NULL, s.sig.len), BAD_INPUT_DATA);
    FAILS(limb64_bls_sign(&ctx, NULL, 0, out.data, s.sig.len - 1, &out.len, NULL, NULL),
          BUFFER_TOO_SMALL);
    FAILS(limb64_bls_write_public_key(&ctx, out.data, s.pk.len - 1, &out.len), BUFFER_TOO_SMALL);
    FAILS(limb64_bls_write_secret_key(&ctx, out.data, 31, &out.len), BUFFER_TOO_SMALL);
    assert_int_equal(out.data[0], 0);

    /* Reading a public key leaves nothing of a secret one. */
    OK(limb64_bls_read_public_key(&s.ctx, IN(s.pk)));
    FAILS(limb64_bls_sign(&s.ctx, IN(s.msg), OUT(out), NULL, NULL), NO_KEY);
    FAILS(limb64_bls_write_secret_key(&s.ctx, OUT(out)), NO_KEY);
    OK(limb64_bls_setup(&ctx, POP));
    OK(limb64_bls_read_public_key(&ctx, IN(s.pk)));
    assert_memory_equal(&ctx, &s.ctx, sizeof ctx);
}

static void a_bad_key_changes_nothing(void **state)
{
    static const unsigned char order[] =
        "\x73\xed\xa7\x53\x29\x9d\x7d\x48\x33\x39\xd8\x08\x09\xa1\xd8\x05"
        "\x53\xbd\xa4\x02\xff\xfe\x5b\xfe\xff\xff\xff\xff\x00\x00\x00\x01";
    static const unsigned char zeros[32];
    signer s = new_signer(BASIC, 1, 1);
    const limb64_bls_context before = s.ctx;
    const bytes infinity = infinity_like(s.pk), long_infinity = uncompressed(infinity);
    (void)state;

    FAILS(limb64_bls_read_secret_key(&s.ctx, order, 32, NULL, NULL), INVALID_KEY);
    FAILS(limb64_bls_read_secret_key(&s.ctx, zeros, 32, NULL, NULL), INVALID_KEY);
    FAILS(limb64_bls_read_secret_key(&s.ctx, order, 31, NULL, NULL), INVALID_LENGTH);
    FAILS(limb64_bls_derive_key(&s.ctx, order, 31, NULL, 0, NULL, 0, NULL, NULL), INVALID_LENGTH);
    FAILS(limb64_bls_derive_key(&s.ctx, order, 32, NULL, 1, NULL, 0, NULL, NULL), BAD_INPUT_DATA);
    FAILS(limb64_bls_gen_key(&s.ctx, failing_rng, NULL), RANDOM_FAILED);
    FAILS(limb64_bls_gen_key(&s.ctx, NULL, NULL), BAD_INPUT_DATA);
    FAILS(limb64_bls_read_public_key(&s.ctx, IN(infinity)), INVALID_KEY);
    FAILS(limb64_bls_read_public_key(&s.ctx, IN(long_infinity)), INVALID_KEY);
    FAILS(limb64_bls_read_public_key(&s.ctx, s.pk.data, s.pk.len - 1), INVALID_LENGTH);
    assert_memory_equal(&s.ctx, &before, sizeof before);
}

static void generation_is_derivation_with_the_default_salt(void **state)
{
    signer s = new_signer(BASIC, 1, 1);
    limb64_bls_context ctx = s.ctx;
    unsigned char ikm[32], salt[LIMB64_SHA256_SIZE];
    uint64_t seed = 1;
    (void)state;

    OK(test_rng(&seed, ikm, sizeof ikm));
    OK(limb64_sha256((const unsigned char *)"BLS-SIG-KEYGEN-SALT-", 20, salt));
    OK(limb64_bls_derive_key(&ctx, ikm, sizeof ikm, salt, 0, NULL, 0, NULL, NULL));
    assert_memory_not_equal(&ctx, &s.ctx, sizeof ctx);
    OK(limb64_bls_derive_key(&ctx, ikm, sizeof ikm, salt, sizeof salt, NULL, 0, NULL, NULL));
    assert_memory_equal(&ctx, &s.ctx, sizeof ctx);
}

static void errors_tell_an_encoding_from_a_forgery(void **state)
{
    signer s = new_signer(AUG, 1, 1);
    const bytes long_pk = uncompressed(s.pk), long_sig = uncompressed(s.sig);
    bytes sig = negated(s.sig);
    bool off_curve = false, outside = false;
    (void)state;

    OK(limb64_bls_read_public_key(&s.ctx, IN(long_pk)));
    OK(limb64_bls_verify(&s.ctx, IN(s.msg), IN(long_sig)));
    FAILS(limb64_bls_verify(&s.ctx, IN(s.msg), IN(sig)), VERIFY_FAILED);
    FAILS(limb64_bls_verify(&s.ctx, IN(s.msg), sig.data, sig.len + 1), INVALID_LENGTH);
    while (!off_curve || !outside) {
        sig.data[sig.len - 1]++;
        const int error = limb64_bls_verify(&s.ctx, IN(s.msg), IN(sig));
        assert_true(error == LIMB64_ERR_NOT_ON_CURVE || error == LIMB64_ERR_NOT_IN_SUBGROUP);
        *(error == LIMB64_ERR_NOT_ON_CURVE ? &off_curve : &outside) = true;
    }
    sig.data[0] &= 0x7f;
    FAILS(limb64_bls_verify(&s.ctx, IN(s.msg), IN(sig)), INVALID_ENCODING);
}

/* The Miller loop checks a signature in G2. |z| starts with the bits of 13, so with this point of
 * order 13 an addition there gives infinity. */
static void a_signature_of_small_order_is_outside_the_subgroup(void **state)
{
    static const char hex[] = "8e074268358ced055a27ab8de3bbdeb6d0c2949685103095e491dc537fc8ee47"
                              "4a73ce0b2826fae8eabfb3078a910b64157573f4c77585787c2c988585c1f6af"
                              "e39f5b91aacb37509b42ec71fceb51a1576fda15dac1031f8d26785d6b139784";
    signer s = new_signer(BASIC, 1, 1);
    bytes sig = {.len = sizeof hex / 2};
    (void)state;

    if (s.sig.len != sig.len)
        return; /* the signatures are in G1 */
    for (size_t i = 0; i < sig.len; i++)
        assert_int_equal(sscanf(hex + 2 * i, "%2hhx", &sig.data[i]), 1); /* NOLINT(cert-err34-c) */
    FAILS(limb64_bls_verify(&s.ctx, IN(s.msg), IN(sig)), NOT_IN_SUBGROUP);
    sig = infinity_like(sig);
    FAILS(limb64_bls_verify(&s.ctx, IN(s.msg), IN(sig)), VERIFY_FAILED);
}

static void a_tag_reaches_every_path_but_the_proofs(void **state)
{
    static const unsigned char own[300] = {1};
    unsigned char of_proofs[] = "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
    limb64_bls_fast_aggregate_verify_context fast;
    limb64_bls_aggregate_verify_context each;
    limb64_bls_batch_verify_context batch;
    signer s = new_signer(POP, 1, 1);
    bytes sig, proof;
    (void)state;

    of_proofs[17] = first == LIMB64_BLS_MIN_PK_BASIC ? '2' : '1';
    FAILS(limb64_bls_set_tag(&s.ctx, of_proofs, sizeof of_proofs - 1), BAD_INPUT_DATA);
    FAILS(limb64_bls_set_tag(&s.ctx, own, 0), BAD_INPUT_DATA);
    FAILS(limb64_bls_set_tag(&s.ctx, NULL, 1), BAD_INPUT_DATA);
    OK(limb64_bls_set_tag(&s.ctx, own, sizeof own));
    OK(limb64_bls_sign(&s.ctx, IN(s.msg), OUT(sig), NULL, NULL));
    OK(limb64_bls_pop_prove(&s.ctx, OUT(proof), NULL, NULL));
    OK(limb64_bls_set_tag(&s.ctx, NULL, 0));
    OK(limb64_bls_pop_verify(&s.ctx, IN(proof)));
    FAILS(limb64_bls_verify(&s.ctx, IN(s.msg), IN(sig)), VERIFY_FAILED);

    OK(limb64_bls_fast_aggregate_verify_starts(&fast, POP, own, sizeof own));
    OK(limb64_bls_fast_aggregate_verify_update(&fast, IN(s.pk)));
    OK(limb64_bls_fast_aggregate_verify_finish(&fast, IN(s.msg), IN(sig)));
    OK(limb64_bls_aggregate_verify_starts(&each, POP, own, sizeof own, NULL, 0));
    OK(limb64_bls_aggregate_verify_update(&each, IN(s.pk), IN(s.msg)));
    OK(limb64_bls_aggregate_verify_finish(&each, IN(sig)));
    OK(limb64_bls_batch_verify_starts(&batch, POP, own, sizeof own));
    OK(limb64_bls_batch_verify_update(&batch, IN(s.pk), IN(s.msg), IN(sig), stuck_rng, NULL));
    OK(limb64_bls_batch_verify_finish(&batch));
}

/* Ten signers overflow the product's eight waiting pairs. Part 0 has none of its own. */
static void merged_parts_verify_as_a_whole(void **state)
{
    enum { SIGNERS = 10, PARTS = 3 };
    unsigned char scratch[PARTS][LIMB64_BLS_SCRATCH_SIZE(SIGNERS) + 1];
    limb64_bls_aggregate_context sum[PARTS];
    limb64_bls_aggregate_verify_context each[PARTS];
    limb64_bls_batch_verify_context batch[PARTS];
    uint64_t seed = 1;
    bytes sig;
    (void)state;

    memset(scratch, 0xaa, sizeof scratch);
    for (size_t i = 0; i < PARTS; i++) {
        OK(limb64_bls_aggregate_starts(&sum[i], BASIC));
        OK(limb64_bls_aggregate_verify_starts(&each[i], BASIC, NULL, 0, scratch[i],
                                              sizeof scratch[i]));
        OK(limb64_bls_batch_verify_starts(&batch[i], BASIC, NULL, 0));
    }
    for (size_t i = 0; i < SIGNERS; i++) {
        const signer s = new_signer(BASIC, i, (unsigned char)i);
        const size_t part = i == 0 ? 1 : 2;
        OK(limb64_bls_aggregate_update(&sum[part], IN(s.sig)));
        OK(limb64_bls_aggregate_verify_update(&each[part], IN(s.pk), IN(s.msg)));
        OK(limb64_bls_batch_verify_update(&batch[part], IN(s.pk), IN(s.msg), IN(s.sig), test_rng,
                                          &seed));
    }
    for (size_t i = 1; i < PARTS; i++) {
        OK(limb64_bls_aggregate_merge(&sum[0], &sum[i]));
        OK(limb64_bls_aggregate_verify_merge(&each[0], &each[i]));
        OK(limb64_bls_batch_verify_merge(&batch[0], &batch[i]));
    }
    OK(limb64_bls_aggregate_finish(&sum[0], OUT(sig)));
    OK(limb64_bls_aggregate_verify_finish(&each[0], IN(sig)));
    OK(limb64_bls_batch_verify_finish(&batch[0]));
    FAILS(limb64_bls_aggregate_verify_finish(&each[2], IN(sig)), VERIFY_FAILED);
    FAILS(limb64_bls_aggregate_verify_finish(&each[0], IN(sig)), NOT_SET_UP);
    assert_int_equal(scratch[0][sizeof scratch[0] - 1], 0xaa);
}

static void the_basic_scheme_finds_repeats(void **state)
{
    const signer a = new_signer(BASIC, 1, 1), b = new_signer(BASIC, 2, 1);
    const bytes sig = sum_of(a.sig, b.sig);
    unsigned char scratch[2][LIMB64_BLS_SCRATCH_SIZE(4)];
    limb64_bls_aggregate_verify_context ctx, other;
    (void)state;

    FAILS(limb64_bls_aggregate_verify_starts(&ctx, BASIC, NULL, 0, NULL, 0), BAD_INPUT_DATA);
    FAILS(limb64_bls_aggregate_verify_update(&ctx, IN(a.pk), IN(a.msg)), NOT_SET_UP);

    OK(limb64_bls_aggregate_verify_starts(&ctx, BASIC, NULL, 0, scratch[0], sizeof scratch[0]));
    OK(limb64_bls_aggregate_verify_starts(&other, BASIC, NULL, 0, scratch[1], 63));
    OK(limb64_bls_aggregate_verify_update(&ctx, IN(a.pk), IN(a.msg)));
    OK(limb64_bls_aggregate_verify_update(&other, IN(b.pk), IN(b.msg)));
    FAILS(limb64_bls_aggregate_verify_merge(&ctx, &other), REPEATED_MESSAGE);
    FAILS(limb64_bls_aggregate_verify_finish(&ctx, IN(sig)), REPEATED_MESSAGE);

    /* Each copy meets the same full table, where some digests are away from their first slot. */
    OK(limb64_bls_aggregate_verify_starts(&ctx, BASIC, NULL, 0, scratch[0], sizeof scratch[0]));
    for (size_t len = 0; len < 4; len++)
        OK(limb64_bls_aggregate_verify_update(&ctx, IN(a.pk), tag.data, len));
    for (size_t len = 0; len <= 4; len++) {
        limb64_bls_aggregate_verify_context copy = ctx;
        const int error = len < 4 ? LIMB64_ERR_REPEATED_MESSAGE : LIMB64_ERR_BUFFER_TOO_SMALL;
        assert_int_equal(limb64_bls_aggregate_verify_update(&copy, IN(b.pk), tag.data, len), error);
        assert_int_equal(limb64_bls_aggregate_verify_finish(&copy, IN(sig)), error);
    }
    FAILS(limb64_bls_aggregate_verify_merge(&ctx, &other), BUFFER_TOO_SMALL);
}

static void a_cleared_table_hides_no_repeat(void **state)
{
    const signer a = new_signer(BASIC, 1, 1), b = new_signer(BASIC, 2, 1);
    const bytes sig = sum_of(a.sig, b.sig);
    unsigned char scratch[2][LIMB64_BLS_SCRATCH_SIZE(2)];
    limb64_bls_aggregate_verify_context ctx, other;
    (void)state;

    OK(limb64_bls_aggregate_verify_starts(&ctx, BASIC, NULL, 0, scratch[0], sizeof scratch[0]));
    OK(limb64_bls_aggregate_verify_update(&ctx, IN(a.pk), IN(a.msg)));
    OK(limb64_bls_aggregate_verify_starts(&other, BASIC, NULL, 0, scratch[0], sizeof scratch[0]));
    OK(limb64_bls_aggregate_verify_update(&ctx, IN(b.pk), IN(b.msg)));
    OK(limb64_bls_aggregate_verify_starts(&other, BASIC, NULL, 0, scratch[1], sizeof scratch[1]));
    FAILS(limb64_bls_aggregate_verify_merge(&other, &ctx), MEMORY_CHANGED);
    FAILS(limb64_bls_aggregate_verify_finish(&ctx, IN(sig)), MEMORY_CHANGED);
}

static void keys_must_not_cancel(void **state)
{
    const signer a = new_signer(POP, 1, 1), b = new_signer(POP, 2, 1);
    const bytes minus_a = negated(a.pk), infinity = infinity_like(a.sig);
    const bytes sig = sum_of(a.sig, b.sig);
    limb64_bls_fast_aggregate_verify_context ctx, other;
    limb64_bls_aggregate_verify_context each;
    (void)state;

    FAILS(limb64_bls_fast_aggregate_verify_starts(&ctx, BASIC, NULL, 0), WRONG_SCHEME);
    FAILS(limb64_bls_fast_aggregate_verify_starts(&ctx, AUG, NULL, 0), WRONG_SCHEME);
    FAILS(limb64_bls_fast_aggregate_verify_update(&ctx, IN(a.pk)), NOT_SET_UP);

    OK(limb64_bls_fast_aggregate_verify_starts(&other, POP, NULL, 0));
    OK(limb64_bls_fast_aggregate_verify_update(&other, IN(a.pk)));
    OK(limb64_bls_fast_aggregate_verify_starts(&ctx, POP, NULL, 0));
    OK(limb64_bls_fast_aggregate_verify_update(&ctx, IN(b.pk)));
    OK(limb64_bls_fast_aggregate_verify_merge(&ctx, &other));
    OK(limb64_bls_fast_aggregate_verify_finish(&ctx, IN(a.msg), IN(sig)));

    OK(limb64_bls_fast_aggregate_verify_starts(&ctx, POP, NULL, 0));
    OK(limb64_bls_fast_aggregate_verify_update(&ctx, IN(minus_a)));
    OK(limb64_bls_fast_aggregate_verify_merge(&ctx, &other));
    FAILS(limb64_bls_fast_aggregate_verify_finish(&ctx, IN(a.msg), IN(infinity)), INVALID_KEY);

    OK(limb64_bls_aggregate_verify_starts(&each, POP, NULL, 0, NULL, 0));
    OK(limb64_bls_aggregate_verify_update(&each, IN(a.pk), IN(a.msg)));
    OK(limb64_bls_aggregate_verify_update(&each, IN(minus_a), IN(a.msg)));
    FAILS(limb64_bls_aggregate_verify_finish(&each, IN(infinity)), VERIFY_FAILED);
}

/* Swapped signatures have the right sum. */
static void a_batch_sees_errors_that_cancel(void **state)
{
    const signer a = new_signer(AUG, 1, 1), b = new_signer(AUG, 2, 2);
    limb64_bls_batch_verify_context ctx;
    (void)state;

    OK(limb64_bls_batch_verify_starts(&ctx, AUG, NULL, 0));
    OK(limb64_bls_batch_verify_update(&ctx, IN(a.pk), IN(a.msg), IN(b.sig), stuck_rng, NULL));
    OK(limb64_bls_batch_verify_update(&ctx, IN(b.pk), IN(b.msg), IN(a.sig), stuck_rng, NULL));
    FAILS(limb64_bls_batch_verify_finish(&ctx), VERIFY_FAILED);

    OK(limb64_bls_batch_verify_starts(&ctx, AUG, NULL, 0));
    FAILS(limb64_bls_batch_verify_update(&ctx, IN(a.pk), IN(a.msg), IN(a.sig), NULL, NULL),
          BAD_INPUT_DATA);
    OK(limb64_bls_batch_verify_starts(&ctx, AUG, NULL, 0));
    FAILS(limb64_bls_batch_verify_update(&ctx, IN(a.pk), IN(a.msg), IN(a.sig), failing_rng, NULL),
          RANDOM_FAILED);
    FAILS(limb64_bls_batch_verify_finish(&ctx), RANDOM_FAILED);
}

/* The rules that all accumulators share. START, TAKE and END call one on `c`; the last two use the
 * signer `s`, and TAKE passes `cut` bytes too few. */
#define CHECK_RULES(kind)                                                                          \
    do {                                                                                           \
        limb64_bls_##kind##_context a, b, *const none = NULL;                                      \
        limb64_bls_##kind##_init(none);                                                            \
        limb64_bls_##kind##_free(none);                                                            \
        FAILS(START(none, POP), BAD_INPUT_DATA);                                                   \
        FAILS(TAKE(none, 0), BAD_INPUT_DATA);                                                      \
        FAILS(END(none), BAD_INPUT_DATA);                                                          \
        limb64_bls_##kind##_init(&a);                                                              \
        FAILS(TAKE(&a, 0), NOT_SET_UP);                                                            \
        OK(START(&a, POP));                                                                        \
        OK(START(&b, POP));                                                                        \
        OK(limb64_bls_##kind##_merge(&a, &b));                                                     \
        FAILS(END(&a), EMPTY_SET);                                                                 \
        FAILS(limb64_bls_##kind##_merge(&b, &a), NOT_SET_UP);                                      \
        OK(START(&a, POP));                                                                        \
        OK(TAKE(&a, 0));                                                                           \
        const limb64_bls_##kind##_context good = a;                                                \
        FAILS(TAKE(&a, 1), INVALID_LENGTH);                                                        \
        FAILS(TAKE(&a, 0), INVALID_LENGTH);                                                        \
        b = good;                                                                                  \
        FAILS(limb64_bls_##kind##_merge(&b, &a), INVALID_LENGTH);                                  \
        FAILS(END(&a), INVALID_LENGTH);                                                            \
        FAILS(END(&b), INVALID_LENGTH);                                                            \
        a = b = good;                                                                              \
        FAILS(limb64_bls_##kind##_merge(&a, &a), BAD_INPUT_DATA);                                  \
        FAILS(limb64_bls_##kind##_merge(&b, none), BAD_INPUT_DATA);                                \
        FAILS(END(&a), BAD_INPUT_DATA);                                                            \
        FAILS(END(&b), BAD_INPUT_DATA);                                                            \
        a = b = good;                                                                              \
        FAILS(START(&a, 0), BAD_INPUT_DATA);                                                       \
        FAILS(END(&a), NOT_SET_UP);                                                                \
        OK(END(&b));                                                                               \
    } while (0)

static void an_aggregate_keeps_its_first_error(void **state)
{
    const signer s = new_signer(POP, 1, 1);
    limb64_bls_aggregate_context ctx, other;
    bytes out;
    (void)state;
#define START(c, id) limb64_bls_aggregate_starts(c, id)
#define TAKE(c, cut) limb64_bls_aggregate_update(c, IN(s.sig) - (cut))
#define END(c) limb64_bls_aggregate_finish(c, OUT(out))
    CHECK_RULES(aggregate);
    OK(START(&ctx, POP));
    OK(START(&other, AUG));
    OK(TAKE(&ctx, 0));
    FAILS(limb64_bls_aggregate_merge(&other, &ctx), BAD_INPUT_DATA);
    FAILS(limb64_bls_aggregate_finish(&ctx, out.data, s.sig.len - 1, &out.len), BUFFER_TOO_SMALL);
    assert_int_equal(out.len, 0);
#undef START
#undef TAKE
#undef END
}

static void a_fast_verification_keeps_its_first_error(void **state)
{
    const signer s = new_signer(POP, 1, 1);
    limb64_bls_fast_aggregate_verify_context ctx, other;
    (void)state;
#define START(c, id) limb64_bls_fast_aggregate_verify_starts(c, id, NULL, 0)
#define TAKE(c, cut) limb64_bls_fast_aggregate_verify_update(c, IN(s.pk) - (cut))
#define END(c) limb64_bls_fast_aggregate_verify_finish(c, IN(s.msg), IN(s.sig))
    CHECK_RULES(fast_aggregate_verify);
    OK(START(&ctx, POP));
    OK(limb64_bls_fast_aggregate_verify_starts(&other, POP, IN(tag)));
    FAILS(limb64_bls_fast_aggregate_verify_merge(&ctx, &other), BAD_INPUT_DATA);
#undef START
#undef TAKE
#undef END
}

static void a_verification_keeps_its_first_error(void **state)
{
    const signer s = new_signer(POP, 1, 1);
    (void)state;
#define START(c, id) limb64_bls_aggregate_verify_starts(c, id, NULL, 0, NULL, 0)
#define TAKE(c, cut) limb64_bls_aggregate_verify_update(c, IN(s.pk) - (cut), IN(s.msg))
#define END(c) limb64_bls_aggregate_verify_finish(c, IN(s.sig))
    CHECK_RULES(aggregate_verify);
#undef START
#undef TAKE
#undef END
}

static void a_batch_keeps_its_first_error(void **state)
{
    const signer s = new_signer(POP, 1, 1);
    (void)state;
#define START(c, id) limb64_bls_batch_verify_starts(c, id, NULL, 0)
#define TAKE(c, cut)                                                                               \
    limb64_bls_batch_verify_update(c, IN(s.pk), IN(s.msg), IN(s.sig) - (cut), stuck_rng, NULL)
#define END(c) limb64_bls_batch_verify_finish(c)
    CHECK_RULES(batch_verify);
}

static void the_self_test_passes_under_every_strategy(void **state)
{
    (void)state;
    for (size_t i = 0; limb64_strategy_name(i); i++) {
        OK(limb64_strategy_force(limb64_strategy_name(i)));
        OK(limb64_bls_self_test());
    }
    OK(limb64_strategy_force(NULL));
}

static void a_size_is_there_only_if_it_is_built(void **state)
{
    const int absent = LIMB64_ERR_FEATURE_UNAVAILABLE;
    limb64_bls_context ctx;
    (void)state;
    limb64_bls_init(&ctx);
    assert_int_equal(limb64_bls_setup(&ctx, LIMB64_BLS_MIN_PK_AUG),
                     LIMB64_WITH_BLS_MIN_PK ? 0 : absent);
    assert_int_equal(limb64_bls_setup(&ctx, LIMB64_BLS_MIN_SIG_AUG),
                     LIMB64_WITH_BLS_MIN_SIG ? 0 : absent);
}

int main(void)
{
    const struct CMUnitTest once[] = {
        cmocka_unit_test(the_self_test_passes_under_every_strategy),
        cmocka_unit_test(a_size_is_there_only_if_it_is_built),
    };
    const struct CMUnitTest per_size[] = {
        cmocka_unit_test(calls_check_their_context),
        cmocka_unit_test(a_bad_key_changes_nothing),
        cmocka_unit_test(generation_is_derivation_with_the_default_salt),
        cmocka_unit_test(errors_tell_an_encoding_from_a_forgery),
        cmocka_unit_test(a_signature_of_small_order_is_outside_the_subgroup),
        cmocka_unit_test(a_tag_reaches_every_path_but_the_proofs),
        cmocka_unit_test(merged_parts_verify_as_a_whole),
        cmocka_unit_test(the_basic_scheme_finds_repeats),
        cmocka_unit_test(a_cleared_table_hides_no_repeat),
        cmocka_unit_test(keys_must_not_cancel),
        cmocka_unit_test(a_batch_sees_errors_that_cancel),
        cmocka_unit_test(an_aggregate_keeps_its_first_error),
        cmocka_unit_test(a_fast_verification_keeps_its_first_error),
        cmocka_unit_test(a_verification_keeps_its_first_error),
        cmocka_unit_test(a_batch_keeps_its_first_error),
    };
    int failures = cmocka_run_group_tests(once, NULL, NULL);
#if LIMB64_WITH_BLS_MIN_PK
    first = LIMB64_BLS_MIN_PK_BASIC;
    failures += cmocka_run_group_tests_name("min-pk", per_size, NULL, NULL);
#endif
#if LIMB64_WITH_BLS_MIN_SIG
    first = LIMB64_BLS_MIN_SIG_BASIC;
    failures += cmocka_run_group_tests_name("min-sig", per_size, NULL, NULL);
#endif
    return failures;
}

#else

int main(void)
{
    puts("BLS signatures are left out of this build.");
    return 77;
}

#endif
