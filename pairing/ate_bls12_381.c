#include <limb64/curves.h>

#if LIMB64_WITH_PAIRING_BLS12_381
#define FIELD BLS12_381
#define FIELD_LABEL bls12_381
#define ATE_FOR_BLS12_381
#include "pairing/ate_impl.h"
#endif
