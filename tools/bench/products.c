#define _POSIX_C_SOURCE 200809L

#include "tools/bench/products.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <limb64/limb64.h>

/* The time of a pairing does not depend on its points, so every pair is the two generators. */
#define DEFINE_RUN(C)                                                                              \
    static int run_##C(size_t pairs)                                                               \
    {                                                                                              \
        static limb64_##C##_product_context ctx;                                                   \
        static limb64_##C##_g1 p;                                                                  \
        static limb64_##C##_g2 q;                                                                  \
        static limb64_##C##_gt e;                                                                  \
                                                                                                   \
        limb64_##C##_product_init(&ctx);                                                           \
        int status = limb64_##C##_product_starts(&ctx);                                            \
        status = status ? status : limb64_##C##_g1_generator(&p);                                  \
        status = status ? status : limb64_##C##_g2_generator(&q);                                  \
        for (; pairs > 0 && status == 0; pairs--)                                                  \
            status = limb64_##C##_product_update(&ctx, &p, &q, NULL, NULL);                        \
        return status ? status : limb64_##C##_product_finish(&ctx, &e);                            \
    }
#define ENTRY(C) {#C, sizeof(limb64_##C##_product_context), run_##C},

#if LIMB64_WITH_PAIRING_BLS12_381
DEFINE_RUN(bls12_381)
#endif
#if LIMB64_WITH_PAIRING_ALT_BN128
DEFINE_RUN(alt_bn128)
#endif
#if LIMB64_WITH_PAIRING_FP254BNB
DEFINE_RUN(fp254bnb)
#endif

const struct bench_product *bench_product_get(size_t i)
{
    /* clang-format off */
    static const struct bench_product products[] = {
#if LIMB64_WITH_PAIRING_BLS12_381
        ENTRY(bls12_381)
#endif
#if LIMB64_WITH_PAIRING_ALT_BN128
        ENTRY(alt_bn128)
#endif
#if LIMB64_WITH_PAIRING_FP254BNB
        ENTRY(fp254bnb)
#endif
        {NULL, 0, NULL},
    };
    /* clang-format on */
    return i + 1 < sizeof products / sizeof *products ? &products[i] : NULL;
}

enum { PAINT = 0xa5, STACK_BYTES = 1 << 20, PAGE_BYTES = 1 << 16 };

typedef struct {
    const struct bench_product *product;
    size_t pairs;
    const unsigned char *stack;
    size_t used;
} probe;

static void *run_probe(void *argument)
{
    probe *job = argument;
    const volatile unsigned char *deepest = job->stack;

    if (job->product->run(job->pairs) != 0)
        return NULL;
    while (*deepest == PAINT)
        deepest++;
    job->used = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)deepest;
    return NULL;
}

size_t bench_product_stack(const struct bench_product *product, size_t pairs)
{
    void *stack;
    pthread_attr_t attributes;
    pthread_t thread;

    /* The first call of a process also detects the core and binds symbols. */
    if (product->run(1) != 0 || posix_memalign(&stack, PAGE_BYTES, STACK_BYTES) != 0)
        return 0;
    probe job = {product, pairs, memset(stack, PAINT, STACK_BYTES), 0};
    if (pthread_attr_init(&attributes) == 0) {
        if (pthread_attr_setstack(&attributes, stack, STACK_BYTES) == 0 &&
            pthread_create(&thread, &attributes, run_probe, &job) == 0)
            pthread_join(thread, NULL);
        pthread_attr_destroy(&attributes);
    }
    free(stack);
    return job.used;
}
