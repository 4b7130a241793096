/* A maker signs a firmware image with qDSA, and a boot loader checks it. */
#include <limb64/limb64.h>
#include <stdio.h>

/* The context string keeps a signature for one purpose from serving another. */
static const unsigned char purpose[] = {'b', 'o', 'o', 't'};

typedef struct {
    unsigned char key[LIMB64_QDSA_KL2519_PUBLIC_KEY_SIZE];
    unsigned char image[1024];
    unsigned char signature[LIMB64_QDSA_KL2519_SIGNATURE_SIZE];
} device;

static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

static int sign_image(device *d, FILE *random)
{
    limb64_qdsa_context ctx;
    size_t len = 0;

    limb64_qdsa_init(&ctx);
    int error = limb64_qdsa_setup(&ctx, LIMB64_QDSA_KL2519);
    if (!error)
        error = limb64_qdsa_gen_key(&ctx, read_random, random);
    if (!error)
        error = limb64_qdsa_write_public_key(&ctx, d->key, sizeof d->key, &len);
    if (!error)
        error = limb64_qdsa_sign(&ctx, purpose, sizeof purpose, d->image, sizeof d->image,
                                 d->signature, sizeof d->signature, &len, read_random, random);
    limb64_qdsa_free(&ctx);
    return error;
}

/* This much also works in a build without LIMB64_WITH_QDSA_SIGN. */
static int check_image(const device *d)
{
    limb64_qdsa_context ctx;

    limb64_qdsa_init(&ctx);
    int error = limb64_qdsa_setup(&ctx, LIMB64_QDSA_KL2519);
    if (!error)
        error = limb64_qdsa_read_public_key(&ctx, d->key, sizeof d->key);
    if (!error)
        error = limb64_qdsa_verify(&ctx, purpose, sizeof purpose, d->image, sizeof d->image,
                                   d->signature, sizeof d->signature);
    limb64_qdsa_free(&ctx);
    return error;
}

int main(void)
{
    device d = {.image = "the firmware"};
    FILE *random = fopen("/dev/urandom", "rb");
    if (!random) {
        perror("/dev/urandom");
        return 1;
    }
    int error = sign_image(&d, random);
    fclose(random);
    if (!error)
        error = check_image(&d);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return error == LIMB64_ERR_FEATURE_UNAVAILABLE ? 77 : 1;
    }

    d.image[0] ^= 1;
    error = check_image(&d);
    printf("The image is accepted. With one bit changed: %s\n", limb64_strerror(error));
    return error != LIMB64_ERR_VERIFY_FAILED;
}
