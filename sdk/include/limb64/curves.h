/* Pairing-friendly curves. Each curve C of bls12_381, alt_bn128 and fp254bnb that is built has the
 * same types and calls, named limb64_C_*. limb64/curve.h declares them once, with LIMB64_CURVE(x)
 * standing for limb64_C_x.
 *
 * BLS12-381 gives about 126 bits of security. The two BN curves give about 100, and are for
 * compatibility only. None resists a quantum computer. */
#ifndef LIMB64_CURVES_H
#define LIMB64_CURVES_H

#include <limb64/common.h>
#include <limb64/executor.h>

#ifdef __cplusplus
extern "C" {
#endif

#if LIMB64_WITH_PAIRING_BLS12_381
/* The bytes that _gt_write gives. */
#define LIMB64_BLS12_381_GT_SIZE 576
#define LIMB64_CURVE(name) limb64_bls12_381_##name
#define LIMB64_CURVE_LIMBS 6
#define LIMB64_CURVE_LINES 68
#include <limb64/curve.h>
#endif

#if LIMB64_WITH_PAIRING_ALT_BN128
/* The bytes that _gt_write gives. */
#define LIMB64_ALT_BN128_GT_SIZE 384
#define LIMB64_CURVE(name) limb64_alt_bn128_##name
#define LIMB64_CURVE_LIMBS 4
#define LIMB64_CURVE_LINES 87
#include <limb64/curve.h>
#endif

#if LIMB64_WITH_PAIRING_FP254BNB
/* The bytes that _gt_write gives. */
#define LIMB64_FP254BNB_GT_SIZE 384
#define LIMB64_CURVE(name) limb64_fp254bnb_##name
#define LIMB64_CURVE_LIMBS 4
#define LIMB64_CURVE_LINES 70
#include <limb64/curve.h>
#endif

#ifdef __cplusplus
}
#endif

#endif
