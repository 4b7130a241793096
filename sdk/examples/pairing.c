/* Three parties agree on a key in one round (Joux), after checking each other's messages with a
 * product of pairings. */
#include <stdio.h>

#include <limb64/limb64.h>

#if LIMB64_WITH_PAIRING_BLS12_381

/* [k]G1 and [k]G2, for a party's secret k. */
typedef struct {
    limb64_bls12_381_g1 p;
    limb64_bls12_381_g2 q;
} message;

static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

static int announce(limb64_bls12_381_scalar *k, message *m, FILE *random)
{
    return limb64_bls12_381_scalar_random(k, read_random, random) ||
           limb64_bls12_381_g1_mul_generator(&m->p, k, NULL, NULL) ||
           limb64_bls12_381_g2_mul_generator(&m->q, k, NULL, NULL);
}

/* Both halves hide the same k, and it is not 0, if p is finite and e(p, G2) e(-G1, q) = 1. */
static int check(const message *m)
{
    limb64_bls12_381_product_context product;
    limb64_bls12_381_g1 g1;
    limb64_bls12_381_g2 g2;

    limb64_bls12_381_product_init(&product);
    int failed = limb64_bls12_381_g1_is_infinity(&m->p) || limb64_bls12_381_g1_generator(&g1) ||
                 limb64_bls12_381_g1_neg(&g1, &g1) || limb64_bls12_381_g2_generator(&g2) ||
                 limb64_bls12_381_product_starts(&product) ||
                 limb64_bls12_381_product_update(&product, &m->p, &g2, NULL, NULL) ||
                 limb64_bls12_381_product_update(&product, &g1, &m->q, NULL, NULL) ||
                 limb64_bls12_381_product_verify(&product);
    limb64_bls12_381_product_free(&product);
    return failed;
}

/* key = e([a]G1, [b]G2)^k */
static int agree(limb64_bls12_381_gt *key, const limb64_bls12_381_scalar *k, const message *a,
                 const message *b)
{
    return check(a) || check(b) || limb64_bls12_381_pairing(key, &a->p, &b->q, NULL, NULL) ||
           limb64_bls12_381_gt_pow(key, key, k, NULL, NULL);
}

int main(void)
{
    limb64_bls12_381_scalar secrets[3];
    limb64_bls12_381_gt keys[3];
    message messages[3];
    FILE *random = fopen("/dev/urandom", "rb");
    int failed = !random;

    for (size_t i = 0; i < 3 && !failed; i++)
        failed = announce(&secrets[i], &messages[i], random);
    for (size_t i = 0; i < 3 && !failed; i++)
        failed = agree(&keys[i], &secrets[i], &messages[(i + 1) % 3], &messages[(i + 2) % 3]) ||
                 limb64_bls12_381_gt_cmp(&keys[i], &keys[0]);
    if (random)
        fclose(random);
    puts(failed ? "no agreement" : "all three hold the same key");
    return failed;
}

#else

int main(void)
{
    puts("this build has no BLS12-381");
    return 0;
}

#endif
