/* Scalars: integers modulo the group order l, in WORDS words. Everything runs in constant time.
 * Part of kummer/lines/curve_impl.h. */

enum { HASH_BYTES = 64, HASH_WORDS = HASH_BYTES / 8 };

#if !LIMB64_VERIFY_ONLY

static void scalar_from_hash(uint64_t *r, const unsigned char *hash)
{
    uint64_t wide[HASH_WORDS];
    read_words(wide, HASH_WORDS, hash, HASH_BYTES);
    limb64_order_reduce(r, wide, HASH_WORDS, &order);
}

#else

/* A lone verifier has no other use for products modulo l. Long division is 700 bytes smaller. */
static void scalar_from_hash(uint64_t *r, const unsigned char *hash)
{
    limb64_memset(r, 0, WORDS * sizeof *r);
    for (size_t i = (size_t)8 * HASH_BYTES; i-- > 0;) {
        limbs_add(r, r, r, WORDS);
        r[0] |= (uint64_t)hash[i / 8] >> i % 8 & 1;
        limbs_reduce_once(r, order.r, WORDS);
    }
}

#endif

/* r = a - b * c mod l, for operands below l. It is out of line, so that the leakage simulation
 * finds it. */
static LIMB64_NOINLINE void scalar_sub_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                               const uint64_t *c)
{
    uint64_t product[WORDS];
    limb64_order_mul(product, b, c, &order);
    limb64_order_sub(r, a, product, &order);
}

#if IS_LINE ? LIMB64_WITH_QDSA_SIGN : LIMB64_WITH_EDDSA_SIGN
/* r -= h d. The known h meets only two shares of the key, each of which is uniform. */
static LIMB64_NOINLINE void sub_masked_product(uint64_t *r, const uint64_t *h, const uint64_t *d,
                                               const unsigned char random[HASH_BYTES])
{
    uint64_t first[WORDS];
    uint64_t second[WORDS];

    scalar_from_hash(first, random);
    limb64_order_sub(second, d, first, &order);
    scalar_sub_product(r, r, h, first);
    scalar_sub_product(r, r, h, second);
}
#endif

/* r = whichever of a and l - a has `parity` as its lowest bit. */
static inline void scalar_with_parity(uint64_t *r, const uint64_t *a, uint64_t parity)
{
    uint64_t negative[WORDS];
    uint64_t wrong = limb64_mask((a[0] ^ parity) & 1);

    limbs_sub(negative, order.r, a, WORDS);
    for (size_t i = 0; i < WORDS; i++)
        r[i] = a[i] ^ (wrong & (a[i] ^ negative[i]));
}
