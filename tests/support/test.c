#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

/* SplitMix64 */
uint64_t test_random(uint64_t *state)
{
    uint64_t x = *state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

int test_rng(void *state, unsigned char *out, size_t len)
{
    for (size_t i = 0; i < len; i++)
        out[i] = (unsigned char)test_random(state);
    return 0;
}

bool test_is_full(void)
{
    const char *full = getenv("LIMB64_TEST_FULL");
    return full && strcmp(full, "1") == 0;
}
