#include "core/build.h"
#include "pairing/eta.h"

#if LIMB64_FIELD_ON_F3_509
#define FIELD F3_509
#define FIELD_LABEL f3_509
#define DEGREE 509
#define CURVE_B 1
#define EPSILON 1
#include "pairing/eta_ternary_constants_509.h"
#include "pairing/eta_ternary_impl.h"
#endif
