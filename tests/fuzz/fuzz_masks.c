/* A secret, then the bytes of a random source, which fails when they run out. No masks change a
 * result, and a call fails exactly if its source does. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/masked_cases.h"

typedef struct {
    const unsigned char *next;
    size_t left;
    bool failed;
} stream;

static int draw(void *p_rng, unsigned char *out, size_t len)
{
    stream *s = p_rng;
    s->failed = s->failed || len > s->left;
    if (s->failed)
        return -1;
    memcpy(out, s->next, len);
    s->next += len;
    s->left -= len;
    return 0;
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    const masked_case *c = &masked_cases[choice % (sizeof masked_cases / sizeof *masked_cases)];
    masked_run plain, masked;

    if (!c->name || size < SECRET_SIZE)
        return;
    stream s = {data + SECRET_SIZE, size - SECRET_SIZE, false};
    const int status = masked_case_run(c, &masked, data, draw, &s);
    FUZZ_REQUIRE(status == (s.failed ? LIMB64_ERR_RANDOM_FAILED : 0));
    if (status == 0) {
        FUZZ_REQUIRE(masked_case_run(c, &plain, data, NULL, NULL) == 0);
        FUZZ_REQUIRE(masked_runs_agree(&plain, &masked));
    }
}

void fuzz_seeds(void)
{
    unsigned char bytes[512];
    for (unsigned i = 0; masked_cases[i].name; i++) {
        FUZZ_REQUIRE(fuzz_rng(NULL, bytes, sizeof bytes) == 0);
        fuzz_seed(i, bytes, sizeof bytes);
    }
}
