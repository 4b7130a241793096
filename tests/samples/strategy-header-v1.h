/* limb64 strategy header, format 1. Build with -DLIMB64_STRATEGY_HEADER=<this file>.
 * Written by limb64 0.1.0 (GCC 12.2.0) at 2026-12-25T12:31:55Z
 * Board: Sample from QEMU, not a board
 * Core: Cortex-A53
 * Warning: This ran under an emulator (qemu-aarch64). The figures say nothing about a real core.
 * Warning: Other programs took 50% of the core's time during the run.
 */
#define LIMB64_FIXED_STRATEGY_P434 LIMB64_STRATEGY_OPERAND_SCANNING
/* p503 was not measured, so it is chosen at run time. */
/* p610 was not measured, so it is chosen at run time. */
/* p751 was not measured, so it is chosen at run time. */
