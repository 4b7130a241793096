/* ML-DSA's keys and signatures. An accepted key is written back as it was read, a secret one signs,
 * and no key or signature verifies but the one that was made. */
#include "tests/fuzz/fuzz.h"

static const limb64_mldsa_id ids[] = {LIMB64_MLDSA_44, LIMB64_MLDSA_65, LIMB64_MLDSA_87};

enum { SETS = sizeof ids / sizeof *ids };
enum { PUBLIC_KEY, SECRET_KEY, SIGNATURE, KINDS };

typedef struct {
    unsigned char bytes[LIMB64_MLDSA_MAX_EXPANDED_KEY_SIZE];
    size_t len;
} buffer;

#define OUT(b) (b).bytes, sizeof(b).bytes, &(b).len

typedef struct {
    limb64_mldsa_context pair;
    buffer key, sig;
} signer;

/* NULL if the set is not built. */
static const signer *signer_of(unsigned set)
{
    static signer signers[SETS];
    signer *s = &signers[set];

    if (s->sig.len == 0 && limb64_mldsa_setup(&s->pair, ids[set]) == 0 &&
        limb64_mldsa_gen_key(&s->pair, fuzz_rng, NULL) == 0) {
        FUZZ_REQUIRE(limb64_mldsa_write_public_key(&s->pair, OUT(s->key)) == 0);
        FUZZ_REQUIRE(limb64_mldsa_sign(&s->pair, NULL, 0, NULL, 0, OUT(s->sig), NULL, NULL) == 0);
    }
    return s->sig.len != 0 ? s : NULL;
}

static bool same(const buffer *b, const unsigned char *data, size_t size)
{
    return b->len == size && memcmp(b->bytes, data, size) == 0;
}

static bool verifies(const limb64_mldsa_context *ctx, const unsigned char *sig, size_t len)
{
    const int error = limb64_mldsa_verify(ctx, NULL, 0, NULL, 0, sig, len);
    FUZZ_REQUIRE(error == 0 || error == LIMB64_ERR_INVALID_LENGTH ||
                 error == LIMB64_ERR_INVALID_ENCODING || error == LIMB64_ERR_VERIFY_FAILED);
    return error == 0;
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    const signer *s = signer_of(choice / KINDS % SETS);
    buffer out;

    if (!s)
        return;
    limb64_mldsa_context ctx = s->pair;
    if (choice % KINDS == SIGNATURE) {
        FUZZ_REQUIRE(verifies(&ctx, data, size) == same(&s->sig, data, size));
    } else if (choice % KINDS == PUBLIC_KEY) {
        const int error = limb64_mldsa_read_public_key(&ctx, data, size);
        FUZZ_REQUIRE(error == (size == s->key.len ? 0 : LIMB64_ERR_INVALID_LENGTH));
        FUZZ_REQUIRE(error ||
                     verifies(&ctx, s->sig.bytes, s->sig.len) == same(&s->key, data, size));
    } else if (limb64_mldsa_read_secret_key(&ctx, data, size, NULL, NULL) == 0) {
        FUZZ_REQUIRE(limb64_mldsa_write_secret_key(&ctx, OUT(out)) == 0 && same(&out, data, size));
        FUZZ_REQUIRE(limb64_mldsa_sign(&ctx, NULL, 0, NULL, 0, OUT(out), NULL, NULL) == 0);
        FUZZ_REQUIRE(verifies(&ctx, out.bytes, out.len));
    }
}

void fuzz_seeds(void)
{
    buffer out;

    for (unsigned set = 0; set < SETS; set++) {
        const signer *s = signer_of(set);
        if (!s)
            continue;
        fuzz_seed(set * KINDS + PUBLIC_KEY, s->key.bytes, s->key.len);
        fuzz_seed(set * KINDS + SIGNATURE, s->sig.bytes, s->sig.len);
        FUZZ_REQUIRE(limb64_mldsa_write_secret_key(&s->pair, OUT(out)) == 0);
        fuzz_seed(set * KINDS + SECRET_KEY, out.bytes, out.len);
        FUZZ_REQUIRE(limb64_mldsa_write_expanded_key(&s->pair, OUT(out)) == 0);
        fuzz_seed(set * KINDS + SECRET_KEY, out.bytes, out.len);
    }
}
