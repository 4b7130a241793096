/* A gateway checks one aggregate signature on the reports of many devices, on all of its cores. */
#include <stdio.h>
#include <stdlib.h>

#include <limb64/limb64.h>
#include <limb64/threads.h>

#if LIMB64_WITH_BLS_MIN_PK

#define CHECK(call) check(call, #call)

enum { DEVICES = 16 };

static void check(int error, const char *call)
{
    if (error != 0) {
        fprintf(stderr, "%s: %s\n", call, limb64_strerror(error));
        exit(1);
    }
}

static int system_random(void *file, unsigned char *out, size_t len)
{
    return file != NULL && fread(out, 1, len, file) == len ? 0 : -1;
}

static unsigned char keys[DEVICES][LIMB64_BLS_MIN_PK_PUBLIC_KEY_SIZE], reports[DEVICES][16];
static unsigned char aggregate[LIMB64_BLS_MIN_PK_SIGNATURE_SIZE];
static limb64_bls_signer signers[DEVICES];

/* Each device signs its report, and a relay adds up the signatures. */
static void collect_reports(FILE *source)
{
    unsigned char signature[sizeof aggregate];
    limb64_bls_aggregate_context sum;
    limb64_bls_context device;
    size_t len;

    limb64_bls_init(&device);
    limb64_bls_aggregate_init(&sum);
    CHECK(limb64_bls_setup(&device, LIMB64_BLS_MIN_PK_AUG));
    CHECK(limb64_bls_aggregate_starts(&sum, LIMB64_BLS_MIN_PK_AUG));
    for (int i = 0; i < DEVICES; i++) {
        limb64_bls_signer *s = &signers[i];
        s->pk = keys[i];
        s->msg = reports[i];
        s->msg_len = (size_t)snprintf((char *)reports[i], sizeof reports[i], "%d C", 18 + i % 5);
        CHECK(limb64_bls_gen_key(&device, system_random, source));
        CHECK(limb64_bls_write_public_key(&device, keys[i], sizeof keys[i], &s->pk_len));
        CHECK(limb64_bls_sign(&device, s->msg, s->msg_len, signature, sizeof signature, &len, NULL,
                              NULL));
        CHECK(limb64_bls_aggregate_update(&sum, signature, len));
    }
    CHECK(limb64_bls_aggregate_finish(&sum, aggregate, sizeof aggregate, &len));
    limb64_bls_free(&device);
}

int main(void)
{
    limb64_bls_aggregate_verify_context verifier;
    limb64_threads_context pool;
    FILE *source = fopen("/dev/urandom", "rb");

    collect_reports(source);
    fclose(source);

    limb64_threads_init(&pool);
    CHECK(limb64_threads_setup(&pool, 0));
    const limb64_executor *executor = limb64_threads_executor(&pool);

    limb64_bls_aggregate_verify_init(&verifier);
    CHECK(limb64_bls_aggregate_verify_starts(&verifier, LIMB64_BLS_MIN_PK_AUG, NULL, 0, NULL, 0));
    CHECK(limb64_bls_aggregate_verify_update_many(&verifier, signers, DEVICES, executor));
    CHECK(limb64_bls_aggregate_verify_finish(&verifier, aggregate, sizeof aggregate));
    printf("%d reports verified on %u threads\n", DEVICES, executor->slices);

    limb64_threads_free(&pool);
    return 0;
}

#else

int main(void)
{
    puts("This build has no BLS signatures with short keys.");
    return 77;
}

#endif
