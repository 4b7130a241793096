/* A key exchange through the KEM calls. For another set, change SET and nothing else. */
#include <limb64/limb64.h>
#include <stdio.h>
#include <string.h>

#define SET LIMB64_KEM_XWING

/* Firmware would pass mbedtls_ctr_drbg_random and its context instead. */
static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

static int exchange(limb64_kem_context *server, limb64_kem_context *device, FILE *random)
{
    unsigned char pk[LIMB64_KEM_MAX_PUBLIC_KEY_SIZE];
    unsigned char ct[LIMB64_KEM_MAX_CIPHERTEXT_SIZE];
    unsigned char sent[LIMB64_KEM_MAX_SHARED_SECRET_SIZE];
    unsigned char received[LIMB64_KEM_MAX_SHARED_SECRET_SIZE];
    size_t pk_len = 0, ct_len = 0, len = 0;

    /* The server publishes a key. */
    int error = limb64_kem_setup(server, SET);
    if (!error)
        error = limb64_kem_gen_key(server, read_random, random);
    if (!error)
        error = limb64_kem_write_public_key(server, pk, sizeof pk, &pk_len);

    /* The device makes a secret, and sends the ciphertext. */
    if (!error)
        error = limb64_kem_setup(device, SET);
    if (!error)
        error = limb64_kem_read_public_key(device, pk, pk_len);
    if (!error)
        error = limb64_kem_encaps(device, ct, sizeof ct, &ct_len, sent, sizeof sent, &len,
                                  read_random, random);

    /* The server recovers it. */
    if (!error)
        error = limb64_kem_decaps(server, ct, ct_len, received, sizeof received, &len, NULL, NULL);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return error == LIMB64_ERR_FEATURE_UNAVAILABLE ? 77 : 1;
    }
    printf("A ciphertext of %zu bytes carried a secret of %zu bytes.\n", ct_len, len);
    return memcmp(sent, received, len) != 0;
}

int main(void)
{
    limb64_kem_context server, device;
    FILE *random = fopen("/dev/urandom", "rb");
    if (!random) {
        perror("/dev/urandom");
        return 1;
    }
    limb64_kem_init(&server);
    limb64_kem_init(&device);
    int status = exchange(&server, &device, random);
    limb64_kem_free(&server);
    limb64_kem_free(&device);
    fclose(random);
    return status;
}
