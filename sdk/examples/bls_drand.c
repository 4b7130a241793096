/* Verifies round 123 of drand's quicknet beacon, and prints its random value. */
#include <limb64/limb64.h>
#include <stdio.h>

#if LIMB64_WITH_BLS_MIN_SIG

/* Pin the network's key in the firmware. The round and its signature may come from anywhere. */
static const unsigned char network_key[LIMB64_BLS_MIN_SIG_PUBLIC_KEY_SIZE] = {
    0x83, 0xcf, 0x0f, 0x28, 0x96, 0xad, 0xee, 0x7e, 0xb8, 0xb5, 0xf0, 0x1f, 0xca, 0xd3, 0x91, 0x22,
    0x12, 0xc4, 0x37, 0xe0, 0x07, 0x3e, 0x91, 0x1f, 0xb9, 0x00, 0x22, 0xd3, 0xe7, 0x60, 0x18, 0x3c,
    0x8c, 0x4b, 0x45, 0x0b, 0x6a, 0x0a, 0x6c, 0x3a, 0xc6, 0xa5, 0x77, 0x6a, 0x2d, 0x10, 0x64, 0x51,
    0x0d, 0x1f, 0xec, 0x75, 0x8c, 0x92, 0x1c, 0xc2, 0x2b, 0x0e, 0x17, 0xe6, 0x3a, 0xaf, 0x4b, 0xcb,
    0x5e, 0xd6, 0x63, 0x04, 0xde, 0x9c, 0xf8, 0x09, 0xbd, 0x27, 0x4c, 0xa7, 0x3b, 0xab, 0x4a, 0xf5,
    0xa6, 0xe9, 0xc7, 0x6a, 0x4b, 0xc0, 0x9e, 0x76, 0xea, 0xe8, 0x99, 0x1e, 0xf5, 0xec, 0xe4, 0x5a,
};
static const uint64_t round_number = 123;

/* The random value is a digest of these bytes, so only the compressed form will do. */
static const unsigned char signature[LIMB64_BLS_MIN_SIG_SIGNATURE_SIZE] = {
    0xb7, 0x5c, 0x69, 0xd0, 0xb7, 0x2a, 0x5d, 0x90, 0x6e, 0x85, 0x4e, 0x80, 0x8b, 0xa7, 0xe2, 0xac,
    0xcb, 0x15, 0x42, 0xac, 0x35, 0x5a, 0xe4, 0x86, 0xd5, 0x91, 0xaa, 0x9d, 0x43, 0x76, 0x54, 0x82,
    0xe2, 0x6c, 0xd0, 0x2d, 0xf8, 0x35, 0xd3, 0x54, 0x6d, 0x23, 0xc4, 0xb1, 0x3e, 0x0d, 0xfc, 0x92,
};

/* This is the draft's tag too. A network such as fastnet signs in G1 under G2's. */
static const unsigned char tag[] = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

int main(void)
{
    unsigned char counter[8], message[LIMB64_SHA256_SIZE], value[LIMB64_SHA256_SIZE];
    limb64_bls_context beacon;

    /* A chained network hashes the previous signature in front of the round. */
    for (size_t i = 0; i < sizeof counter; i++)
        counter[i] = (unsigned char)(round_number >> (56 - 8 * i));
    int error = limb64_sha256(counter, sizeof counter, message);

    limb64_bls_init(&beacon);
    if (!error)
        error = limb64_bls_setup(&beacon, LIMB64_BLS_MIN_SIG_BASIC);
    if (!error)
        error = limb64_bls_set_tag(&beacon, tag, sizeof tag - 1);
    if (!error)
        error = limb64_bls_read_public_key(&beacon, network_key, sizeof network_key);
    if (!error)
        error = limb64_bls_verify(&beacon, message, sizeof message, signature, sizeof signature);
    if (!error)
        error = limb64_sha256(signature, sizeof signature, value);
    limb64_bls_free(&beacon);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return 1;
    }

    printf("Round %llu is valid: ", (unsigned long long)round_number);
    for (size_t i = 0; i < sizeof value; i++)
        printf("%02x", value[i]);
    printf("\n");
    return 0;
}

#else

int main(void)
{
    puts("This example needs LIMB64_WITH_BLS_MIN_SIG.");
    return 77;
}

#endif
