#include "core/bounds.h"

#if LIMB64_CHECK_BOUNDS
#include "core/limbs.h"

__attribute__((weak)) void limb64_bound_failed(const char *file, int line, const char *bound)
{
    (void)file;
    (void)line;
    (void)bound;
    __builtin_trap();
}

bool limb64_words_below(const uint64_t *a, size_t n, unsigned multiple, const uint64_t *bound)
{
    limb64_u128 limit = 0;
    bool below = multiple == 0;

    for (size_t i = 0; i < n; i++) {
        limit = (limit >> 64) + (limb64_u128)bound[i] * multiple;
        below = a[i] == (uint64_t)limit ? below : a[i] < (uint64_t)limit;
    }
    return below || limit >> 64;
}

bool limb64_digits_within(const uint64_t *pairs, unsigned lane, size_t n, unsigned radix,
                          unsigned terms, const uint64_t *most)
{
    const int64_t most_digit = (int64_t)terms << (radix - 1);
    int64_t lowest = 0, highest = 0;
    int64_t room_above = 0, room_below = 0; /* the carries of terms * most - value, and + value */

    for (size_t i = 0; i < n; i++) {
        const int64_t digit = (int32_t)(uint32_t)(pairs[i] >> 32 * lane);
        const int64_t limit = (int64_t)(terms * most[i]);
        lowest = digit < lowest ? digit : lowest;
        highest = digit > highest ? digit : highest;
        room_above = (room_above + limit - digit) >> radix;
        room_below = (room_below + limit + digit) >> radix;
    }
    return lowest >= -most_digit && highest <= most_digit &&
           highest - lowest <= 2 * most_digit - terms && room_above >= 0 && room_below >= 0;
}
#endif
