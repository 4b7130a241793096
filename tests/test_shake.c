/* SHAKE256 at every position of a block's end, in the input and in the output. */
#include "core/shake.h"
#include "tests/support/test.h"
#include "tests/support/vectors.h"

enum { LONGEST = 300 };

/* Hashes the first LONGEST bytes of output for each input 0, 1, 2 ... (mod 251) that is shorter
 * than LONGEST. The answer is that of Python's hashlib. */
static void agrees_in_any_pieces(void **state)
{
    unsigned char in[LONGEST];
    unsigned char out[LONGEST];
    unsigned char want[32];
    limb64_shake256 all;
    (void)state;

    for (size_t i = 0; i < LONGEST; i++)
        in[i] = (unsigned char)(i % 251);
    limb64_shake256_init(&all);
    for (size_t len = 0; len < LONGEST; len++) {
        limb64_shake256 one;
        limb64_shake256_init(&one);
        limb64_shake256_absorb(&one, in, len / 3);
        limb64_shake256_absorb(&one, in + len / 3, len - len / 3);
        limb64_shake256_squeeze(&one, out, len);
        limb64_shake256_squeeze(&one, out + len, LONGEST - len);
        limb64_shake256_absorb(&all, out, LONGEST);
    }
    limb64_shake256_squeeze(&all, out, sizeof want);
    vectors_from_hex(want, sizeof want,
                     "89ee94fbfcda3ac6c0c1a1a0bbec7f8ea8e12d9329f9ac290de8c27efe72eeb7");
    assert_memory_equal(out, want, sizeof want);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_in_any_pieces)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
