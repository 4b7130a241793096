#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#include "tools/workloads/random.h"

uint64_t test_random(uint64_t *state)
{
    return workload_random(state);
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
