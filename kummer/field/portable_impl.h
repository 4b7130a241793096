/* The portable strategy: the kernels of kummer/field/kernels.h in plain C, with every value below
 * p. Part of kummer/lines/curve_impl.h. */

#define PORTABLE(name) SYMBOL(portable_##name)

void PORTABLE(mul)(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t wide[2 * WORDS] = {0};
    uint64_t high[WORDS];

    LIMB64_UNROLL
    for (size_t i = 0; i < WORDS; i++)
        wide[WORDS + i] = limbs_add_row(wide + i, a, b[i], WORDS);
    LIMB64_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        high[i] = wide[WORDS - 1 + i] >> TOP_BITS | wide[WORDS + i] << (64 - TOP_BITS);
        r[i] = wide[i];
    }
    r[WORDS - 1] &= (UINT64_C(1) << TOP_BITS) - 1;
    fe_fold(r, limbs_add_row(r, high, DELTA, WORDS));
}

void PORTABLE(sqr)(uint64_t *r, const uint64_t *a)
{
    PORTABLE(mul)(r, a, a);
}

#if !IS_LINE && LIMB64_WITH_EDDSA
void PORTABLE(sqr_times)(uint64_t *r, const uint64_t *a, size_t times)
{
    for (; times > 0; times--, a = r)
        PORTABLE(sqr)(r, a);
}
#endif

/* Exchanges `words` words of a and b if the mask is all ones. */
static void swap_if(uint64_t *a, uint64_t *b, size_t words, uint64_t mask)
{
    for (size_t i = 0; i < words; i++) {
        uint64_t difference = mask & (a[i] ^ b[i]);
        a[i] ^= difference;
        b[i] ^= difference;
    }
}

/* (a, b) = (a + b, a - b) */
static void hadamard(uint64_t *a, uint64_t *b)
{
    uint64_t sum[WORDS];
    fe_add(sum, a, b);
    fe_sub(b, a, b);
    limb64_memcpy(a, sum, sizeof sum);
}

#if IS_LINE

/* With r and a holding (x + z, x - z) of two points, r = their sum, before its coordinates are
 * divided by those of their difference. r may be a. */
static void combine(uint64_t *r, const uint64_t *a)
{
    uint64_t *s = r;
    uint64_t *t = r + WORDS;
    PORTABLE(mul)(s, s, a);
    PORTABLE(mul)(t, t, a + WORDS);
    fe_scale(s, s, A2 - B2);
    fe_scale(t, t, A2 + B2);
    hadamard(s, t);
    PORTABLE(sqr)(s, s);
    PORTABLE(sqr)(t, t);
}

/* (a, b) = (2a, a + b), where a - b = (u : 1). Both come as (x + z, x - z), and leave as (x, z). */
static void ladder_step(uint64_t *a, uint64_t *b, const uint64_t *u)
{
    combine(b, a);
    PORTABLE(mul)(b + WORDS, b + WORDS, u);
    combine(a, a);
    fe_scale(a, a, B2);
    fe_scale(a + WORDS, a + WORDS, A2);
}

#else

/* The same on Curve25519, by the formulas of RFC 7748. */
static void ladder_step(uint64_t *a, uint64_t *b, const uint64_t *u)
{
    uint64_t cb[WORDS];
    uint64_t e[WORDS];

    PORTABLE(mul)(cb, b, a + WORDS);
    PORTABLE(mul)(b, b + WORDS, a);
    hadamard(b, cb);
    PORTABLE(sqr)(b, b);
    PORTABLE(sqr)(cb, cb);
    PORTABLE(mul)(b + WORDS, cb, u);

    PORTABLE(sqr)(cb, a);
    PORTABLE(sqr)(a, a + WORDS);
    fe_sub(e, cb, a);
    PORTABLE(mul)(a, a, cb);
    fe_scale(a + WORDS, e, LIMB64_X25519_A24);
    fe_add(a + WORDS, a + WORDS, cb);
    PORTABLE(mul)(a + WORDS, a + WORDS, e);
}

#endif

