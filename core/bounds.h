/* Assertions of the bounds that the kernels' contracts state. A build with LIMB64_CHECK_BOUNDS
 * checks them at each call, which is slow and not for production. Any other build has no code for
 * them. */
#ifndef LIMB64_CORE_BOUNDS_H
#define LIMB64_CORE_BOUNDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef LIMB64_CHECK_BOUNDS
#define LIMB64_CHECK_BOUNDS 0
#endif

/* Is called when a bound does not hold, and traps. It is weak, so that a program can report the
 * place; if that returns, the call goes on. */
void limb64_bound_failed(const char *file, int line, const char *bound);

#define LIMB64_ASSERT(condition)                                                                   \
    (!LIMB64_CHECK_BOUNDS || (condition) ? (void)0                                                 \
                                         : limb64_bound_failed(__FILE__, __LINE__, #condition))

/* Makes the `call` of a family's kernel, with the assertions of its contracts.ini around it. They
 * are in core/contracts. The arguments follow, and have no side effects. */
#if LIMB64_CHECK_BOUNDS
#define LIMB64_CHECKED(family, kernel, k, call, ...)                                               \
    __extension__({LIMB64_CONTRACT_##family##_##kernel(k, call, __VA_ARGS__)})
#else
#define LIMB64_CHECKED(family, kernel, k, call, ...) call
#endif

/* For those assertions, in code that is compiled once for each FIELD. */
#define LIMB64_IS(kind) LIMB64_CAT3(limb64_, FIELD_LABEL, _is_##kind)
#define LIMB64_FIELD_NUMBER(name) LIMB64_CAT3(LIMB64_, FIELD, _##name)

/* Is a < multiple * bound, for numbers of n words? With a multiple of 0 it must be 0. */
bool limb64_words_below(const uint64_t *a, size_t n, unsigned multiple, const uint64_t *bound);

/* Could one lane of n pairs of digits be a sum or difference of `terms` numbers, each with digits
 * in [-2^(radix - 1), 2^(radix - 1)) and no larger than the number whose digits are `most`? */
bool limb64_digits_within(const uint64_t *pairs, unsigned lane, size_t n, unsigned radix,
                          unsigned terms, const uint64_t *most);

/* For assertions: is a < b, for numbers of n words? */
static inline bool limbs_below(const uint64_t *a, const uint64_t *b, size_t n)
{
    bool below = false;
    for (size_t i = 0; i < n; i++)
        below = a[i] == b[i] ? below : a[i] < b[i];
    return below;
}

#endif
