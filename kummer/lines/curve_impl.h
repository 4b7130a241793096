/* One Kummer line, or Curve25519: its table of strategies, and the multiplications that are built
 * on any of them. Define FIELD (KL2519) and FIELD_LABEL (kl2519), include the curve's
 * constants, then include this once. A point is x then z. */
#include "core/contracts/kummer.h"
#include "core/field/fp_gcd.h"
#include "core/libc.h"
#include "core/limbs.h"
#include "core/secret/masks.h"
#include "kummer/lines/curve.h"
#include "kummer/lines/keys.h"

#define PARAMETER(name) LIMB64_CAT3(LIMB64_, FIELD, _##name)
#define SYMBOL(name) LIMB64_CAT3(limb64_, FIELD_LABEL, _##name)
#define IS_LINE PARAMETER(IS_LINE)

enum {
    BITS = PARAMETER(BITS),
    DELTA = PARAMETER(DELTA),
    WORDS = PARAMETER(WORDS),
    BYTES = (BITS + 7) / 8,
    POINT_WORDS = 2 * WORDS,
    ENTRY_WORDS = 3 * WORDS,
    LADDER_WORDS = (IS_LINE ? 1 : 2) * POINT_WORDS, /* what a ladder writes */
#if IS_LINE
    A2 = PARAMETER(A2),
    B2 = PARAMETER(B2),
#else
    A2 = 1, /* the identity is (A2 : B2) on either kind of curve */
    B2 = 0,
#endif
};

LIMB64_DECLARE_KERNELS(LIMB64_KUMMER_KERNELS, FIELD_LABEL)
#if !IS_LINE
LIMB64_DECLARE_KERNELS(LIMB64_ED25519_KERNELS, FIELD_LABEL)
#endif

#include "kummer/field/field_impl.h"

#if LIMB64_BUILDS(FIELD, PORTABLE)
#include "kummer/field/portable_impl.h"
#endif

#define TABLE(strategy)                                                                            \
    (&(const limb64_kummer_kernels){                                                               \
        LIMB64_KERNELS_OF(LIMB64_KUMMER_KERNELS, FIELD_LABEL, strategy)})

#define EACH_STRATEGY(NAME, name) [LIMB64_STRATEGY_##NAME] = TABLE(name),
static const limb64_kummer_kernels *const kernels[LIMB64_STRATEGY_END] = {
#include "core/strategy/each/strategy.inc"
};

/* A call takes kummer_current() once. With a fixed strategy its kernels are called directly. */
typedef const limb64_kummer_kernels *strategy;
#if FIELD_FIXED
#define kummer_current() NULL
#define KERNEL(k, name) ((void)(k), LIMB64_FIXED_KERNEL(FIELD_FIXED, FIELD_LABEL, name))
#else
#define kummer_current() kernels[limb64_choice_current(LIMB64_CAT(LIMB64_FIELD_, FIELD))]
#define KERNEL(k, name) (k)->name
#endif
#define CALL(k, name, ...)                                                                         \
    LIMB64_CHECKED(kummer, name, k, KERNEL(k, name)(__VA_ARGS__), __VA_ARGS__)

/* limbs_from_bytes, in a form that compiles to whole loads. */
static inline void read_words(uint64_t *r, size_t n, const unsigned char *in, size_t len)
{
    for (size_t i = 0; i < len / 8; i++)
        r[i] = limbs_load(in + 8 * i);
    limbs_from_bytes(r + len / 8, n - len / 8, in + len / 8 * 8, len % 8);
}

static inline void write_words(unsigned char *out, size_t len, const uint64_t *a)
{
    for (size_t i = 0; i < len / 8; i++)
        limbs_store(out + 8 * i, a[i]);
    limbs_to_bytes(out + len / 8 * 8, len % 8, a + len / 8);
}

#include "kummer/lines/scalar_impl.h"

static void fe_mul(strategy k, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    CALL(k, mul, r, a, b);
    fe_reduce(r);
}

/* From here on a `mask` is NULL, or MASK_BYTES random bytes that give random coordinates. A lone
 * verifier has no secret, and leaves out the code for that. */
#define IS_MASKED(mask) (!LIMB64_VERIFY_ONLY && (mask))

static const uint64_t fe_one[WORDS] = {1};

/* The mask's factor, which is odd and below both 2^(BITS - 1) and 2^256; or 1 without a mask. */
static inline const uint64_t *mask_factor(uint64_t *room, const unsigned char *mask)
{
    if (!IS_MASKED(mask))
        return fe_one;
    read_words(room, WORDS, mask, MASK_BYTES);
    room[WORDS - 1] &= (UINT64_C(1) << (TOP_BITS - 1)) - 1;
    room[0] |= 1;
    return room;
}

