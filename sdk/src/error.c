#include <limb64/error.h>

const char *limb64_strerror(int error)
{
    switch (error) {
    case 0:
        return "success";
    case LIMB64_ERR_BAD_INPUT_DATA:
        return "a required pointer is NULL, or an identifier is unknown";
    case LIMB64_ERR_BUFFER_TOO_SMALL:
        return "an output buffer is too small";
    case LIMB64_ERR_INVALID_LENGTH:
        return "an input has the wrong length for the parameter set";
    case LIMB64_ERR_FEATURE_UNAVAILABLE:
        return "the parameter set is left out of this build";
    case LIMB64_ERR_NOT_SET_UP:
        return "the context has not been set up";
    case LIMB64_ERR_NO_KEY:
        return "the context lacks the key that this call needs";
    case LIMB64_ERR_INVALID_KEY:
        return "the key is not valid";
    case LIMB64_ERR_RANDOM_FAILED:
        return "the random source failed";
    case LIMB64_ERR_SELF_TEST_FAILED:
        return "a self-test gave a wrong answer";
    case LIMB64_ERR_INVALID_ENCODING:
        return "the bytes are not a valid encoding";
    case LIMB64_ERR_NOT_ON_CURVE:
        return "the point is not on the curve";
    case LIMB64_ERR_NOT_IN_SUBGROUP:
        return "the element is outside the group of prime order";
    case LIMB64_ERR_VERIFY_FAILED:
        return "the signature or proof is wrong";
    case LIMB64_ERR_WRONG_SCHEME:
        return "the call belongs to another scheme";
    case LIMB64_ERR_EMPTY_SET:
        return "there is no signer";
    case LIMB64_ERR_REPEATED_MESSAGE:
        return "a message is repeated, which this scheme forbids";
    case LIMB64_ERR_MESSAGE_CHANGED:
        return "the message changed while it was being signed";
    case LIMB64_ERR_MEMORY_CHANGED:
        return "the memory that the context refers to was wiped or changed";
    case LIMB64_ERR_IPE_LIMIT:
        return "the vector's length or the range's width is past the limit";
    case LIMB64_ERR_IPE_LENGTH_MISMATCH:
        return "the lengths of the vectors differ";
    case LIMB64_ERR_IPE_ZERO_VECTOR:
        return "the vector is zero, which cannot be hidden";
    case LIMB64_ERR_IPE_OUT_OF_RANGE:
        return "the inner product is not in the range";
    case LIMB64_ERR_IPE_VERSION:
        return "the key or ciphertext is in an unknown version";
    case LIMB64_ERR_MOD_INVALID_MODULUS:
        return "the modulus is even, or is 1";
    case LIMB64_ERR_MOD_NO_INVERSE:
        return "the number has no inverse for this modulus";
    case LIMB64_ERR_UNKNOWN_STRATEGY:
        return "no strategy has that name";
    case LIMB64_ERR_STRATEGY_UNAVAILABLE:
        return "the strategy is left out of this build, or this CPU cannot run it";
    case LIMB64_ERR_PROFILE_INVALID:
        return "the profile is damaged, or is not a profile";
    case LIMB64_ERR_PROFILE_VERSION:
        return "the profile is in a format newer than this library";
    case LIMB64_ERR_PROFILE_OTHER_CORE:
        return "the profile holds no choices for this kind of core";
    case LIMB64_ERR_IMAGE_INVALID:
        return "this is not a signed image, or its header is damaged";
    case LIMB64_ERR_IMAGE_FORMAT:
        return "the image's format or scheme is unknown to this library";
    case LIMB64_ERR_IMAGE_TOO_OLD:
        return "the image is older than the minimum version";
    case LIMB64_ERR_IMAGE_OUTSIDE_REGION:
        return "the image would load outside the memory allowed for it";
    case LIMB64_ERR_IMAGE_LENGTH:
        return "the image is truncated, or longer than its header says";
    case LIMB64_ERR_IMAGE_ALTERED:
        return "the image's payload has been altered";
    case LIMB64_ERR_IMAGE_WRONG_PRODUCT:
        return "the image is not for this product";
    case LIMB64_ERR_IMAGE_WRONG_KIND:
        return "the image is an update where one to boot is wanted, or the reverse";
    default:
        return "not a limb64 error code";
    }
}
