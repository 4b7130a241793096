/* The built-in choice of strategies on Arm, for core/choice.c. The first row that matches the core
 * applies, and the last matches every core. The Cortex-A53, A57, A72 and A76 have the same winners
 * in the model, so they share that row; CORE(LIMB64_CPU_ARM(0xd03)) would give one its own. */
#ifndef LIMB64_CORE_CHOICE_TABLE_H
#define LIMB64_CORE_CHOICE_TABLE_H

#include "core/choice.h"
#include "core/cpu_kinds.h"

typedef struct {
    uint32_t mask, kind;
    uint8_t best[LIMB64_FIELD_COUNT];
    uint8_t scalar; /* where NEON is absent or not built */
} limb64_choice_row;

#define CORE(kind) LIMB64_CPU_KIND(UINT32_MAX), kind
#define MAKER(kind) LIMB64_CPU_KIND_OF(0xff, 0), kind
#define ANY_CORE 0, 0

#define SCAN LIMB64_STRATEGY_OPERAND_SCANNING
#define KARA LIMB64_STRATEGY_KARATSUBA_COMBA
#define NEON LIMB64_STRATEGY_NEON

/* clang-format off */
static const limb64_choice_row limb64_choice_table[] = {
    /*                           p434  p503  p610  p751  bls12 alt   bnb
     *                           kl2519, kl25519, kl2663, x25519 */
    {MAKER(LIMB64_CPU_APPLE(0)), {NEON, NEON, NEON, NEON, SCAN, SCAN, SCAN,
                                  SCAN, SCAN, SCAN, SCAN}, SCAN},
    {ANY_CORE,                   {NEON, NEON, NEON, NEON, NEON, NEON, NEON,
                                  NEON, NEON, NEON, NEON}, KARA},
};
/* clang-format on */

#undef CORE
#undef MAKER
#undef ANY_CORE
#undef SCAN
#undef KARA
#undef NEON

#endif
