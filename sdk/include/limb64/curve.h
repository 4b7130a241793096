/* One curve's types and calls. limb64/curves.h includes this once per curve. */
#ifdef LIMB64_CURVE

/* These are plain values: they may be copied, need no _init, and work under every strategy. A point
 * or a G_T element is valid only if a call of this library made it. */

/* An integer modulo r, the order of the three groups. */
typedef struct {
    uint64_t LIMB64_PRIVATE(words)[4];
} LIMB64_CURVE(scalar);

/* A point of G1, on the curve over Fp. */
typedef struct {
    uint64_t LIMB64_PRIVATE(xyz)[3][LIMB64_CURVE_LIMBS];
} LIMB64_CURVE(g1);

/* A point of G2, on the twist over Fp2. */
typedef struct {
    uint64_t LIMB64_PRIVATE(xyz)[3][2 * LIMB64_CURVE_LIMBS];
} LIMB64_CURVE(g2);

/* An element of G_T, in Fp12. */
typedef struct {
    uint64_t LIMB64_PRIVATE(coefficients)[6][2 * LIMB64_CURVE_LIMBS];
} LIMB64_CURVE(gt);

#include <limb64/curve_groups.h>
#include <limb64/curve_pairing.h>

#undef LIMB64_CURVE
#undef LIMB64_CURVE_LIMBS
#undef LIMB64_CURVE_LINES
#endif