void PORTABLE(ladder)(uint64_t *xz, const uint64_t *scalar, const uint64_t *u,
                      const uint64_t *start)
{
    uint64_t points[2 * POINT_WORDS];
    uint64_t *low = points;
    uint64_t *high = points + POINT_WORDS;
    uint64_t swapped = 0;

    limb64_memcpy(points, start, sizeof points);
    for (size_t i = 0; i < 4; i++)
        fe_reduce(points + i * WORDS);
    for (size_t i = BITS - 1;; i--) {
        uint64_t bit = scalar[i / 64] >> i % 64 & 1;
        swap_if(low, high, POINT_WORDS, limb64_mask(swapped ^ bit));
        swapped = bit;
        ladder_step(low, high, u);
        if (i == 0)
            break;
        hadamard(low, low + WORDS);
        hadamard(high, high + WORDS);
    }
    swap_if(low, high, POINT_WORDS, limb64_mask(swapped));
    limb64_memcpy(xz, points, LADDER_WORDS * sizeof *xz);
}

/* Extended coordinates: x = X / Z, y = Y / Z and xy = T / Z. The formulas are those of Hisil, Wong,
 * Carter and Dawson, "Twisted Edwards curves revisited". */
typedef struct {
    uint64_t x[WORDS], y[WORDS], z[WORDS], t[WORDS];
} edwards_point;

/* r = (e / g, h / f) */
static void edwards_finish(edwards_point *r, const uint64_t *e, const uint64_t *f,
                           const uint64_t *g, const uint64_t *h)
{
    PORTABLE(mul)(r->x, e, f);
    PORTABLE(mul)(r->y, g, h);
    PORTABLE(mul)(r->z, f, g);
    PORTABLE(mul)(r->t, e, h);
}

static void edwards_double(edwards_point *r)
{
    uint64_t e[WORDS], f[WORDS], g[WORDS], h[WORDS];

    PORTABLE(mul)(e, r->x, r->y);
    fe_add(e, e, e);
    PORTABLE(sqr)(h, r->y);
    PORTABLE(sqr)(g, r->x);
    hadamard(h, g);
    PORTABLE(sqr)(f, r->z);
    fe_add(f, f, f);
    fe_sub(f, f, g);
    edwards_finish(r, e, f, g, h);
}

/* r += the entry of `row` that `digit` names. It reads the whole row. */
static void edwards_add(edwards_point *r, const uint64_t *row, uint8_t digit)
{
    uint64_t entry[ENTRY_WORDS] = {0};
    uint64_t e[WORDS], f[WORDS], g[WORDS], h[WORDS];
    uint64_t negative = limb64_mask(digit >> LIMB64_COMB_SIGN_BIT);

    for (uint64_t i = 0; i < LIMB64_COMB_ENTRIES; i++) {
        uint64_t wanted = limb64_same_mask(i, digit % LIMB64_COMB_ENTRIES);
        for (size_t j = 0; j < ENTRY_WORDS; j++)
            entry[j] |= wanted & row[ENTRY_WORDS * i + j];
    }
    swap_if(entry, entry + WORDS, WORDS, negative);

    hadamard(r->y, r->x);
    PORTABLE(mul)(h, r->y, entry);
    PORTABLE(mul)(e, r->x, entry + WORDS);
    hadamard(h, e);
    PORTABLE(mul)(f, r->t, entry + POINT_WORDS);
    fe_add(g, r->z, r->z);
    hadamard(g, f);
    swap_if(g, f, WORDS, negative);
    edwards_finish(r, e, f, g, h);
}

void PORTABLE(fixed_base)(uint64_t *yzx, const uint8_t *digits, const uint64_t *table, size_t rows,
                          size_t passes, const uint64_t *factor)
{
    edwards_point sum = {{0}, {0}, {0}, {0}};

    limb64_memcpy(sum.y, factor, sizeof sum.y);
    fe_reduce(sum.y);
    limb64_memcpy(sum.z, sum.y, sizeof sum.z);
    for (size_t pass = 0; pass < passes; pass++) {
        if (pass > 0)
            edwards_double(&sum);
        for (size_t row = 0; row < rows; row++)
            edwards_add(&sum, table + row * LIMB64_COMB_ENTRIES * ENTRY_WORDS, *digits++);
    }
    limb64_memcpy(yzx, sum.y, sizeof sum.y);
    limb64_memcpy(yzx + WORDS, sum.z, sizeof sum.z);
    limb64_memcpy(yzx + POINT_WORDS, sum.x, sizeof sum.x);
}
