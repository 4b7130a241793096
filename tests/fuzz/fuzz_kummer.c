/* Keys and signatures of Diffie-Hellman and qDSA. An accepted key is written back as it was read,
 * and no signature verifies but the signer's own. */
#include "tests/fuzz/fuzz.h"

static const struct {
    limb64_dh_id dh;
    limb64_qdsa_id qdsa;
} curves[] = {
    {LIMB64_DH_KL2519, LIMB64_QDSA_KL2519},
    {LIMB64_DH_KL25519, LIMB64_QDSA_KL25519},
    {LIMB64_DH_KL2663, LIMB64_QDSA_KL2663},
    {LIMB64_DH_X25519, 0},
};

enum { CURVES = sizeof curves / sizeof *curves };
enum { PEER, SIGNER, SIGNATURE, KINDS };

/* The key pairs of a curve, and a valid input of each kind. Its length is 0 if that is not built.
 */
typedef struct {
    limb64_dh_context dh;
    limb64_qdsa_context qdsa;
    size_t len[KINDS];
    unsigned char valid[KINDS][LIMB64_QDSA_MAX_SIGNATURE_SIZE];
    bool ready;
} party;

#define VALID(p, kind) (p)->valid[kind], sizeof(p)->valid[kind], &(p)->len[kind]

static const party *party_on(unsigned curve)
{
    static party parties[CURVES];
    party *p = &parties[curve];

    if (p->ready)
        return p;
    p->ready = true;
    if (limb64_dh_setup(&p->dh, curves[curve].dh) == 0) {
        FUZZ_REQUIRE(limb64_dh_gen_key(&p->dh, fuzz_rng, NULL) == 0);
        FUZZ_REQUIRE(limb64_dh_write_public_key(&p->dh, VALID(p, PEER)) == 0);
    }
    if (LIMB64_WITH_QDSA_SIGN && limb64_qdsa_setup(&p->qdsa, curves[curve].qdsa) == 0) {
        FUZZ_REQUIRE(limb64_qdsa_gen_key(&p->qdsa, fuzz_rng, NULL) == 0);
        FUZZ_REQUIRE(limb64_qdsa_write_public_key(&p->qdsa, VALID(p, SIGNER)) == 0);
        FUZZ_REQUIRE(
            limb64_qdsa_sign(&p->qdsa, NULL, 0, NULL, 0, VALID(p, SIGNATURE), NULL, NULL) == 0);
    }
    return p;
}

/* Only X25519 can read a key and then refuse it as a peer. */
static void try_peer(const party *p, bool x25519, const unsigned char *data, size_t size)
{
    unsigned char out[LIMB64_DH_MAX_PUBLIC_KEY_SIZE];
    limb64_dh_context ctx = p->dh;
    size_t len = 0;

    int error = limb64_dh_calc_secret(&ctx, data, size, out, sizeof out, &len, NULL, NULL);
    FUZZ_REQUIRE(error == 0 || error == LIMB64_ERR_INVALID_KEY);
    FUZZ_REQUIRE(limb64_dh_read_public_key(&ctx, data, size) == (x25519 ? 0 : error));
    if (error)
        return;
    FUZZ_REQUIRE(limb64_dh_write_public_key(&ctx, out, sizeof out, &len) == 0);
    FUZZ_REQUIRE(len == size && memcmp(out, data, size) == 0);
}

static void try_signer(const party *p, bool genuine, const unsigned char *data, size_t size)
{
    unsigned char out[LIMB64_QDSA_MAX_PUBLIC_KEY_SIZE];
    limb64_qdsa_context ctx = p->qdsa;
    size_t len = 0;

    int error = limb64_qdsa_read_public_key(&ctx, data, size);
    if (error) {
        FUZZ_REQUIRE(error == LIMB64_ERR_INVALID_KEY && !genuine);
        return;
    }
    FUZZ_REQUIRE(limb64_qdsa_write_public_key(&ctx, out, sizeof out, &len) == 0);
    FUZZ_REQUIRE(len == size && memcmp(out, data, size) == 0);
    FUZZ_REQUIRE(limb64_qdsa_verify(&ctx, NULL, 0, NULL, 0, p->valid[SIGNATURE],
                                    p->len[SIGNATURE]) == (genuine ? 0 : LIMB64_ERR_VERIFY_FAILED));
}

static void try_wrong_length(const party *p, unsigned kind, const unsigned char *data, size_t size)
{
    party copy = *p;
    int error = kind == PEER     ? limb64_dh_read_public_key(&copy.dh, data, size)
                : kind == SIGNER ? limb64_qdsa_read_public_key(&copy.qdsa, data, size)
                                 : limb64_qdsa_verify(&copy.qdsa, NULL, 0, NULL, 0, data, size);
    FUZZ_REQUIRE(error == LIMB64_ERR_INVALID_LENGTH);
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    const unsigned kind = choice % KINDS, curve = choice / KINDS % CURVES;
    const party *p = party_on(curve);

    if (p->len[kind] == 0)
        return;
    if (size != p->len[kind]) {
        try_wrong_length(p, kind, data, size);
        return;
    }
    bool genuine = memcmp(data, p->valid[kind], size) == 0;
    if (kind == PEER)
        try_peer(p, curves[curve].dh == LIMB64_DH_X25519, data, size);
    else if (kind == SIGNER)
        try_signer(p, genuine, data, size);
    else
        FUZZ_REQUIRE((limb64_qdsa_verify(&p->qdsa, NULL, 0, NULL, 0, data, size) == 0) == genuine);
}

void fuzz_seeds(void)
{
    for (unsigned choice = 0; choice < CURVES * KINDS; choice++) {
        const party *p = party_on(choice / KINDS);
        if (p->len[choice % KINDS] != 0)
            fuzz_seed(choice, p->valid[choice % KINDS], p->len[choice % KINDS]);
    }
}
