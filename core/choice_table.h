/* The built-in choice of strategies on Arm, for core/choice.c. The first row that matches the core
 * applies, and the last matches every core. */
#ifndef LIMB64_CORE_CHOICE_TABLE_H
#define LIMB64_CORE_CHOICE_TABLE_H

#include "core/choice.h"
#include "core/cpu_kinds.h"

typedef struct {
    uint32_t mask, kind;
    uint8_t best[LIMB64_FIELD_COUNT];
    uint8_t scalar[LIMB64_FIELD_COUNT]; /* where NEON is absent or not built */
} limb64_choice_row;

#define CORE(kind) LIMB64_CPU_KIND(UINT32_MAX), kind
#define MAKER(kind) LIMB64_CPU_KIND_OF(0xff, 0), kind
#define ANY_CORE 0, 0

#define SCAN LIMB64_STRATEGY_OPERAND_SCANNING
#define KARA LIMB64_STRATEGY_KARATSUBA_COMBA
#define NEON LIMB64_STRATEGY_NEON

/* clang-format off */
static const limb64_choice_row limb64_choice_table[] = {
    /*                             best                      scalar
     *                             p434  p503  p610  p751    p434  p503  p610  p751 */
    {CORE(LIMB64_CPU_ARM(0xd03)), {NEON, NEON, NEON, NEON}, {KARA, KARA, KARA, KARA}}, /* A53 */
    {CORE(LIMB64_CPU_ARM(0xd05)), {NEON, NEON, NEON, NEON}, {KARA, KARA, KARA, KARA}}, /* A55 */
    {CORE(LIMB64_CPU_ARM(0xd07)), {NEON, NEON, NEON, NEON}, {KARA, KARA, KARA, KARA}}, /* A57 */
    {CORE(LIMB64_CPU_ARM(0xd08)), {NEON, NEON, NEON, NEON}, {KARA, KARA, KARA, KARA}}, /* A72 */
    {CORE(LIMB64_CPU_ARM(0xd0b)), {NEON, NEON, NEON, NEON}, {KARA, KARA, KARA, KARA}}, /* A76 */
    {MAKER(LIMB64_CPU_APPLE(0)),  {SCAN, SCAN, SCAN, NEON}, {SCAN, SCAN, SCAN, SCAN}}, /* M1 on */
    {ANY_CORE,                    {NEON, NEON, NEON, NEON}, {KARA, KARA, KARA, KARA}},
};
/* clang-format on */

#undef CORE
#undef MAKER
#undef ANY_CORE
#undef SCAN
#undef KARA
#undef NEON

#endif