/* Writes the four numbers that a ladder starts from. */
static void ladder_start(strategy k, uint64_t *start, const uint64_t *u, const unsigned char *mask)
{
    uint64_t *base = start + POINT_WORDS;
    uint64_t room[WORDS];

    limb64_memset(start, 0, POINT_WORDS * sizeof *start);
    start[0] = A2 + B2;
    start[WORDS] = A2 - B2;
    fe_add(base, u, fe_one);
    fe_sub(base + WORDS, u, fe_one); /* below 2^BITS, even if u is not below p */
    if (IS_MASKED(mask)) {
        const uint64_t *factor = mask_factor(room, mask);
        for (size_t i = 0; i < 4; i++)
            fe_mul(k, start + i * WORDS, start + i * WORDS, factor);
    }
}

/* xz = [scalar](u : 1), in room for LADDER_WORDS. Out of line, so that `start` is not on the stack
 * during a comb. */
static LIMB64_NOINLINE void multiply(strategy k, uint64_t *xz, const uint64_t *scalar,
                                     const uint64_t *u, const unsigned char *mask)
{
    uint64_t start[2 * POINT_WORDS];

    ladder_start(k, start, u, mask);
    LIMB64_ASSERT(!(scalar[WORDS - 1] >> TOP_BITS) && (!IS_LINE || !is_zero_operand(u)));
    CALL(k, ladder, xz, scalar, u, start);
    fe_reduce(xz);
    fe_reduce(xz + WORDS);
}

#if COMB_ROWS > 0

#include "kummer/field/comb_impl.h"

/* yzx = [scalar]G on the Edwards curve for an odd scalar below l, and its negative for an even one.
 * X is as the kernel leaves it. */
static void comb(strategy k, uint64_t *yzx, const uint64_t *scalar, const unsigned char *mask)
{
    uint8_t digits[COMB_COLUMNS];
    uint64_t room[WORDS];

    recode(digits, scalar);
    const uint64_t *factor = mask_factor(room, mask);
    LIMB64_ASSERT(!is_zero_operand(factor));
    for (size_t i = 0; LIMB64_CHECK_BOUNDS && i < (size_t)COMB_ROWS * COMB_PASSES; i++)
        LIMB64_ASSERT((digits[i] & ~(1 << LIMB64_COMB_SIGN_BIT)) < LIMB64_COMB_ENTRIES);
    CALL(k, fixed_base, yzx, digits, comb_table, COMB_ROWS, COMB_PASSES, factor);
    fe_reduce(yzx);
    fe_reduce(yzx + WORDS);
}

/* xz = [scalar]G, for a scalar below l. */
static void multiply_base(strategy k, uint64_t *xz, const uint64_t *scalar,
                          const unsigned char *mask)
{
    uint64_t yzx[3 * WORDS];
    uint64_t *y = yzx;
    uint64_t *z = yzx + WORDS;

    comb(k, yzx, scalar, mask);
#if IS_LINE
    /* The 2-isogeny to the line: (isogeny_y * Y^2 + isogeny_z * Z^2 : Y^2). */
    fe_mul(k, xz + WORDS, y, y);
    fe_mul(k, z, z, z);
    fe_mul(k, y, xz + WORDS, isogeny_y);
    fe_mul(k, z, z, isogeny_z);
    fe_add(xz, y, z);
#else
    fe_add(xz, z, y);
    fe_sub(xz + WORDS, z, y);
#endif
}

#define COMB_SHAPE .rows = COMB_ROWS, .passes = COMB_PASSES, .table = comb_table

#else

static void multiply_base(strategy k, uint64_t *xz, const uint64_t *scalar,
                          const unsigned char *mask)
{
    multiply(k, xz, scalar, base_u, mask);
}

#define COMB_SHAPE .rows = 0

#endif

/* Writes x / z, or 0 if z is 0. */
static void encode(strategy k, unsigned char out[BYTES], const uint64_t *xz)
{
    uint64_t u[WORDS];
    limb64_fp_inverse(u, xz + WORDS, prime, BITS);
    fe_mul(k, u, u, xz);
    write_words(out, BYTES, u);
}

#if IS_LINE
#include "kummer/lines/line_impl.h"
#endif

extern const limb64_kummer_curve SYMBOL(curve);
const limb64_kummer_curve SYMBOL(curve) = {
    .bits = BITS,
    .words = WORDS,
    .p = prime,
    .order = &order,
    COMB_SHAPE,
    .kernels = kernels,
    .scalar_from_hash = scalar_from_hash,
    .scalar_sub_product = scalar_sub_product,
    .reduce = fe_reduce,
    .ladder_start = ladder_start,
    .multiply_base = multiply_base,
    .encode = encode,
#if IS_LINE
    .related_var = related_var,
#endif
};
