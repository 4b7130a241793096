/* Hashing to G1 and G2 of BLS12-381, by RFC 9380. Time and addresses depend on the lengths alone.
 *
 * The domain tag names the protocol and its use of the hash. It has any length but 0. Each call
 * gives LIMB64_ERR_BAD_INPUT_DATA for an empty tag or a NULL pointer, though `msg` may be NULL if
 * `msg_len` is 0. A failed call changes nothing. */
#ifndef LIMB64_HASH_TO_CURVE_H
#define LIMB64_HASH_TO_CURVE_H

#include <limb64/curves.h>

#if LIMB64_WITH_PAIRING_BLS12_381

#ifdef __cplusplus
extern "C" {
#endif

/* The suites BLS12381G1_XMD:SHA-256_SSWU_RO_ and BLS12381G2_XMD:SHA-256_SSWU_RO_. The result is
 * like a uniformly random point. */
LIMB64_API LIMB64_MUST_CHECK int
limb64_bls12_381_g1_hash_to_curve(limb64_bls12_381_g1 *r, const unsigned char *msg, size_t msg_len,
                                  const unsigned char *tag, size_t tag_len);
LIMB64_API LIMB64_MUST_CHECK int
limb64_bls12_381_g2_hash_to_curve(limb64_bls12_381_g2 *r, const unsigned char *msg, size_t msg_len,
                                  const unsigned char *tag, size_t tag_len);

/* The _NU_ suites. They are faster but not uniform: use them only where a protocol says so. */
LIMB64_API LIMB64_MUST_CHECK int
limb64_bls12_381_g1_encode_to_curve(limb64_bls12_381_g1 *r, const unsigned char *msg,
                                    size_t msg_len, const unsigned char *tag, size_t tag_len);
LIMB64_API LIMB64_MUST_CHECK int
limb64_bls12_381_g2_encode_to_curve(limb64_bls12_381_g2 *r, const unsigned char *msg,
                                    size_t msg_len, const unsigned char *tag, size_t tag_len);

/* clear_cofactor(map_to_curve(u)), for a protocol with its own hash to the field. `u` is encoded as
 * a point's x is, without flags: 48 bytes big-endian, or 96 with the imaginary part first.
 * Errors: LIMB64_ERR_INVALID_LENGTH; LIMB64_ERR_INVALID_ENCODING for a number of p or more. */
LIMB64_API LIMB64_MUST_CHECK int
limb64_bls12_381_g1_map_to_group(limb64_bls12_381_g1 *r, const unsigned char *u, size_t len);
LIMB64_API LIMB64_MUST_CHECK int
limb64_bls12_381_g2_map_to_group(limb64_bls12_381_g2 *r, const unsigned char *u, size_t len);

/* Checks a known answer in each group. Returns 0 or LIMB64_ERR_SELF_TEST_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_bls12_381_hash_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
#endif
