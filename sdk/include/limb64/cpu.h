/* The core that limb64 chooses its strategies for. */
#ifndef LIMB64_CPU_H
#define LIMB64_CPU_H

#include <limb64/common.h>

/* Feature bits. */
#define LIMB64_CPU_NEON 0x00000001u
#define LIMB64_CPU_PMULL 0x00000002u
#define LIMB64_CPU_SHA2 0x00000004u /* the SHA-256 instructions */
#define LIMB64_CPU_SHA3 0x00000008u
#define LIMB64_CPU_DIT 0x00000010u
#define LIMB64_CPU_SHA512 0x00000040u
#define LIMB64_CPU_BMI2 0x00010000u
#define LIMB64_CPU_ADX 0x00020000u
#define LIMB64_CPU_AVX2 0x00040000u
#define LIMB64_CPU_PCLMUL 0x00080000u /* with SSSE3 */

/* Not a feature but a hazard: the program can run on a core whose 64-bit multiplier takes a time
 * that depends on the operands, such as the Cortex-A55 of a big.LITTLE system. The built-in choice
 * then keeps secrets from that multiplier, as it does when the MIDR itself is such a core's. */
#define LIMB64_CPU_VARIABLE_MULTIPLY 0x00000020u

#ifdef __cplusplus
extern "C" {
#endif

/* States the core in place of detection: its MIDR_EL1 (0 if unknown) and its LIMB64_CPU_* bits. The
 * library believes both, so a bit for a feature that is absent leads to an undefined instruction.
 * Returns 0. */
LIMB64_API int limb64_cpu_set(uint32_t midr, uint32_t features);

/* Gives the core that was stated or detected. Returns 0, or LIMB64_ERR_BAD_INPUT_DATA for NULL. */
LIMB64_API int limb64_cpu_get(uint32_t *midr, uint32_t *features);

#ifdef __cplusplus
}
#endif

#endif
