/* Signed images. A header that is read is written back the same, and only the sample is good.
 * ECDSA has a second signature, with n - s, but that is beyond a fuzzer's reach. */
#include "tests/fuzz/fuzz.h"

#if LIMB64_WITH_IMAGE
#include "tests/support/image_samples.h"

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    static image_sample samples[SAMPLE_COUNT];
    unsigned char again[sizeof samples->bytes];
    limb64_image_header header;
    size_t len = 0;

    if (image_header_of(&header, data, size) == 0) {
        FUZZ_REQUIRE(header.load_address + header.length > header.load_address);
        FUZZ_REQUIRE(memchr(header.product, 0, sizeof header.product));
        FUZZ_REQUIRE(limb64_image_header_write(&header, again, sizeof again, &len) == 0);
        FUZZ_REQUIRE(len == header.payload_offset && memcmp(again, data, len) == 0);
    }

    image_sample *s = &samples[choice % SAMPLE_COUNT];
    FUZZ_REQUIRE(s->len != 0 || image_sample_load(s, choice % SAMPLE_COUNT));
    const bool is_sample = size == s->len && memcmp(data, s->bytes, size) == 0;
    const int error = image_verify(data, size, &s->policy, 1 + choice / SAMPLE_COUNT * 9);
    FUZZ_REQUIRE((error == 0) == (is_sample && s->is_built));
}

void fuzz_seeds(void)
{
    image_sample s;
    for (unsigned i = 0; image_sample_load(&s, i); i++)
        fuzz_seed(i, s.bytes, s.len);
}

#endif
