/* The interface between Montgomery arithmetic for any odd modulus and a strategy.
 *
 * The modulus m has n words, where n is a multiple of 4 from 4 to 128, and W = 2^(64 n). It is odd
 * and at least 3. Any number of its top bits may be set, or be zero.
 *
 * A strategy holds an integer in a *form* of its own, and chooses a power of two R >= W from n
 * alone. The integer lies in (-W, 2 W), and is only congruent to the value: nothing is reduced
 * below m. For plain words R = W, forms stay in [0, W), and a product subtracts m when it carries.
 * Digits with R >= 4 W need no subtraction at all. Every form that one kernel gives is fit for all
 * the others.
 *
 * The time of a kernel depends on n and on its counts alone: the modulus is as secret as the rest.
 * Every buffer is 16-byte aligned, but for those of add_row. `work` has MODULAR_WORK_WORDS(n)
 * words, and holds nothing between calls. A result may be an operand only where that is said. A
 * kernel takes at most 512 bytes of stack. The caller wipes all of it. */
#ifndef LIMB64_CORE_MODULAR_KERNELS_H
#define LIMB64_CORE_MODULAR_KERNELS_H

/* For assembly: the offsets in a limb64_modulus. */
#define MODULUS_N 0
#define MODULUS_MINUS_INVERSE 8
#define MODULUS_FORM_WORDS 16
#define MODULUS_RADIX_BITS 24
#define MODULUS_WORDS 32

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

#include "core/strategy/dispatch.h"

enum { MODULAR_STEP = 4, MODULAR_MAX_WORDS = 128, MODULAR_MAX_ENTRIES = 32 };

/* The most words in a form, in what a strategy derives from m, and in a kernel's work space. */
#define MODULAR_FORM_WORDS(n) ((n) + (n) / 4 + 8)
#define MODULAR_DERIVED_WORDS(n) (8 * (n) + 72)
#define MODULAR_WORK_WORDS(n) (8 * (n) + 32)

typedef struct {
    uint64_t n;
    uint64_t minus_inverse; /* -1 / m mod 2^64 */
    uint64_t form_words;    /* the size of a form, which is even */
    uint64_t radix_bits;    /* log2 R, below 64 n + 1024 */
    uint64_t words[];       /* m, and then MODULAR_DERIVED_WORDS(n) for the strategy */
} limb64_modulus;

/* The contracts. scripts/generate writes this comment from contracts.ini.
 *
 * Kinds of value:
 *   plain(n)       any n words
 *   form(n)        an integer in (-W, 2 W), in the strategy's own form
 *   modulus(n)     an odd m >= 3 of n words, with what the set-up stores beside it
 *   work_space(n)  MODULAR_WORK_WORDS(n) words, which hold nothing between calls
 *
 * Kernels, with their arguments in order:
 *   mul         r = a b / R mod m. r may be a or b.
 *               r: form(n); a: form(n); b: form(n); m: modulus(n); work: work_space(n)
 *   sqr         takes a to a a / R mod m, count >= 1 times over. r may be a.
 *               r: form(n); a: form(n); count; m: modulus(n); work: work_space(n)
 *   add_row     t += a word, and it returns the word that is carried out.
 *               t: plain(n); a: plain(n); word; n
 *   from_words  r = the form that holds the integer a.
 *               r: form(n); a: plain(n); m: modulus(n)
 *   to_words    r = the low n words of the integer that a holds, and it returns the word above
 *               them.
 *               r: plain(n); a: form(n); m: modulus(n) */

/* Fills in the strategy's words, which mul and sqr may also write. The caller has set the rest as
 * for plain words, with form_words = n and radix_bits = 64 n. A strategy with another form changes
 * those two. */
typedef void limb64_modular_setup(limb64_modulus *m, uint64_t *work);

/* from_words does not multiply by R. */
typedef void limb64_modular_from_words(uint64_t *r, const uint64_t *a, const limb64_modulus *m);

/* The word that to_words returns is in two's complement: -1, 0 or 1. */
typedef uint64_t limb64_modular_to_words(uint64_t *r, const uint64_t *a, const limb64_modulus *m);

/* In mul, if b holds an integer in [0, m), r holds one in (-m, 2 m). r may be both a and b. */
typedef void limb64_modular_mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                limb64_modulus *m, uint64_t *work);

typedef void limb64_modular_sqr(uint64_t *r, const uint64_t *a, size_t count, limb64_modulus *m,
                                uint64_t *work);

/* r = entry `index` of a table of forms, which lie form_words apart. The index is secret, and below
 * `entries`, which is 2, 4, 8, 16 or 32. */
typedef void limb64_modular_select(uint64_t *r, const uint64_t *table, size_t entries,
                                   uint64_t index, const limb64_modulus *m);

/* add_row needs only 8-byte alignment. About n of its calls bring a number into Montgomery's form
 * (core/modular/montgomery.c). */
typedef uint64_t limb64_modular_add_row(uint64_t *t, const uint64_t *a, uint64_t word, size_t n);

#define LIMB64_MODULAR_KERNELS(X, prefix)                                                          \
    X(prefix, limb64_modular_setup, setup)                                                         \
    X(prefix, limb64_modular_from_words, from_words)                                               \
    X(prefix, limb64_modular_to_words, to_words)                                                   \
    X(prefix, limb64_modular_mul, mul)                                                             \
    X(prefix, limb64_modular_sqr, sqr)                                                             \
    X(prefix, limb64_modular_select, select)                                                       \
    X(prefix, limb64_modular_add_row, add_row)

typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_MODULAR_KERNELS)
} limb64_modular_kernels;

typedef const limb64_modular_kernels *modular_strategy;

LIMB64_DECLARE_KERNELS(LIMB64_MODULAR_KERNELS, modular)

/* By strategy, with NULL for those that are not built. */
extern const limb64_modular_kernels *const limb64_modular_strategies[LIMB64_STRATEGY_END];

/* A call takes modular_current() once. With a fixed strategy the kernels are called directly. */
#if LIMB64_FIXED_STRATEGY_MODULAR == 0
#define modular_current() limb64_modular_strategies[limb64_choice_current(LIMB64_FIELD_MODULAR)]
#define MODULAR_KERNEL(k, name) (k)->name
#else
#define modular_current() ((modular_strategy)NULL)
enum { MODULAR_FIXED = LIMB64_FIXED_STRATEGY_MODULAR };
#define MODULAR_KERNEL(k, name) ((void)(k), LIMB64_FIXED_KERNEL(MODULAR_FIXED, modular, name))
#endif

/* The words of a limb64_modulus. */
#define MODULAR_MODULUS_WORDS(n) (MODULUS_WORDS / 8 + (n) + MODULAR_DERIVED_WORDS(n))

/* Completes a modulus of which the caller has set n and the first n words. */
void limb64_modulus_setup(modular_strategy k, limb64_modulus *m, uint64_t *work);

#endif
#endif
