/* A maker signs a setting with ML-DSA-65, and a device checks it. */
#include <limb64/limb64.h>
#include <stdio.h>

/* It keeps a signature on a setting from passing for one on anything else. */
static const unsigned char purpose[] = "example.com settings";

typedef struct {
    unsigned char key[LIMB64_MLDSA_65_PUBLIC_KEY_SIZE];
    unsigned char text[32];
    unsigned char signature[LIMB64_MLDSA_65_SIGNATURE_SIZE];
} setting;

static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

static int sign(setting *s, FILE *random)
{
    limb64_mldsa_context ctx;
    size_t len = 0;

    limb64_mldsa_init(&ctx);
    int error = limb64_mldsa_setup(&ctx, LIMB64_MLDSA_65);
    if (!error)
        error = limb64_mldsa_gen_key(&ctx, read_random, random);
    if (!error)
        error = limb64_mldsa_write_public_key(&ctx, s->key, sizeof s->key, &len);
    if (!error)
        error = limb64_mldsa_sign(&ctx, purpose, sizeof purpose - 1, s->text, sizeof s->text,
                                  s->signature, sizeof s->signature, &len, read_random, random);
    limb64_mldsa_free(&ctx);
    return error;
}

/* This much also works in a build without LIMB64_WITH_MLDSA_SIGN. A real device has the key built
 * in, and never takes it from the sender. */
static int check(const setting *s)
{
    limb64_mldsa_context ctx;

    limb64_mldsa_init(&ctx);
    int error = limb64_mldsa_setup(&ctx, LIMB64_MLDSA_65);
    if (!error)
        error = limb64_mldsa_read_public_key(&ctx, s->key, sizeof s->key);
    if (!error)
        error = limb64_mldsa_verify(&ctx, purpose, sizeof purpose - 1, s->text, sizeof s->text,
                                    s->signature, sizeof s->signature);
    limb64_mldsa_free(&ctx);
    return error;
}

int main(void)
{
    setting s = {.text = "debug = off"};
    FILE *random = fopen("/dev/urandom", "rb");
    if (!random) {
        perror("/dev/urandom");
        return 1;
    }
    int error = sign(&s, random);
    fclose(random);
    if (!error)
        error = check(&s);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return error == LIMB64_ERR_FEATURE_UNAVAILABLE ? 77 : 1;
    }

    s.text[0] ^= 1;
    error = check(&s);
    printf("The setting is accepted. For a changed one: %s\n", limb64_strerror(error));
    return error != LIMB64_ERR_VERIFY_FAILED;
}
