/* Marks a region of an AArch64 program for armcost. The markers are no-ops on a real core. */
#ifndef ARMCOST_H
#define ARMCOST_H

#include <stdio.h>

/* Runs the statements `runs` times and reports the mean of one run. The load tells armcost where
 * the stack starts. */
#define ARMCOST(name, runs, ...)                                                                   \
    do {                                                                                           \
        fprintf(stderr, "%-34s", name);                                                            \
        __asm__ volatile("hint #125\n\tldr xzr, [sp]" ::: "memory");                               \
        for (int armcost_i = 0; armcost_i < (runs); armcost_i++) {                                 \
            __VA_ARGS__;                                                                           \
            __asm__ volatile("hint #126" ::: "memory");                                            \
        }                                                                                          \
        __asm__ volatile("hint #127" ::: "memory");                                                \
    } while (0)

#endif
