/* One of P-256 and P-384: its table of strategies, and all that is built on any of them. Define
 * FIELD (P256) and FIELD_LABEL (p256), include the curve's constants, then include this once. */
#include "core/bounds.h"
#include "core/dh_scheme.h"
#include "core/field/fp_gcd.h"
#include "core/libc.h"
#include "core/limbs.h"
#include "core/secret/masks.h"
#include "ecc/curve.h"
#include "ecc/ecdsa.h"
#include "ecc/nonce.h"

#define SYMBOL(name) LIMB64_CAT3(limb64_, FIELD_LABEL, _##name)

enum {
    WORDS = LIMB64_CAT3(LIMB64_, FIELD, _WORDS),
    BYTES = 8 * WORDS,
    BITS = 64 * WORDS,
    POINT_WORDS = LIMB64_CAT3(LIMB64_, FIELD, _POINT_WORDS),
    ENTRY_WORDS = 2 * WORDS,
    XYZ_WORDS = 3 * WORDS,
};

#include "ecc/numbers_impl.h"

LIMB64_DECLARE_KERNELS(LIMB64_ECC_KERNELS, FIELD_LABEL)

#if LIMB64_BUILDS(FIELD, PORTABLE)
#include "ecc/portable_impl.h"
#endif

#define TABLE(strategy)                                                                            \
    (&(const limb64_ecc_kernels){LIMB64_KERNELS_OF(LIMB64_ECC_KERNELS, FIELD_LABEL, strategy)})

#if LIMB64_CHECK_BOUNDS
#include "ecc/checked_impl.h"
#define EACH_STRATEGY(NAME, name) [LIMB64_STRATEGY_##NAME] = TABLE(checked_##name),
#else
#define EACH_STRATEGY(NAME, name) [LIMB64_STRATEGY_##NAME] = TABLE(name),
#endif
static const limb64_ecc_kernels *const kernels[LIMB64_STRATEGY_END] = {
#include "core/strategy/each/strategy.inc"
};

/* A call takes ecc_current() once. With a fixed strategy its kernels are called directly. */
typedef const limb64_ecc_kernels *strategy;
#if FIELD_FIXED && LIMB64_CHECK_BOUNDS
#define ecc_current() NULL
#define KERNEL(k, name) ((void)(k), kernels[FIELD_FIXED]->name)
#elif FIELD_FIXED
#define ecc_current() NULL
#define KERNEL(k, name) ((void)(k), LIMB64_FIXED_KERNEL(FIELD_FIXED, FIELD_LABEL, name))
#else
#define ecc_current() kernels[limb64_choice_current(LIMB64_CAT(LIMB64_FIELD_, FIELD))]
#define KERNEL(k, name) (k)->name
#endif

#include "ecc/encoding_impl.h"
#include "ecc/point_impl.h"

#if LIMB64_ECC_TAKES_SECRETS
#include "ecc/multiply_impl.h"
#endif

#include "ecc/keys_impl.h"

#if LIMB64_WITH_ECDSA
#include "ecc/combine_impl.h"
#include "ecc/ecdsa_impl.h"
#endif

extern const limb64_ecc_curve SYMBOL(curve);
const limb64_ecc_curve SYMBOL(curve) = {
    .words = WORDS,
    .point_words = POINT_WORDS,
    .p = prime,
    .order = &group_order,
    .base = base_multiples,
    .kernels = kernels,
#if LIMB64_ECC_TAKES_SECRETS
    .multiply = multiply,
    .multiply_base = multiply_base,
#endif
#if LIMB64_WITH_ECDSA
    .combine_var = combine_var,
#endif
};
