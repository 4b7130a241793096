/* Error codes. They lie in -0x0101..-0x0FFF, which neither Mbed TLS nor PSA uses. */
#ifndef LIMB64_ERROR_H
#define LIMB64_ERROR_H

#include <limb64/common.h>

/* A required pointer is NULL, or an identifier is unknown. */
#define LIMB64_ERR_BAD_INPUT_DATA (-0x0101)
/* An output buffer is too small. */
#define LIMB64_ERR_BUFFER_TOO_SMALL (-0x0102)
/* An input has the wrong length for the parameter set. */
#define LIMB64_ERR_INVALID_LENGTH (-0x0103)
/* The parameter set is left out of this build. */
#define LIMB64_ERR_FEATURE_UNAVAILABLE (-0x0104)
/* The context has not been set up. */
#define LIMB64_ERR_NOT_SET_UP (-0x0105)
/* The context lacks the key that the call needs. */
#define LIMB64_ERR_NO_KEY (-0x0106)
/* A key has the right length but is not valid. */
#define LIMB64_ERR_INVALID_KEY (-0x0107)
/* The random source reported a failure. */
#define LIMB64_ERR_RANDOM_FAILED (-0x0108)
/* A self-test gave a wrong answer. */
#define LIMB64_ERR_SELF_TEST_FAILED (-0x0109)
/* Bytes of the right length are not an encoding: bad flags, or a number out of range. */
#define LIMB64_ERR_INVALID_ENCODING (-0x010A)
/* An encoded point is not on the curve. */
#define LIMB64_ERR_NOT_ON_CURVE (-0x010B)
/* An encoded point or G_T element is outside the group of prime order. */
#define LIMB64_ERR_NOT_IN_SUBGROUP (-0x010C)
/* A signature or proof is well formed, but wrong. */
#define LIMB64_ERR_VERIFY_FAILED (-0x010D)
/* The call belongs to another scheme than the one that is set up. */
#define LIMB64_ERR_WRONG_SCHEME (-0x010E)
/* An aggregate or a batch has no signer. */
#define LIMB64_ERR_EMPTY_SET (-0x010F)
/* The scheme needs distinct messages, and one came twice. */
#define LIMB64_ERR_REPEATED_MESSAGE (-0x0110)
/* The message changed while it was being signed. */
#define LIMB64_ERR_MESSAGE_CHANGED (-0x0111)
/* The caller's memory that a context refers to was wiped or changed while the context needed it. */
#define LIMB64_ERR_MEMORY_CHANGED (-0x0112)

/* No strategy has that name. */
#define LIMB64_ERR_UNKNOWN_STRATEGY (-0x0201)
/* The strategy is left out of this build, or this CPU cannot run it. */
#define LIMB64_ERR_STRATEGY_UNAVAILABLE (-0x0202)
/* The profile is damaged, or is not a profile. */
#define LIMB64_ERR_PROFILE_INVALID (-0x0203)
/* The profile is in a format newer than this library. */
#define LIMB64_ERR_PROFILE_VERSION (-0x0204)
/* The profile holds no choices for this kind of core. */
#define LIMB64_ERR_PROFILE_OTHER_CORE (-0x0205)

/* The header is damaged, or is not that of a signed image. */
#define LIMB64_ERR_IMAGE_INVALID (-0x0301)
/* The image is in a format, or of a scheme, that this library does not know. */
#define LIMB64_ERR_IMAGE_FORMAT (-0x0302)
/* The image's version is below the minimum. */
#define LIMB64_ERR_IMAGE_TOO_OLD (-0x0303)
/* The payload would not lie within the memory that is allowed for it. */
#define LIMB64_ERR_IMAGE_OUTSIDE_REGION (-0x0304)
/* The payload is shorter or longer than its header says. */
#define LIMB64_ERR_IMAGE_LENGTH (-0x0305)
/* The payload is not the one that was signed. */
#define LIMB64_ERR_IMAGE_ALTERED (-0x0306)
/* The image names another product than the policy does. */
#define LIMB64_ERR_IMAGE_WRONG_PRODUCT (-0x0307)
/* The image is an update where one with a load address is wanted, or the other way round. */
#define LIMB64_ERR_IMAGE_WRONG_KIND (-0x0308)

/* The length of a vector, or the width of a range, is past a limit of limb64/ipe.h. */
#define LIMB64_ERR_IPE_LIMIT (-0x0401)
/* A vector, key or ciphertext has another length than what it is used with. */
#define LIMB64_ERR_IPE_LENGTH_MISMATCH (-0x0402)
/* Every entry of the vector is 0. */
#define LIMB64_ERR_IPE_ZERO_VECTOR (-0x0403)
/* The inner product is not in the range, or the key and the ciphertext do not belong together. */
#define LIMB64_ERR_IPE_OUT_OF_RANGE (-0x0404)
/* The master key, key or ciphertext is in a version that this library does not know. */
#define LIMB64_ERR_IPE_VERSION (-0x0405)

/* The modulus is even, or is 1. */
#define LIMB64_ERR_MOD_INVALID_MODULUS (-0x0501)
/* The number has a factor in common with the modulus. */
#define LIMB64_ERR_MOD_NO_INVERSE (-0x0502)

#ifdef __cplusplus
extern "C" {
#endif

/* A static English description of `error`. Never NULL, whatever the value. */
LIMB64_API const char *limb64_strerror(int error);

#ifdef __cplusplus
}
#endif

#endif
