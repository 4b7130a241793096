/* A vendor signs a device's settings with Ed25519, and the device checks them. */
#include <limb64/limb64.h>
#include <stdio.h>

typedef struct {
    unsigned char settings[24];
    unsigned char signature[LIMB64_EDDSA_ED25519_SIGNATURE_SIZE];
} update;

/* A real device has this built in. */
static unsigned char vendor_key[LIMB64_EDDSA_ED25519_PUBLIC_KEY_SIZE];

static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

static int sign(update *u, FILE *random)
{
    limb64_eddsa_context ctx;
    size_t len = 0;

    limb64_eddsa_init(&ctx);
    int error = limb64_eddsa_setup(&ctx, LIMB64_EDDSA_ED25519);
    if (!error)
        error = limb64_eddsa_gen_key(&ctx, read_random, random);
    if (!error)
        error = limb64_eddsa_write_public_key(&ctx, vendor_key, sizeof vendor_key, &len);
    if (!error)
        error = limb64_eddsa_sign(&ctx, u->settings, sizeof u->settings, u->signature,
                                  sizeof u->signature, &len, NULL, NULL);
    limb64_eddsa_free(&ctx);
    return error;
}

/* This much also works in a build without LIMB64_WITH_EDDSA_SIGN. */
static int check(const update *u)
{
    limb64_eddsa_context ctx;

    limb64_eddsa_init(&ctx);
    int error = limb64_eddsa_setup(&ctx, LIMB64_EDDSA_ED25519);
    if (!error)
        error = limb64_eddsa_read_public_key(&ctx, vendor_key, sizeof vendor_key);
    if (!error)
        error = limb64_eddsa_verify(&ctx, u->settings, sizeof u->settings, u->signature,
                                    sizeof u->signature);
    limb64_eddsa_free(&ctx);
    return error;
}

int main(void)
{
    update u = {.settings = "report every 60 seconds"};
    FILE *random = fopen("/dev/urandom", "rb");
    if (!random) {
        perror("/dev/urandom");
        return 1;
    }
    int error = sign(&u, random);
    fclose(random);
    if (!error)
        error = check(&u);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return error == LIMB64_ERR_FEATURE_UNAVAILABLE ? 77 : 1;
    }

    u.settings[0] ^= 1;
    error = check(&u);
    printf("The settings are accepted. Once altered: %s\n", limb64_strerror(error));
    return error != LIMB64_ERR_VERIFY_FAILED;
}
