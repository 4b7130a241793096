/* The magnitudes of core/field/fp_kernels.h as assertions. Part of core/field/fp2.h.
 *
 * With LIMB64_CHECK_BOUNDS each value carries the magnitude that the contracts give it, whatever
 * its form. So a formula that exceeds a limit fails on any operands, and under any strategy. Each
 * value is also compared with the range of its magnitude. The technique is that of libsecp256k1's
 * VERIFY builds. In other builds a value has no magnitude, and FP_GIVES is just its call.
 *
 * The assertions of each kernel are generated, in core/contracts. They and the functions that are
 * built on kernels use these:
 *
 *   FP_TERM(k, kind, a)                  checks `a`, and is its magnitude
 *   FP_BECOMES(k, kind, r, m)            gives r that magnitude, and checks it
 *   FP_GIVES(k, kind, r, result, call)   works out the magnitude `result`, makes the call, and then
 *                                        r becomes that
 *
 * Code that handles a value's words by itself says what that means for the magnitude:
 *
 *   fp_has_magnitude(r, m)     r, whose words were just written, has magnitude m
 *   fp_may_hold(r, a)          r may have become `a`, so it has the larger magnitude of the two
 *   fp_check(k, kind, a, most) `a` is read as words, under a contract of that magnitude
 *
 * A value of all zero bytes is 0, of magnitude 0. */

/* The words of each of two to seven values. */
#define FP_WORDS_OF(...)                                                                           \
    FP_EIGHTH(__VA_ARGS__, FP_W7, FP_W6, FP_W5, FP_W4, FP_W3, FP_W2, , )(__VA_ARGS__)
#define FP_EIGHTH(a, b, c, d, e, f, g, h, ...) h
#define FP_W2(a, b) (a)->w, (b)->w
#define FP_W3(a, ...) (a)->w, FP_W2(__VA_ARGS__)
#define FP_W4(a, ...) (a)->w, FP_W3(__VA_ARGS__)
#define FP_W5(a, ...) (a)->w, FP_W4(__VA_ARGS__)
#define FP_W6(a, ...) (a)->w, FP_W5(__VA_ARGS__)
#define FP_W7(a, ...) (a)->w, FP_W6(__VA_ARGS__)

#if LIMB64_CHECK_BOUNDS

#define FP_MAX_MAGNITUDE FIELD_SIZE(MAX_MAGNITUDE)
#define FP_MAX_FACTOR FIELD_SIZE(MAX_FACTOR)

/* A kind is the function that says whether some words lie in its range. */
typedef bool fp_kind(const uint64_t *words, unsigned magnitude, bool in_digits);
#define FP_ELEMENT LIMB64_IS(element)
#define FP_VALUE LIMB64_IS(value)
#define FP_LAZY LIMB64_IS(lazy)

/* It is the first member of every kind of value, and the words follow 16 bytes later. */
#define FP_MAGNITUDE_MEMBER unsigned magnitude;
#define FP_MAGNITUDE(a) (*(const unsigned *)(a))

#define FP_TAKES(k, kind, a, most)                                                                 \
    fp_checked(k, kind, (a)->w, FP_MAGNITUDE(a), most, __FILE__, __LINE__)
#define FP_TERM(k, kind, a) FP_TAKES(k, kind, a, FP_MAX_MAGNITUDE)
#define FP_BECOMES(k, kind, r, m) (fp_has_magnitude(r, m), (void)FP_TERM(k, kind, r))
#define FP_GIVES(k, kind, r, result, call)                                                         \
    __extension__({                                                                                \
        const unsigned magnitude_ = (result);                                                      \
        call;                                                                                      \
        FP_BECOMES(k, kind, r, magnitude_);                                                        \
    })

#define fp_has_magnitude(r, m) ((void)(*(unsigned *)(r) = (m)))
#define fp_may_hold(r, a)                                                                          \
    fp_has_magnitude(r, FP_MAGNITUDE(r) > FP_MAGNITUDE(a) ? FP_MAGNITUDE(r) : FP_MAGNITUDE(a))
#define fp_check(k, kind, a, most) ((void)FP_TAKES(k, kind, a, most))

/* From core/field/fp_impl.h. Returns `magnitude`. */
#define fp_checked FIELD_SYMBOL(fp_checked)
unsigned fp_checked(const limb64_fp_kernels *k, fp_kind *kind, const uint64_t *words,
                    unsigned magnitude, unsigned most, const char *file, int line);

#else

#define FP_MAGNITUDE_MEMBER
#define FP_GIVES(k, kind, r, result, call) call
#define fp_has_magnitude(r, m) ((void)0)
#define fp_may_hold(r, a) ((void)0)
#define fp_check(k, kind, a, most) ((void)0)

#endif
