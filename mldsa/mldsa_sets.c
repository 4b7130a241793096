/* ML-DSA's parameter sets. Each has the functions that hold its room on the stack. */
#include "core/secret/guard.h"
#include "mldsa/mldsa.h"

#if LIMB64_WITH_MLDSA

/* The stack below a room: a batch of Keccak states and their permutation, which has a larger frame
 * on x86-64. */
enum { BELOW_ROOM = 2560 + 1024 * LIMB64_TARGET_X86_64 };

#define ROOM(count) _Alignas(32) poly room[count]
#define STACK(count) (sizeof(poly) * (count) + BELOW_ROOM)
#define KEY_STACK(count) (STACK(count) + 2048) /* Clang inlines more into a key pair at -O3 */
#define SIZE(name, what) LIMB64_MLDSA_##name##_##what##_SIZE

static int read_public_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                           size_t len)
{
    limb64_memmove((unsigned char *)key + type->public_key_at, buf, len);
    return 0;
}

#if LIMB64_WITH_MLDSA_SIGN

/* A stored key of any set, in whole polynomials. */
enum { KEY_ROOM = (sizeof(limb64_mldsa_context) + sizeof(poly) - 1) / sizeof(poly) };

static int adopt_if_valid(const limb64_key_type *type, void *key, const unsigned char *buf)
{
    union {
        limb64_mldsa_secret key;
        poly room[KEY_ROOM];
    } trial;
    ROOM(MLDSA_ROOM(MLDSA_MAX_L));

    if (!limb64_mldsa_decode_key(type->parameters, &trial.key, buf, room))
        return LIMB64_ERR_INVALID_KEY;
    limb64_memcpy(key, &trial, type->public_key_at + type->public_key_size);
    return 0;
}

/* It has a guard of its own, so that the other calls on keys need not wipe as deep. */
static int read_expanded_key(const limb64_key_type *type, void *key, const unsigned char *buf)
{
    return LIMB64_GUARDED_CALL(KEY_STACK(KEY_ROOM + MLDSA_ROOM(MLDSA_MAX_L)), adopt_if_valid, type,
                               key, buf);
}

static void write_expanded_key(const limb64_key_type *type, unsigned char *buf, const void *key)
{
    limb64_mldsa_encode_key(type->parameters, buf, key);
}

#define DEFINE_SIGNER(name, k, l, z_bits, w1_bits)                                                 \
    static int generate_##name(const limb64_key_type *type, void *key, const unsigned char *seed,  \
                               limb64_f_rng_t *f_rng, void *p_rng)                                 \
    {                                                                                              \
        ROOM(MLDSA_ROOM(l));                                                                       \
        (void)f_rng, (void)p_rng;                                                                  \
        limb64_mldsa_generate(type->parameters, key, seed, room);                                  \
        return 0;                                                                                  \
    }                                                                                              \
    static limb64_mldsa_effort sign_##name(unsigned char *sig, const void *key,                    \
                                           const limb64_mldsa_message *message,                    \
                                           const unsigned char *rnd)                               \
    {                                                                                              \
        ROOM(MLDSA_SIGN_ROOM(k, l, z_bits, w1_bits));                                              \
        return limb64_mldsa_make_signature(&set_##name, sig, key, message, rnd, room);             \
    }
#else
#define DEFINE_SIGNER(name, k, l, z_bits, w1_bits)
#endif

#define IF_SIGNING(function) LIMB64_IF_BUILT(LIMB64_WITH_MLDSA_SIGN, function)

#define DEFINE_SET(name, k, l, eta, tau, omega, z_bits, w1_bits, lambda)                           \
    _Static_assert(SIZE(name, PUBLIC_KEY) == MLDSA_SEED_BYTES + MLDSA_T1_BYTES * (k) &&            \
                       SIZE(name, EXPANDED_KEY) ==                                                 \
                           128 + 32 * (((k) + (l)) * (2 + (eta) / 2) + MLDSA_D * (k)) &&           \
                       SIZE(name, SIGNATURE) ==                                                    \
                           (lambda) / 4 + 32 * (l) * (z_bits) + (omega) + (k),                     \
                   "the public header disagrees with the parameters");                             \
    _Static_assert(sizeof(limb64_key_state) + MLDSA_SECRET_BYTES(k) + SIZE(name, PUBLIC_KEY) <=    \
                       sizeof(limb64_mldsa_context),                                               \
                   "a context must have room for the keys");                                       \
    static const limb64_mldsa_set set_##name = {k,      l,       eta,          tau, omega,         \
                                                z_bits, w1_bits, (lambda) / 4, NULL};              \
    DEFINE_SIGNER(name, k, l, z_bits, w1_bits)                                                     \
    static int verify_##name(const unsigned char *public_key, const limb64_mldsa_message *message, \
                             const unsigned char *sig)                                             \
    {                                                                                              \
        ROOM(MLDSA_ROOM(l));                                                                       \
        return limb64_mldsa_check_signature(&set_##name, public_key, message, sig, room);          \
    }                                                                                              \
    const limb64_mldsa_scheme limb64_mldsa##name = {                                               \
        .key = {.secret_key_size = SIZE(name, SECRET_KEY),                                         \
                .public_key_size = SIZE(name, PUBLIC_KEY),                                         \
                .expanded_key_size = SIZE(name, EXPANDED_KEY),                                     \
                .secret_part_size = MLDSA_SECRET_BYTES(k),                                         \
                .public_key_at = MLDSA_SECRET_BYTES(k),                                            \
                .stack = KEY_STACK(MLDSA_ROOM(l)),                                                 \
                .parameters = &set_##name,                                                         \
                .read_secret_key = IF_SIGNING(generate_##name),                                    \
                .read_public_key = read_public_key,                                                \
                .read_expanded_key = IF_SIGNING(read_expanded_key),                                \
                .write_expanded_key = IF_SIGNING(write_expanded_key)},                             \
        .signature_size = SIZE(name, SIGNATURE),                                                   \
        .sign_stack = STACK(MLDSA_SIGN_ROOM(k, l, z_bits, w1_bits)),                               \
        .sign = IF_SIGNING(sign_##name),                                                           \
        .verify = verify_##name,                                                                   \
    }

#if LIMB64_WITH_MLDSA_44
DEFINE_SET(44, 4, 4, 2, 39, 80, 18, 6, 128);
#endif
#if LIMB64_WITH_MLDSA_65
DEFINE_SET(65, 6, 5, 4, 49, 55, 20, 4, 192);
#endif
#if LIMB64_WITH_MLDSA_87
DEFINE_SET(87, 8, 7, 2, 60, 75, 20, 4, 256);
#endif

#endif
