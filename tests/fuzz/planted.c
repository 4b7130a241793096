/* A parser that trusts a length byte. No seed shows it, so the fuzzer has to find it. */
#include "tests/fuzz/fuzz.h"

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    (void)choice;
    if (size >= 3 && data[0] == 'L' && data[1] == '2')
        (void)*(const volatile unsigned char *)&data[data[2] % 16];
}

void fuzz_seeds(void)
{
    fuzz_seed(0, "L1\1", 3);
}
