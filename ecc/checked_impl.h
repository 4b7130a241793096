/* For a build with LIMB64_CHECK_BOUNDS: each strategy's kernels, within the assertions of their
 * contracts. They fill the tables, so calls through pointers are checked too. Part of
 * ecc/curve_impl.h. */
#include "core/contracts/ecc.h"

/* Defines limb64_<field>_checked_<strategy>_<name>. It also asserts `condition`, which is about
 * counts and addresses. */
#define CHECKED(strategy, name, parameters, condition, ...)                                        \
    static void SYMBOL(checked_##strategy##_##name) parameters                                     \
    {                                                                                              \
        LIMB64_ASSERT(condition);                                                                  \
        LIMB64_CHECKED(ecc, name, NULL, SYMBOL(strategy##_##name)(__VA_ARGS__), __VA_ARGS__);      \
    }
#define IS_ALIGNED(a) ((uintptr_t)(a) % 16 == 0)
#define CHECKED_ADD(strategy, name)                                                                \
    CHECKED(strategy, name, (uint64_t * r, const uint64_t *a, uint64_t bit),                       \
            IS_ALIGNED(r) && IS_ALIGNED(a) && r != a && bit <= 1, r, a, bit)
#define CHECKED_SELECT(strategy, name)                                                             \
    CHECKED(strategy, name, (uint64_t * r, const uint64_t *a, size_t n, uint64_t i),               \
            IS_ALIGNED(r) && IS_ALIGNED(a) && (n == 16 || n == 32) && i < n, r, a, n, i)

#define EACH_STRATEGY(NAME, name)                                                                  \
    CHECKED(name, mul, (uint64_t * r, const uint64_t *a, const uint64_t *b), true, r, a, b)        \
    CHECKED(name, sqr, (uint64_t * r, const uint64_t *a, size_t n), n > 0, r, a, n)                \
    CHECKED(name, load, (uint64_t * r, const uint64_t *a), IS_ALIGNED(r), r, a)                    \
    CHECKED(name, store, (uint64_t * r, const uint64_t *a), IS_ALIGNED(a), r, a)                   \
    CHECKED(name, double_point, (uint64_t * r, size_t n), IS_ALIGNED(r) && n > 0, r, n)            \
    CHECKED_ADD(name, add_point)                                                                   \
    CHECKED_ADD(name, add_entry)                                                                   \
    CHECKED_SELECT(name, select_point)                                                             \
    CHECKED_SELECT(name, select_entry)
#include "core/strategy/each/strategy.inc"
