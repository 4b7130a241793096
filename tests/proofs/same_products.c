/* Prints for how many of a million random operands X25519's product differs from a planted one. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void product(uint64_t *r, const uint64_t *a, const uint64_t *b);
product limb64_x25519_operand_scanning_mul, planted_limb64_x25519_operand_scanning_mul;

int main(void)
{
    unsigned short seed[3] = {6, 4, 0};
    unsigned different = 0;

    for (int i = 0; i < 1000000; i++) {
        uint64_t operands[8], right[4], planted[4];

        for (int k = 0; k < 8; k++)
            operands[k] = ((uint64_t)jrand48(seed) << 32 ^ (uint32_t)jrand48(seed)) >> (k % 4 == 3);
        limb64_x25519_operand_scanning_mul(right, operands, operands + 4);
        planted_limb64_x25519_operand_scanning_mul(planted, operands, operands + 4);
        different += memcmp(right, planted, sizeof right) != 0;
    }
    return printf("%u\n", different) < 0;
}
