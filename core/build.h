/* Which fields and strategies this build holds. Preprocessor only: assembly includes it too. */
#ifndef LIMB64_CORE_BUILD_H
#define LIMB64_CORE_BUILD_H

#include <limb64/config.h>

#define LIMB64_CAT_(a, b) a##b
#define LIMB64_CAT(a, b) LIMB64_CAT_(a, b)
#define LIMB64_CAT3(a, b, c) LIMB64_CAT(LIMB64_CAT(a, b), c)

/* The strategies that the target can have. */
#define LIMB64_TARGET_HAS_PORTABLE 1
#if defined(__aarch64__) && defined(__LP64__) && !defined(__AARCH64EB__)
#define LIMB64_TARGET_HAS_OPERAND_SCANNING 1
#else
#define LIMB64_TARGET_HAS_OPERAND_SCANNING 0
#endif
#define LIMB64_TARGET_HAS_KARATSUBA_COMBA LIMB64_TARGET_HAS_OPERAND_SCANNING
/* LIMB64_NEON_IN_ASSEMBLY: the target has NEON, though the C code is compiled without it. */
#if LIMB64_TARGET_HAS_OPERAND_SCANNING && (defined(__ARM_NEON) || defined(LIMB64_NEON_IN_ASSEMBLY))
#define LIMB64_TARGET_HAS_NEON 1
#else
#define LIMB64_TARGET_HAS_NEON 0
#endif
#if defined(__x86_64__) && defined(__LP64__) && !defined(__CYGWIN__)
#define LIMB64_TARGET_HAS_MULX_ADX 1
#else
#define LIMB64_TARGET_HAS_MULX_ADX 0
#endif

/* The fields that the configured schemes need. */
#define LIMB64_FIELD_ON_P434 LIMB64_WITH_INSECURE_SIKE_P434
#define LIMB64_FIELD_ON_P503 LIMB64_WITH_INSECURE_SIKE_P503
#define LIMB64_FIELD_ON_P610 LIMB64_WITH_INSECURE_SIKE_P610
#define LIMB64_FIELD_ON_P751 LIMB64_WITH_INSECURE_SIKE_P751

/* 0 stands for a choice at run time. */
#ifndef LIMB64_FIXED_STRATEGY
#define LIMB64_FIXED_STRATEGY 0
#endif
#ifndef LIMB64_FIXED_STRATEGY_P434
#define LIMB64_FIXED_STRATEGY_P434 LIMB64_FIXED_STRATEGY
#endif
#ifndef LIMB64_FIXED_STRATEGY_P503
#define LIMB64_FIXED_STRATEGY_P503 LIMB64_FIXED_STRATEGY
#endif
#ifndef LIMB64_FIXED_STRATEGY_P610
#define LIMB64_FIXED_STRATEGY_P610 LIMB64_FIXED_STRATEGY
#endif
#ifndef LIMB64_FIXED_STRATEGY_P751
#define LIMB64_FIXED_STRATEGY_P751 LIMB64_FIXED_STRATEGY
#endif

/* LIMB64_BUILDS(P434, NEON) is 1 if that field has that strategy in this build. Fit for #if. */
#define LIMB64_BUILDS(field, strategy)                                                             \
    (LIMB64_CAT(LIMB64_FIELD_ON_, field) && LIMB64_TARGET_HAS_##strategy &&                        \
     (LIMB64_CAT(LIMB64_FIXED_STRATEGY_, field) == 0 ||                                            \
      LIMB64_CAT(LIMB64_FIXED_STRATEGY_, field) == LIMB64_STRATEGY_##strategy))

/* X(NAME, name) for every field, built or not. */
#define LIMB64_FIELDS(X) X(P434, p434) X(P503, p503) X(P610, p610) X(P751, p751)

#endif
