/* Signed images in the library: the stored samples, every way to be refused, and misuse. */
#include <stdio.h>
#include <string.h>

#include "core/strategy/build.h"
#include "tests/support/misuse.h"

#if LIMB64_WITH_IMAGE
#include "tests/support/image_samples.h"

typedef limb64_image_verify_context context;

MISUSE_ADAPTER(header_read, limb64_image_header_read, PTR(0), IN(1));
MISUSE_ADAPTER(header_size, limb64_image_header_size, IN(0), PTR(1));
MISUSE_ADAPTER(header_setup, limb64_image_header_setup, PTR(0), LIMB64_EDDSA_ED25519, 0);
MISUSE_ADAPTER(signed_part, limb64_image_header_signed_part, PTR(0), OUT(1));
MISUSE_ADAPTER(header_digest, limb64_image_header_digest, PTR(0), PTR(1));
MISUSE_ADAPTER(header_write, limb64_image_header_write, PTR(0), OUT(1));
MISUSE_ADAPTER(starts, limb64_image_verify_starts, PTR(0), PTR(1), PTR(2));
MISUSE_ADAPTER(update, limb64_image_verify_update, PTR(0), IN(1));
MISUSE_ADAPTER(finish, limb64_image_verify_finish, PTR(0));

enum { FIXED = LIMB64_IMAGE_HEADER_SIZE, SAMPLE_V1 = 0, SAMPLE_PAIR = 13 };

/* The first sample that this build can verify, which is the cheapest. */
static image_sample first;

static int verify(const image_sample *s)
{
    return image_verify(s->bytes, s->len, &s->policy, 7);
}

static int load_first(void **state)
{
    (void)state;
    for (size_t i = 0; image_sample_load(&first, i); i++)
        if (verify(&first) == 0)
            return 0;
    return -1;
}

static void each_stored_sample_is_good_under_its_keys_alone(void **state)
{
    limb64_image_header header;
    image_sample s;
    unsigned char again[sizeof s.bytes];
    size_t i = 0, len = 0;
    (void)state;

    for (; image_sample_load(&s, i); i++) {
        assert_int_equal(image_header_of(&header, s.bytes, s.len), 0);
        assert_int_equal(header.format, s.format);
        assert_int_equal(header.version, SAMPLE_VERSION);
        assert_int_equal(header.minor * 10 + header.patch, s.format == 2 ? 23 : 0);
        assert_string_equal(header.product, s.format == 2 ? SAMPLE_PRODUCT : "");
        assert_int_equal(header.load_address, s.policy.is_update ? 0 : SAMPLE_ADDRESS);
        assert_int_equal(header.length, SAMPLE_LENGTH);
        assert_int_equal(header.payload_offset, s.len - SAMPLE_LENGTH);
        assert_int_equal(limb64_image_header_write(&header, again, sizeof again, &len), 0);
        assert_int_equal(len, header.payload_offset);
        assert_memory_equal(again, s.bytes, len);

        assert_int_equal(verify(&s), s.is_built ? 0 : LIMB64_ERR_FEATURE_UNAVAILABLE);
        if (!s.is_built)
            continue;
        s.bytes[s.format == 2 ? 24 : 16] ^= 1; /* a later version */
        assert_int_equal(verify(&s), LIMB64_ERR_VERIFY_FAILED);
        s.policy.key_len--;
        assert_int_equal(verify(&s), LIMB64_ERR_INVALID_KEY);
        s.policy.scheme ^= 3;
        assert_int_equal(verify(&s), LIMB64_ERR_WRONG_SCHEME);
    }
    assert_int_equal(i, SAMPLE_COUNT);
}

static void the_largest_header_has_room(void **state)
{
    limb64_image_header header;
    image_sample s;
    (void)state;

    assert_int_equal(limb64_image_header_setup(&header, LIMB64_ECDSA_P384, 0), 0);
    assert_true(header.payload_offset <= LIMB64_IMAGE_MAX_HEADER_SIZE);
    for (size_t i = 0; image_sample_load(&s, i); i++)
        if (s.is_built &&
            limb64_image_header_setup(&header, LIMB64_ECDSA_P384, s.policy.scheme) == 0)
            assert_true(header.payload_offset <= LIMB64_IMAGE_MAX_HEADER_SIZE);
}

