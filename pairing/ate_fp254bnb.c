#include <limb64/curves.h>

#if LIMB64_WITH_PAIRING_FP254BNB
#define FIELD FP254BNB
#define FIELD_LABEL fp254bnb
#define ATE_FOR_FP254BNB
#include "pairing/ate_impl.h"
#endif
