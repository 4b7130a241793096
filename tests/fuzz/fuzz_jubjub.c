/* Jubjub's decoders. Whatever is accepted is written back as it was read. Half of all inputs are on
 * the curve, so this also compares the subgroup check with a multiplication by r. */
#include "tests/fuzz/fuzz.h"

#if LIMB64_WITH_JUBJUB
#define OK(call) FUZZ_REQUIRE(limb64_jubjub_##call == 0)

static bool has_order_r(const limb64_jubjub_point *p)
{
    limb64_jubjub_scalar minus_one;
    limb64_jubjub_point q;
    OK(scalar_from_int(&minus_one, -1));
    OK(point_mul(&q, p, &minus_one, fuzz_rng, NULL));
    OK(point_add(&q, &q, p));
    return limb64_jubjub_point_is_identity(&q) == 1;
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    unsigned char out[LIMB64_JUBJUB_POINT_AFFINE_SIZE];
    limb64_jubjub_scalar k;
    limb64_jubjub_point p, q;
    size_t len = 0;

    if (choice % 3 == 0 && limb64_jubjub_scalar_read(&k, data, size) == 0) {
        OK(scalar_write(&k, out, sizeof out, &len));
    } else if (choice % 3 == 1 && limb64_jubjub_point_read_on_curve(&p, data, size) == 0) {
        FUZZ_REQUIRE((limb64_jubjub_point_read(&q, data, size) == 0) == has_order_r(&p));
        OK(point_write(&p, out, sizeof out, &len));
    } else if (choice % 3 == 2 && limb64_jubjub_point_read_affine(&p, data, size) == 0) {
        FUZZ_REQUIRE(has_order_r(&p));
        OK(point_write_affine(&p, out, sizeof out, &len));
    } else {
        return;
    }
    FUZZ_REQUIRE(len == size && memcmp(out, data, size) == 0);
}

void fuzz_seeds(void)
{
    unsigned char out[LIMB64_JUBJUB_POINT_AFFINE_SIZE];
    limb64_jubjub_scalar k;
    limb64_jubjub_point p;
    size_t len = 0;

    OK(scalar_from_int(&k, -1));
    OK(scalar_write(&k, out, sizeof out, &len));
    fuzz_seed(0, out, len);
    OK(point_generator(&p));
    OK(point_write(&p, out, sizeof out, &len));
    fuzz_seed(1, out, len);
    OK(point_write_affine(&p, out, sizeof out, &len));
    fuzz_seed(2, out, len);
}
#endif
