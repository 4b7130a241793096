/* Pairs the sample points of Beuchat, Lopez-Trejo, Martinez-Ramos, Mitsunari and
 * Rodriguez-Henriquez (CANS 2009) on all cores. These pairings are broken, and protect nothing. */
#define LIMB64_ALLOW_INSECURE
#include <limb64/limb64.h>
#include <limb64/threads.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if LIMB64_WITH_INSECURE_ETA_F2_1223 && LIMB64_WITH_INSECURE_ETA_F3_509

/* The byte 04, x and y. */
static const char binary_sample[] =
    "04"
    "1375ab187a468d6b4a492af8ac1fa35e55df06490da51c48ccde809b40baa25b7306c82c0ab667f26f66257c"
    "7e7eeead6a58fd4ab9864d1612730e0d06a608610414f2b620dd55e33add0ee626d6d07d0bed3e18328fdaa3"
    "f24cf71311874aa84eac15322b5a9ac35d343b3bf371c6c57d70b22339482eda2d8d234a342e1c376b094573"
    "d0f4e764423e417e5ce9d1ce6901c8c56419b36b65"
    "75ab7a41fab2bfe173d81883bd3f72b07f9e5022e3d002f151cce67df0b2b24120268400980b2360294c42ad"
    "3c22e16efc81091ac15918eb2a4e74118edbda505264e1ca49f2482cb52bc959491455eed22269ebb08eafdb"
    "320faf89ba8e322f35b85bba88fdb0f995d22cb49038645bb62be8cb339b31821ba3a8ff5df3fa8eaed0d1ea"
    "e07e8ed1a1bf67c1a5f8c90cbb753fe0705b9d5017";

static const char ternary_sample[] =
    "04"
    "009a4695612041954656a88561411404209880222a5411a4692126062aa2a96a11916009855a405855052812"
    "064512911aa099550982646920a4850a5845905681049494241a2011a52589151690606495525a84104a4400"
    "214084844054455450610924a1850446601151255018264922599485566422185286641252414642"
    "004058822959251a6a5688041955a46425a2240a66004482064424299619481049966604851840410619a920"
    "0a14892264112699886a2a9a64a4aa161a849a2550a485a1562aa44252428451801129982551414594154a96"
    "161064928a1964045901485a520459560a15a9481a8008a6a92280445a1a0846a4418968280085a9";

static int read_sample(limb64_insecure_eta_point *p, limb64_insecure_eta_id id, const char *hex)
{
    unsigned char encoded[LIMB64_INSECURE_ETA_MAX_POINT_SIZE];
    size_t len = strlen(hex) / 2;

    for (size_t i = 0; i < len; i++) {
        const char digits[] = {hex[2 * i], hex[2 * i + 1], 0};
        encoded[i] = (unsigned char)strtoul(digits, NULL, 16);
    }
    /* The binary sample has order 5r, so limb64_insecure_eta_point_read_var would refuse it. */
    return limb64_insecure_eta_point_read_any_order_var(p, id, encoded, len);
}

/* Prints the start of e(P, 2P), and checks that it is e(P, P)^2. */
static int pair(const char *title, limb64_insecure_eta_id id, const char *sample,
                const limb64_executor *executor)
{
    const limb64_insecure_eta_kind tate = LIMB64_INSECURE_ETA_KIND_TATE;
    unsigned char encoded[LIMB64_INSECURE_ETA_MAX_GT_SIZE];
    limb64_insecure_eta_point p, q;
    limb64_insecure_eta_gt e, power;
    size_t len = 0;

    int error = read_sample(&p, id, sample);
    if (!error)
        error = limb64_insecure_eta_point_add_var(&q, &p, &p);
    if (!error)
        error = limb64_insecure_eta_pairing_var(&e, tate, &p, &q, executor);
    if (!error)
        error = limb64_insecure_eta_gt_write_var(&e, encoded, sizeof encoded, &len);
    if (!error)
        error = limb64_insecure_eta_pairing_var(&power, tate, &p, &p, executor);
    if (!error)
        error = limb64_insecure_eta_gt_mul_var(&power, &power, &power);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return 1;
    }

    printf("%s: e(P, 2P) = ", title);
    for (size_t i = 0; i < 16; i++)
        printf("%02x", encoded[i]);
    printf("... (%zu bytes)\n", len);
    return limb64_insecure_eta_gt_cmp_var(&e, &power) != 0;
}

int main(void)
{
    limb64_threads_context threads;

    limb64_threads_init(&threads);
    int failed = limb64_threads_setup(&threads, 0) != 0;
    const limb64_executor *executor = limb64_threads_executor(&threads);
    failed |= pair("F_2^1223", LIMB64_INSECURE_ETA_F2_1223, binary_sample, executor);
    failed |= pair("F_3^509", LIMB64_INSECURE_ETA_F3_509, ternary_sample, executor);
    limb64_threads_free(&threads);
    return failed;
}

#else

int main(void)
{
    fprintf(stderr, "limb64: %s\n", limb64_strerror(LIMB64_ERR_FEATURE_UNAVAILABLE));
    return 77;
}

#endif