/* The header of `pair` with one signature, as if the other key had never signed. */
static int verify_half(const image_sample *pair, bool keep_mldsa)
{
    limb64_image_policy policy = pair->policy;
    limb64_image_header header;
    context ctx;

    assert_int_equal(image_header_of(&header, pair->bytes, pair->len), 0);
    if (keep_mldsa) {
        header.scheme = policy.scheme = policy.second_scheme;
        header.signature_len = 0;
        policy.key = policy.second_key;
        policy.key_len = policy.second_key_len;
    } else {
        header.mldsa_signature_len = 0;
    }
    header.second_scheme = policy.second_scheme = 0;
    policy.second_key = NULL;
    return limb64_image_verify_starts(&ctx, &header, &policy);
}

static void of_two_signatures_each_is_needed_and_neither_is_good_alone(void **state)
{
    image_sample s, alone;
    (void)state;

    assert_true(image_sample_load(&s, SAMPLE_PAIR));
    if (!s.is_built)
        skip();
    assert_int_equal(verify_half(&s, false), LIMB64_ERR_VERIFY_FAILED);
    assert_int_equal(verify_half(&s, true), LIMB64_ERR_VERIFY_FAILED);
    for (size_t at = FIXED; at <= FIXED + 64; at += 64) { /* the start of each */
        s.bytes[at] ^= 1;
        assert_int_equal(verify(&s), LIMB64_ERR_VERIFY_FAILED);
        s.bytes[at] ^= 1;
    }
    for (size_t i = 0; image_sample_load(&alone, i); i++)
        if (i != SAMPLE_PAIR) {
            assert_int_equal(image_verify(alone.bytes, alone.len, &s.policy, 64),
                             LIMB64_ERR_WRONG_SCHEME);
            assert_int_equal(image_verify(s.bytes, s.len, &alone.policy, 64),
                             LIMB64_ERR_WRONG_SCHEME);
        }
    s.policy.second_key_len--;
    assert_int_equal(verify(&s), LIMB64_ERR_INVALID_KEY);
    s.policy.second_key = NULL;
    assert_int_equal(verify(&s), LIMB64_ERR_BAD_INPUT_DATA);
    s.policy.second_key = s.second_key;
    s.policy.second_scheme = 0;
    assert_int_equal(verify(&s), LIMB64_ERR_BAD_INPUT_DATA);
}

/* Is `verifier` the one of this scheme? */
static bool serves(const limb64_image_verifier *verifier, int scheme)
{
    return verifier && verifier == limb64_image_verifier_inline(scheme);
}

static void a_verifier_takes_its_own_scheme_and_no_other(void **state)
{
    const limb64_image_verifier *const all[] = {limb64_image_verifier_kl2519(),
                                                limb64_image_verifier_kl25519(),
                                                limb64_image_verifier_kl2663(),
                                                limb64_image_verifier_bls(),
                                                limb64_image_verifier_p256(),
                                                limb64_image_verifier_p384(),
                                                limb64_image_verifier_ed25519(),
                                                limb64_image_verifier_mldsa44(),
                                                limb64_image_verifier_mldsa65(),
                                                limb64_image_verifier_mldsa87(),
                                                NULL};
    limb64_image_header header;
    image_sample s;
    context ctx;
    (void)state;

    for (size_t i = 0; image_sample_load(&s, i); i++) {
        const bool is_pair = s.policy.second_scheme != 0;
        const int last = is_pair ? s.policy.second_scheme : s.policy.scheme;
        assert_int_equal(image_header_of(&header, s.bytes, s.len), 0);
        for (size_t j = 0; j < COUNT_OF(all); j++)
            assert_int_equal(
                limb64_image_verify_starts_with(
                    &ctx, &header, &s.policy,
                    is_pair ? limb64_image_verifier_inline(s.policy.scheme) : all[j], all[j]),
                s.is_built && serves(all[j], last) ? 0 : LIMB64_ERR_FEATURE_UNAVAILABLE);
    }
    assert_int_equal(limb64_image_verify_starts_with(NULL, &header, &s.policy, all[0], NULL),
                     LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_image_verify_starts_with(&ctx, NULL, &s.policy, all[0], NULL),
                     LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_image_verify_starts_with(&ctx, &header, NULL, all[0], NULL),
                     LIMB64_ERR_BAD_INPUT_DATA);
    MISUSE_COVERED(limb64_image_verify_starts_with);
}

