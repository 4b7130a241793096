/* A planted fault: an unaligned load, which the start-up code must catch and report. */
#include <stdint.h>

int main(void)
{
    static const uint64_t words[2] = {1, 2};
    uint64_t value = 0;
    __asm__ volatile("ldur %0, [%1, #1]" : "=r"(value) : "r"(words), "m"(words));
    return value == 0;
}
