/* Sums and small multiples modulo p = 2^BITS - DELTA, on plain integers. Operands and results are
 * below p unless stated, and a result may be an operand. Part of kummer/lines/curve_impl.h. */

enum { TOP_BITS = BITS % 64 }; /* of p, in its last word */

/* For assertions: is a number below 2^BITS 0 mod p? */
static inline bool is_zero_operand(const uint64_t *a)
{
    uint64_t from_zero = 0, from_p = 0;
    for (size_t i = 0; i < WORDS; i++) {
        from_zero |= a[i];
        from_p |= a[i] ^ prime[i];
    }
    return from_zero == 0 || from_p == 0;
}

/* r = (r + 2^(64 * WORDS) * above) mod p, for any r and a sum below 2^(BITS + 58).
 *
 * With the bits from BITS on wrapped around, r is below 2p. It gains one DELTA more, and so reaches
 * 2^BITS exactly if it was not below p. If it does not, that DELTA is taken back. */
static inline void fe_fold(uint64_t *r, uint64_t above)
{
    const uint64_t top_mask = (UINT64_C(1) << TOP_BITS) - 1;
    const uint64_t high = (r[WORDS - 1] >> TOP_BITS | above << (64 - TOP_BITS)) + 1;
    uint32_t low_half = (uint32_t)high;
    __asm__("" : "+r"(low_half)); /* where it can only be 1 or 2, Clang would branch on it */
    uint64_t carry =
        half_product(low_half, DELTA) + (half_product((uint32_t)(high >> 32), DELTA) << 32);

    LIMB64_UNROLL
    for (size_t i = 0; i < WORDS - 1; i++) {
        const limb64_u128 sum = (limb64_u128)r[i] + carry;
        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    const uint64_t top = (r[WORDS - 1] & top_mask) + carry;
    uint64_t borrow = DELTA & ~limb64_mask(top >> TOP_BITS);
    LIMB64_UNROLL
    for (size_t i = 0; i < WORDS - 1; i++) {
        const limb64_u128 difference = (limb64_u128)r[i] - borrow;
        r[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 127);
    }
    r[WORDS - 1] = (top & top_mask) - borrow;
    LIMB64_ASSERT(limbs_below(r, prime, WORDS));
}

/* r = r mod p, for any r. */
static void fe_reduce(uint64_t *r)
{
    fe_fold(r, 0);
}

static inline void fe_add(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    limbs_add(r, a, b, WORDS);
    fe_reduce(r);
}

static inline void fe_sub(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    limbs_sub_mod(r, a, b, prime, WORDS);
}

/* r = a * factor, for a factor below 2^58. It multiplies 64-bit words, which on a Cortex-A53 takes
 * a time that depends on them. So only the portable strategy may give it a secret. */
static inline void fe_scale(uint64_t *r, const uint64_t *a, uint64_t factor)
{
    uint64_t product[WORDS] = {0};
    uint64_t above = limbs_add_row(product, a, factor, WORDS);
    limb64_memcpy(r, product, sizeof product);
    fe_fold(r, above);
}
