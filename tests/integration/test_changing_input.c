/* An input that changes during a call, as shared memory or a DMA buffer can. The call must act on
 * the bytes that it first read, or fail.
 *
 * The input and the context lie in pages of their own. Page faults show when a call has read the
 * input and turns to its keys, and at that moment one byte of the input changes. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <limb64/limb64.h>

#include "tests/support/test.h"

enum { OPEN = PROT_READ | PROT_WRITE, LONGEST_SHORT_MESSAGE = 256, UNWRITTEN = 0xee };

typedef struct {
    int error;
    size_t len;
    unsigned char bytes[4096];
} outcome;

static size_t page_size, keys_size, input_len, changing_at;
static unsigned char *input;
static void *keys;
static volatile sig_atomic_t faults;

static void on_fault(int number)
{
    (void)number;
    if (++faults == 1) {
        mprotect(input, page_size, OPEN);
        mprotect(keys, keys_size, PROT_NONE);
    } else if (faults == 2) {
        mprotect(keys, keys_size, OPEN);
        input[changing_at] ^= 4;
    } else {
        _exit(2);
    }
}

static int map_pages(void **state)
{
    (void)state;
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    keys_size = (sizeof(limb64_mldsa_context) / page_size + 1) * page_size;
    input = mmap(NULL, page_size + keys_size, OPEN, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    keys = input + page_size;
    return input == MAP_FAILED;
}

typedef void call(outcome *o);

static outcome run_steadily(call *f)
{
    outcome o = {0};
    memset(o.bytes, UNWRITTEN, sizeof o.bytes);
    f(&o);
    return o;
}

static outcome run_changing(call *f, size_t at)
{
    const struct sigaction action = {.sa_handler = on_fault};
    struct sigaction segv, bus;

    faults = 0;
    changing_at = at;
    sigaction(SIGSEGV, &action, &segv);
    sigaction(SIGBUS, &action, &bus);
    mprotect(input, page_size, PROT_NONE);
    const outcome o = run_steadily(f);
    sigaction(SIGSEGV, &segv, NULL);
    sigaction(SIGBUS, &bus, NULL);
    assert_int_equal(faults, 2);
    input[at] ^= 4;
    return o;
}

static void reads_once(call *f, size_t at)
{
    const outcome steady = run_steadily(f), changed = run_changing(f, at);
    assert_int_equal(steady.error, 0);
    assert_int_equal(changed.error, 0);
    assert_int_equal(changed.len, steady.len);
    assert_memory_equal(changed.bytes, steady.bytes, sizeof steady.bytes);
}

#define OUT(o) (o)->bytes, sizeof(o)->bytes, &(o)->len

/* Defines `prepare_<module>`, which makes a key pair with its public key as the input, or gives
 * false if the set is not built; and `<module>_read_key`, which gives what it stored. */
