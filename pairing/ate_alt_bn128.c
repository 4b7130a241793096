#include <limb64/curves.h>

#if LIMB64_WITH_PAIRING_ALT_BN128
#define FIELD ALT_BN128
#define FIELD_LABEL alt_bn128
#define ATE_FOR_ALT_BN128
#include "pairing/ate_impl.h"
#endif