/* A call for one scheme takes its own samples, and no other. */
static void check_named_start(__typeof__(limb64_image_verify_starts) *start, int scheme, int other)
{
    limb64_image_header header;
    image_sample s;
    context ctx;

    for (size_t i = 0; image_sample_load(&s, i); i++) {
        const bool is_ours = s.is_built && (s.policy.scheme == scheme || s.policy.scheme == other);
        assert_int_equal(image_header_of(&header, s.bytes, s.len), 0);
        assert_int_equal(start(&ctx, &header, &s.policy),
                         is_ours ? 0 : LIMB64_ERR_FEATURE_UNAVAILABLE);
        assert_int_equal(start(NULL, &header, &s.policy), LIMB64_ERR_BAD_INPUT_DATA);
        assert_int_equal(start(&ctx, NULL, &s.policy), LIMB64_ERR_BAD_INPUT_DATA);
        assert_int_equal(start(&ctx, &header, NULL), LIMB64_ERR_BAD_INPUT_DATA);
        assert_int_equal(limb64_image_verify_finish(&ctx), LIMB64_ERR_NOT_SET_UP);
    }
}

#define CHECK_LINE(NAME, name)                                                                     \
    check_named_start(limb64_image_verify_starts_##name, LIMB64_QDSA_##NAME, 0);                   \
    MISUSE_COVERED(limb64_image_verify_starts_##name);

static void a_named_scheme_is_the_only_one(void **state)
{
    (void)state;
    LIMB64_LINE_FIELDS(CHECK_LINE)
    check_named_start(limb64_image_verify_starts_bls, 0x413, 0x423);
    MISUSE_COVERED(limb64_image_verify_starts_bls);
}

static void check_each_byte(image_sample *s)
{
    const size_t payload_at = s->len - SAMPLE_LENGTH;

    /* A signature is checked for each, so the short run takes few of them, and of ML-DSA's. */
    for (size_t at = 0; at < s->len;) {
        s->bytes[at] ^= 0x10;
        const int error = verify(s);
        assert_int_not_equal(error, 0);
        assert_int_equal(error == LIMB64_ERR_IMAGE_ALTERED, at >= payload_at);
        s->bytes[at] ^= 0x10;
        const bool within_mldsa = at > 320 && at + 256 < payload_at;
        at += test_is_full() ? (within_mldsa ? 16 : 1) : (within_mldsa ? 192 : at < 64 ? 4 : 12);
    }
}

static void no_byte_can_change(void **state)
{
    image_sample s = first;
    (void)state;

    check_each_byte(&s);
    if (image_sample_load(&s, SAMPLE_PAIR) && s.is_built)
        check_each_byte(&s);
}

static void the_length_must_be_exact_in_chunks_of_any_size(void **state)
{
    static const size_t chunks[] = {1, 64, 65, SIZE_MAX};
    const image_sample *s = &first;
    (void)state;

    for (size_t i = 0; i < COUNT_OF(chunks); i++)
        assert_int_equal(image_verify(s->bytes, s->len, &s->policy, chunks[i]), 0);
    assert_int_equal(image_verify(s->bytes, s->len - 1, &s->policy, 64), LIMB64_ERR_IMAGE_LENGTH);
    assert_int_equal(image_verify(s->bytes, s->len + 1, &s->policy, 1), LIMB64_ERR_IMAGE_LENGTH);
    assert_int_equal(image_verify(s->bytes, s->len - SAMPLE_LENGTH, &s->policy, 64),
                     LIMB64_ERR_IMAGE_LENGTH);
}

static void the_policy_holds_to_the_byte(void **state)
{
    const uint64_t at = SAMPLE_ADDRESS, length = SAMPLE_LENGTH;
    const int outside = LIMB64_ERR_IMAGE_OUTSIDE_REGION;
    const struct {
        uint64_t min_version, start, size;
        int error;
    } cases[] = {
        {SAMPLE_VERSION, at, length, 0},
        {SAMPLE_VERSION + 1, at, length, LIMB64_ERR_IMAGE_TOO_OLD},
        {(uint64_t)1 << 32, at, length, LIMB64_ERR_IMAGE_TOO_OLD},
        {0, at, length - 1, outside},
        {0, at - 1, length, outside},
        {0, at + 1, UINT64_MAX, outside},
        {0, UINT64_MAX, UINT64_MAX, outside}, /* a region does not wrap */
        {0, 0, 0, outside},
    };
    image_sample s = first;
    (void)state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        s.policy.min_version = cases[i].min_version;
        s.policy.region_start = cases[i].start;
        s.policy.region_size = cases[i].size;
        assert_int_equal(verify(&s), cases[i].error);
    }
}

static void the_product_kind_and_dotted_version_hold(void **state)
{
    static const struct {
        uint64_t major;
        uint32_t minor, patch;
        bool v1_is_older, v2_is_older; /* 6, and 6.2.3 */
    } minimums[] = {{5, 9, 9, false, false}, {6, 0, 0, false, false}, {6, 0, 1, true, false},
                    {6, 1, 9, true, false},  {6, 2, 3, true, false},  {6, 2, 4, true, true},
                    {6, 3, 0, true, true},   {7, 0, 0, true, true}};
    static const char *const products[] = {NULL, "", "pum", SAMPLE_PRODUCT, "pumps", "Pump"};
    image_sample s;
    (void)state;

    for (size_t i = 0; image_sample_load(&s, i); i++) {
        const limb64_image_policy good = s.policy;
        if (!s.is_built ||
            good.scheme != (good.is_update ? LIMB64_EDDSA_ED25519 : first.policy.scheme))
            continue;
        for (size_t j = 0; j < COUNT_OF(products); j++) {
            const bool fits = s.format == 2 ? j == 3 : j < 2;
            s.policy.product = products[j];
            assert_int_equal(verify(&s), fits ? 0 : LIMB64_ERR_IMAGE_WRONG_PRODUCT);
        }
        s.policy = good;
        for (size_t j = 0; j < COUNT_OF(minimums); j++) {
            const bool is_older = s.format == 2 ? minimums[j].v2_is_older : minimums[j].v1_is_older;
            s.policy.min_version = minimums[j].major;
            s.policy.min_minor = minimums[j].minor;
            s.policy.min_patch = minimums[j].patch;
            assert_int_equal(verify(&s), is_older ? LIMB64_ERR_IMAGE_TOO_OLD : 0);
        }
        s.policy = good;
        s.policy.region_start = SAMPLE_ADDRESS; /* which an update ignores */
        s.policy.region_size = SAMPLE_LENGTH;
        assert_int_equal(verify(&s), 0);
        s.policy.region_size--;
        assert_int_equal(verify(&s), LIMB64_ERR_IMAGE_OUTSIDE_REGION);
        s.policy.is_update = !good.is_update;
        assert_int_equal(verify(&s), LIMB64_ERR_IMAGE_WRONG_KIND);
    }
}

static void format_2_has_one_encoding(void **state)
{
    const int invalid = LIMB64_ERR_IMAGE_INVALID, unknown = LIMB64_ERR_IMAGE_FORMAT;
    const struct {
        size_t at;
        unsigned char value;
        int error;
    } changes[] = {
        {8, 0, unknown},     /* the format */
        {8, 1, unknown},     /* Ed25519 in format 1 */
        {8, 3, unknown},     /* a later format */
        {13, 8, unknown},    /* ML-DSA twice */
        {17, 6, unknown},    /* two classical schemes */
        {20, 0, invalid},    /* a minor version without its flag */
        {20, 3, invalid},    /* an update with a load address */
        {20, 6, invalid},    /* an unknown flag */
        {57, 1, invalid},    /* the payload's offset */
        {64, '\n', invalid}, /* the product */
        {64, 0x80, invalid}, /* the same */
        {127, 'x', invalid}, /* after its end */
        {2687, 1, invalid},  /* after the signatures */
    };
    limb64_image_header header;
    image_sample s;
    (void)state;

    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_true(image_sample_load(&s, SAMPLE_PAIR));
        s.bytes[changes[i].at] = changes[i].value;
        assert_int_equal(image_header_of(&header, s.bytes, s.len), changes[i].error);
    }
    assert_true(image_sample_load(&s, SAMPLE_PAIR));
    memset(s.bytes + 64, 'x', LIMB64_IMAGE_MAX_PRODUCT_LENGTH);
    assert_int_equal(image_header_of(&header, s.bytes, s.len), 0);
    s.bytes[127] = 'x';
    assert_int_equal(image_header_of(&header, s.bytes, s.len), invalid);
}

