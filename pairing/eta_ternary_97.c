#include "core/build.h"
#include "pairing/eta.h"

#if LIMB64_FIELD_ON_F3_97
#define FIELD F3_97
#define FIELD_LABEL f3_97
#define DEGREE 97
#define CURVE_B 1
#define EPSILON (-1)
#include "pairing/eta_ternary_constants_97.h"
#include "pairing/eta_ternary_impl.h"
#endif