#define DEFINE_MODULE(module)                                                                      \
    static bool prepare_##module(int id)                                                           \
    {                                                                                              \
        uint64_t seed = 1;                                                                         \
        return limb64_##module##_setup(keys, id) == 0 &&                                           \
               limb64_##module##_gen_key(keys, test_rng, &seed) == 0 &&                            \
               limb64_##module##_write_public_key(keys, input, page_size, &input_len) == 0;        \
    }                                                                                              \
    static void module##_read_key(outcome *o)                                                      \
    {                                                                                              \
        o->error = limb64_##module##_read_public_key(keys, input, input_len);                      \
        assert_int_equal(limb64_##module##_write_public_key(keys, OUT(o)), 0);                     \
    }
DEFINE_MODULE(qdsa)
DEFINE_MODULE(ecdsa)
DEFINE_MODULE(eddsa)
DEFINE_MODULE(dh)
DEFINE_MODULE(kem)

static void sign(outcome *o)
{
    o->error = limb64_qdsa_sign(keys, NULL, 0, input, input_len, OUT(o), NULL, NULL);
}

static void sign_hedged(outcome *o)
{
    uint64_t seed = 2;
    o->error = limb64_qdsa_sign(keys, NULL, 0, input, input_len, OUT(o), test_rng, &seed);
}

static void sign_digest(outcome *o)
{
    o->error =
        limb64_qdsa_sign_digest(keys, NULL, 0, input, LIMB64_QDSA_DIGEST_SIZE, OUT(o), NULL, NULL);
}

static void sign_in_context(outcome *o)
{
    o->error =
        limb64_qdsa_sign(keys, input, LIMB64_QDSA_MAX_CONTEXT_SIZE, NULL, 0, OUT(o), NULL, NULL);
}

static void verify(outcome *o)
{
    o->error = limb64_qdsa_verify(keys, NULL, 0, NULL, 0, input, input_len);
}

static void signing_fails_without_output(call *f, size_t at)
{
    const outcome steady = run_steadily(f), changed = run_changing(f, at);
    assert_int_equal(steady.error, 0);
    assert_int_equal(changed.error, LIMB64_ERR_MESSAGE_CHANGED);
    assert_int_equal(changed.len, 0);
    for (size_t i = 0; i < sizeof changed.bytes; i++)
        assert_int_equal(changed.bytes[i], UNWRITTEN);
}

static void qdsa_on(limb64_qdsa_id id)
{
    if (!prepare_qdsa(id))
        skip();
    input_len = LONGEST_SHORT_MESSAGE + 1;
    const outcome steady = run_steadily(sign);
    assert_int_equal(limb64_qdsa_verify(keys, NULL, 0, input, input_len, steady.bytes, steady.len),
                     0);
    signing_fails_without_output(sign, 0);
    signing_fails_without_output(sign_hedged, LONGEST_SHORT_MESSAGE);
    input_len = LONGEST_SHORT_MESSAGE;
    reads_once(sign, 0);
    reads_once(sign_digest, 0);
    reads_once(sign_in_context, 0);

    assert_int_equal(
        limb64_qdsa_sign(keys, NULL, 0, NULL, 0, input, page_size, &input_len, NULL, NULL), 0);
    reads_once(verify, 0);
    assert_true(prepare_qdsa(id));
    reads_once(qdsa_read_key, 0);
}

static void ecdsa_sign(outcome *o)
{
    o->error = limb64_ecdsa_sign_digest(keys, input, 32, OUT(o), NULL, NULL);
}

static void ecdsa_verify(outcome *o)
{
    o->error = limb64_ecdsa_verify_digest(keys, NULL, 0, input, input_len);
}

/* Two digests under one nonce would give the key away. */
static void ecdsa_on(limb64_ecdsa_id id)
{
    if (!prepare_ecdsa(id))
        skip();
    reads_once(ecdsa_sign, 0);
    assert_int_equal(
        limb64_ecdsa_sign_digest(keys, NULL, 0, input, page_size, &input_len, NULL, NULL), 0);
    reads_once(ecdsa_verify, 0);
    assert_true(prepare_ecdsa(id));
    reads_once(ecdsa_read_key, 1);
}

static void eddsa_sign(outcome *o)
{
    o->error = limb64_eddsa_sign(keys, input, input_len, OUT(o), NULL, NULL);
}

static void eddsa_verify(outcome *o)
{
    o->error = limb64_eddsa_verify(keys, NULL, 0, input, input_len);
}

static void eddsa_on(limb64_eddsa_id id)
{
    if (!prepare_eddsa(id))
        skip();
    reads_once(eddsa_read_key, 0);
    assert_true(prepare_eddsa(id));
    input_len = LONGEST_SHORT_MESSAGE + 1;
    signing_fails_without_output(eddsa_sign, 0);
    signing_fails_without_output(eddsa_sign, LONGEST_SHORT_MESSAGE);
    input_len = LONGEST_SHORT_MESSAGE;
    reads_once(eddsa_sign, 0);

    assert_int_equal(limb64_eddsa_sign(keys, NULL, 0, input, page_size, &input_len, NULL, NULL), 0);
    reads_once(eddsa_verify, 0);
    reads_once(eddsa_verify, input_len / 2);
}

static void mldsa_sign(outcome *o)
{
    o->error = limb64_mldsa_sign(keys, NULL, 0, input, input_len, OUT(o), NULL, NULL);
}

static void mldsa_sign_in_context(outcome *o)
{
    o->error =
        limb64_mldsa_sign(keys, input, LIMB64_MLDSA_MAX_CONTEXT_SIZE, NULL, 0, OUT(o), NULL, NULL);
}

static void mldsa_verify(outcome *o)
{
    o->error = limb64_mldsa_verify(keys, NULL, 0, NULL, 0, input, input_len);
}

/* The mask and the challenge both follow from one hash of the message, however long that is. */
static void mldsa_on(limb64_mldsa_id id)
{
    uint64_t seed = 1;

    if (limb64_mldsa_setup(keys, id) != 0 || limb64_mldsa_gen_key(keys, test_rng, &seed) != 0)
        skip();
    input_len = page_size;
    reads_once(mldsa_sign, 0);
    reads_once(mldsa_sign, input_len - 1);
    reads_once(mldsa_sign_in_context, 0);

    assert_int_equal(
        limb64_mldsa_sign(keys, NULL, 0, NULL, 0, input, page_size, &input_len, NULL, NULL), 0);
    reads_once(mldsa_verify, 0);
    reads_once(mldsa_verify, input_len / 2);
    reads_once(mldsa_verify, input_len - 1);
}

static void calc_secret(outcome *o)
{
    o->error = limb64_dh_calc_secret(keys, input, input_len, OUT(o), NULL, NULL);
}

static void dh_on(limb64_dh_id id)
{
    if (!prepare_dh(id))
        skip();
    reads_once(calc_secret, 0);
    reads_once(dh_read_key, 0);
}

static void decaps(outcome *o)
{
    o->error = limb64_kem_decaps(keys, input, input_len, OUT(o), NULL, NULL);
}

static void kem_on(limb64_kem_id id)
{
    uint64_t seed = 3;
    outcome o;

    if (!prepare_kem(id))
        skip();
    assert_int_equal(
        limb64_kem_encaps(keys, input, page_size, &input_len, OUT(&o), test_rng, &seed), 0);
    reads_once(decaps, 0);
    reads_once(decaps, input_len - 1);
    assert_true(prepare_kem(id));
    reads_once(kem_read_key, 0);
}

DEFINE_TEST(qdsa_kl2519, qdsa_on(LIMB64_QDSA_KL2519))
DEFINE_TEST(qdsa_kl2663, qdsa_on(LIMB64_QDSA_KL2663))
DEFINE_TEST(dh_kl2519, dh_on(LIMB64_DH_KL2519))
DEFINE_TEST(dh_p256, dh_on(LIMB64_DH_P256))
DEFINE_TEST(ecdsa_p256, ecdsa_on(LIMB64_ECDSA_P256))
DEFINE_TEST(ed25519, eddsa_on(LIMB64_EDDSA_ED25519))
DEFINE_TEST(mldsa65, mldsa_on(LIMB64_MLDSA_65))
DEFINE_TEST(mlkem768, kem_on(LIMB64_KEM_MLKEM768))
DEFINE_TEST(xwing, kem_on(LIMB64_KEM_XWING))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(qdsa_kl2519), cmocka_unit_test(qdsa_kl2663), cmocka_unit_test(dh_kl2519),
        cmocka_unit_test(dh_p256),     cmocka_unit_test(ecdsa_p256),  cmocka_unit_test(mlkem768),
        cmocka_unit_test(xwing),       cmocka_unit_test(ed25519),     cmocka_unit_test(mldsa65),
    };
    return cmocka_run_group_tests(tests, map_pages, NULL);
}