static void headers_of_format_2_survive_misuse(void **state)
{
    limb64_image_header good, no_signature, endless, in_format_1;
    image_sample s, later;
    (void)state;

    assert_true(image_sample_load(&s, SAMPLE_PAIR));
    assert_int_equal(image_header_of(&good, s.bytes, s.len), 0);
    later = s;
    later.bytes[8] = 3;
    no_signature = endless = in_format_1 = good;
    no_signature.mldsa_signature = NULL;
    memset(endless.product, 'x', sizeof endless.product);
    in_format_1.format = 1;

    const int invalid = LIMB64_ERR_IMAGE_INVALID, unknown = LIMB64_ERR_IMAGE_FORMAT;
    const misuse_row rows[] = {
        {&header_size,
         {{INPUT(s.bytes, FIXED), .wrong = {{later.bytes, unknown}}}, {RESULT(size_t)}}},
        {&header_setup, {{RESULT(limb64_image_header)}}},
        {&signed_part,
         {{OBJECT(&good), .wrong = {{&endless, invalid}, {&in_format_1, invalid}}},
          {OUTPUT(FIXED)}}},
        {&header_write,
         {{OBJECT(&good), .wrong = {{&no_signature, invalid}, {&endless, invalid}}},
          {OUTPUT(good.payload_offset)}}},
    };
    misuse_check(rows, COUNT_OF(rows));

    /* A header that points into its input is not the same twice, so no row can describe these. */
    const size_t size = good.payload_offset, lengths[] = {0, FIXED - 1, FIXED, size - 1, size + 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        assert_int_equal(limb64_image_header_read(&good, s.bytes, lengths[i]),
                         LIMB64_ERR_INVALID_LENGTH);
    assert_int_equal(limb64_image_header_setup(&good, LIMB64_MLDSA_44, LIMB64_ECDSA_P256), unknown);
    assert_int_equal(limb64_image_header_setup(&good, LIMB64_DH_X25519, 0), unknown);

    /* It can be written over the bytes that it came from. */
    size_t len = 0;
    later = s;
    assert_int_equal(limb64_image_header_write(&good, s.bytes + 1, size, &len), 0);
    assert_memory_equal(s.bytes + 1, later.bytes, size);
}

static void headers_survive_misuse(void **state)
{
    enum { SIZE = LIMB64_IMAGE_HEADER_SIZE };
    unsigned char later[SIZE], padded[SIZE], wraps[SIZE], empty[SIZE];
    limb64_image_header good, no_scheme, no_length, long_signature;
    image_sample s;
    (void)state;

    assert_true(image_sample_load(&s, SAMPLE_V1));
    assert_int_equal(limb64_image_header_read(&good, s.bytes, SIZE), 0);
    no_scheme = no_length = long_signature = good;
    no_scheme.scheme = 0x411; /* BLS without proofs of possession */
    no_length.length = 0;
    long_signature.signature_len = SIZE_MAX;
    memcpy(later, s.bytes, SIZE), later[8] = 3;
    memcpy(padded, s.bytes, SIZE), padded[SIZE - 1] = 1;
    memcpy(wraps, s.bytes, SIZE), memset(wraps + 32, 0xff, 8);
    memcpy(empty, s.bytes, SIZE), memset(empty + 24, 0, 8);

    const int invalid = LIMB64_ERR_IMAGE_INVALID;
    const misuse_row rows[] = {
        {&header_read,
         {{RESULT(limb64_image_header)},
          {INPUT(s.bytes, SIZE), .wrong = {{later, LIMB64_ERR_IMAGE_FORMAT},
                                           {padded, invalid},
                                           {wraps, invalid},
                                           {empty, invalid}}}}},
        {&header_digest,
         {{OBJECT(&good), .wrong = {{&no_scheme, invalid}, {&no_length, invalid}}},
          {BARE_OUTPUT(LIMB64_SHA256_SIZE)}}},
        {&header_write,
         {{OBJECT(&good), .wrong = {{&no_scheme, invalid}, {&long_signature, invalid}}},
          {OUTPUT(SIZE)}}},
    };
    misuse_check(rows, COUNT_OF(rows));
}

static void the_verifier_survives_misuse(void **state)
{
    const unsigned char *payload = first.bytes + first.len - SAMPLE_LENGTH;
    const size_t length = SAMPLE_LENGTH;
    limb64_image_policy no_key = first.policy;
    limb64_image_header header, long_signature;
    context idle, started, whole, failed;
    (void)state;

    no_key.key = NULL;
    assert_int_equal(image_header_of(&header, first.bytes, first.len), 0);
    long_signature = header;
    long_signature.signature_len = SIZE_MAX;
    limb64_image_verify_init(&idle);
    assert_int_equal(limb64_image_verify_starts(&started, &header, &first.policy), 0);
    whole = started;
    assert_int_equal(limb64_image_verify_update(&whole, payload, length), 0);
    failed = whole;
    assert_int_equal(limb64_image_verify_update(&failed, payload, 1), LIMB64_ERR_IMAGE_LENGTH);

    const misuse_row rows[] = {
        {&starts,
         {{OBJECT(&idle)},
          {OBJECT(&header), .wrong = {{&long_signature, LIMB64_ERR_IMAGE_INVALID}}},
          {OBJECT(&first.policy), .wrong = {{&no_key, LIMB64_ERR_BAD_INPUT_DATA}}}}},
        {&update,
         {{OBJECT(&started), .spoiled = true,
           .wrong = {{&idle, LIMB64_ERR_NOT_SET_UP}, {&failed, LIMB64_ERR_IMAGE_LENGTH}}},
          {MESSAGE(payload, 10)}}},
        {&finish,
         {{OBJECT(&whole), .spoiled = true,
           .wrong = {{&idle, LIMB64_ERR_NOT_SET_UP},
                     {&started, LIMB64_ERR_IMAGE_LENGTH},
                     {&failed, LIMB64_ERR_IMAGE_LENGTH}}}}},
    };
    misuse_check(rows, COUNT_OF(rows));
    MISUSE_CHECK_INIT_AND_FREE(context, limb64_image_verify_init, limb64_image_verify_free, &whole);

    /* Neither a second finish nor a failed start can use an earlier success. */
    context again = whole;
    assert_int_equal(limb64_image_verify_finish(&again), 0);
    assert_int_equal(limb64_image_verify_finish(&again), LIMB64_ERR_NOT_SET_UP);
    assert_int_equal(limb64_image_verify_starts(&whole, &header, &no_key),
                     LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_image_verify_finish(&whole), LIMB64_ERR_NOT_SET_UP);
    assert_int_equal(limb64_image_self_test(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stored_sample_is_good_under_its_keys_alone),
        cmocka_unit_test(the_largest_header_has_room),
        cmocka_unit_test(of_two_signatures_each_is_needed_and_neither_is_good_alone),
        cmocka_unit_test(a_verifier_takes_its_own_scheme_and_no_other),
        cmocka_unit_test(a_named_scheme_is_the_only_one),
        cmocka_unit_test(no_byte_can_change),
        cmocka_unit_test(the_length_must_be_exact_in_chunks_of_any_size),
        cmocka_unit_test(the_policy_holds_to_the_byte),
        cmocka_unit_test(the_product_kind_and_dotted_version_hold),
        cmocka_unit_test(format_2_has_one_encoding),
        cmocka_unit_test(headers_of_format_2_survive_misuse),
        cmocka_unit_test(headers_survive_misuse),
        cmocka_unit_test(the_verifier_survives_misuse),
    };
    return cmocka_run_group_tests(tests, load_first, NULL);
}

#else

int main(void)
{
    puts("skipped: this build has no signed images");
    return 77;
}

#endif
