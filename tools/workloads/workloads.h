/* The one list of workloads, which `limb64 compare`, the benchmarks, the model and the tests all
 * walk. It makes no call to an operating system and uses no heap.
 *
 *     workload_state state;
 *     const workload *w = workload_get(i);
 *     if (workload_prepare(w, &state, strategy, seed) == 0)
 *         for (n = 0; n < runs; n++)
 *             w->run(&state);
 *
 * Every run does the same work on the same inputs. States of different strategies may be run in
 * turn, from one thread. A run keeps no value of its own on the stack, and touches no secret after
 * its last public call, since a test looks for what the library leaves. */
#ifndef LIMB64_TOOLS_WORKLOADS_H
#define LIMB64_TOOLS_WORKLOADS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <limb64/limb64.h>

#include "core/field/fp.h"
#include "core/field/fr.h"
#include "core/hash/keccak.h"
#include "core/modular/kernels.h"
#include "ecc/curve.h"
#include "kem/mlkem/mlkem_kernels.h"
#include "kummer/lines/curve.h"
#include "mldsa/mldsa_kernels.h"

/* The most bytes in a canonical result, and the most secret spans in a state. */
#define WORKLOAD_MAX_RESULT 1024
#define WORKLOAD_MAX_SECRETS 5

/* The digest or message that the key pairs' workloads sign. */
#define WORKLOAD_MESSAGE "A message of thirty-two bytes."
#define WORKLOAD_MESSAGE_SIZE 32

/* Only this folder writes the members. A state holds no pointer into itself, so it may be copied.
 */
typedef struct {
    _Alignas(16) uint64_t a[LIMB64_FP2_MAX_WORDS];
    _Alignas(16) uint64_t b[LIMB64_FP2_MAX_WORDS];
    _Alignas(16) uint64_t r[LIMB64_FP2_MAX_WORDS];
    _Alignas(16) uint64_t wide[LIMB64_FP_WIDE_MAX_WORDS];
    const limb64_field *field;
    const limb64_fp_kernels *kernels;
} workload_field_state;

typedef struct {
    limb64_kem_context context;
    limb64_field_id field;
    bool masked;        /* f_rng is given where it is optional */
    bool shared_matrix; /* every ML-KEM key gets the same public matrix */
    limb64_strategy_id strategy;
    unsigned char random[128];
    unsigned char ct[LIMB64_KEM_MAX_CIPHERTEXT_SIZE], ss[LIMB64_KEM_MAX_SHARED_SECRET_SIZE];
    unsigned char key[LIMB64_KEM_MAX_SECRET_KEY_SIZE];
    size_t ct_len, ss_len, key_len;
} workload_kem_state;

typedef struct {
    union {
        limb64_mlkem_poly poly;
        unsigned char bytes[MLKEM_PACKED_ROOM];
    } secret;
    limb64_mlkem_poly row[3], r;
    limb64_mlkem_factor factors[3];
    unsigned char block[MLKEM_UNIFORM_BYTES], packed[MLKEM_PACKED_ROOM];
    const limb64_mlkem_kernels *kernels;
} workload_mlkem_kernel_state;

typedef struct {
    limb64_mldsa_context context;
    limb64_strategy_id strategy;
    size_t set, key_len, len;
    bool shared_matrix, has_run;
    unsigned char random[2][32], key[LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE];
    unsigned char bytes[LIMB64_MLDSA_MAX_EXPANDED_KEY_SIZE]; /* or a signature, which is shorter */
} workload_mldsa_state;

enum { WORKLOAD_MLDSA_COLUMNS = 5 };

typedef struct {
    limb64_mldsa_poly secret[WORKLOAD_MLDSA_COLUMNS], row[WORKLOAD_MLDSA_COLUMNS], r;
    const limb64_mldsa_kernels *kernels;
} workload_mldsa_kernel_state;

/* Points and scalars have room for any curve's. */
typedef struct {
    limb64_strategy_id strategy;
    limb64_field_id field;
    bool in_g2;
    struct {
        uint64_t k[4], p[36];
    } secret;
    uint64_t r[36];
    unsigned char random[64], input[192], output[192];
    size_t input_len, output_len;
    unsigned answers;
} workload_group_state;

typedef struct {
    limb64_field_id field;
    limb64_strategy_id strategy;
    unsigned step;
    uint64_t operands[2212]; /* points, prepared lines and G_T elements of any curve */
} workload_pairing_state;

typedef struct {
    limb64_strategy_id strategy;
#if LIMB64_WITH_BLS
    limb64_bls_context context;
#endif
#if LIMB64_WITH_PAIRING_BLS12_381
    limb64_bls12_381_g1 p;
    limb64_bls12_381_g2 q;
#endif
    unsigned char random[32], message[32], key[96], signature[96], output[96];
    size_t key_len, signature_len, output_len;
} workload_bls_state;

enum { WORKLOAD_IPE_LENGTH = 10 };

typedef struct {
    limb64_strategy_id strategy;
#if LIMB64_WITH_IPE
    limb64_ipe_context context;
    struct {
        int64_t x[WORKLOAD_IPE_LENGTH], y[WORKLOAD_IPE_LENGTH];
        unsigned char random[32], memory[LIMB64_IPE_MEMORY_SIZE(WORKLOAD_IPE_LENGTH)];
    } secret;
    unsigned char key[LIMB64_IPE_KEY_SIZE(WORKLOAD_IPE_LENGTH)];
    unsigned char ct[LIMB64_IPE_CIPHERTEXT_SIZE(WORKLOAD_IPE_LENGTH)];
    unsigned char output[LIMB64_IPE_CIPHERTEXT_SIZE(WORKLOAD_IPE_LENGTH)];
#endif
    size_t n, output_len;
    int64_t product;
} workload_ipe_state;

enum { WORKLOAD_FR_TERMS = 32 };

typedef struct {
    uint64_t operands[2 * WORKLOAD_FR_TERMS * FR_WORDS], r[FR_SUM_WORDS];
    const limb64_fr_kernels *kernels;
} workload_fr_state;

typedef struct {
    limb64_strategy_id strategy;
#if LIMB64_WITH_JUBJUB
    struct {
        limb64_jubjub_scalar k;
        limb64_jubjub_point p;
        unsigned char random[128], encoding[LIMB64_JUBJUB_POINT_SIZE];
    } secret;
    limb64_jubjub_point r;
#endif
    unsigned char output[64];
    size_t output_len;
    unsigned answers;
} workload_jubjub_state;

typedef struct {
    uint64_t operands[2][LIMB64_KUMMER_MAX_WORDS], r[4 * LIMB64_KUMMER_MAX_WORDS];
    uint64_t start[4 * LIMB64_KUMMER_MAX_WORDS];
    const limb64_kummer_curve *curve;
    const limb64_kummer_kernels *kernels;
} workload_kummer_kernel_state;

enum { WORKLOAD_ECC_POINTS = 16, WORKLOAD_ECC_ENTRIES = 32 };

typedef struct {
    _Alignas(16) struct {
        uint64_t a[LIMB64_ECC_MAX_WORDS], b[LIMB64_ECC_MAX_WORDS];
        uint64_t point[LIMB64_ECC_MAX_POINT_WORDS];
    } secret;
    uint64_t points[WORKLOAD_ECC_POINTS * LIMB64_ECC_MAX_POINT_WORDS];
    uint64_t entries[WORKLOAD_ECC_ENTRIES * 2 * LIMB64_ECC_MAX_WORDS];
    uint64_t addend[LIMB64_ECC_MAX_POINT_WORDS], r[LIMB64_ECC_MAX_POINT_WORDS];
    const limb64_ecc_curve *curve;
    const limb64_ecc_kernels *kernels;
} workload_ecc_kernel_state;

typedef struct {
    union {
        limb64_dh_context dh;
        limb64_qdsa_context qdsa;
        limb64_ecdsa_context ecdsa;
        limb64_eddsa_context eddsa;
    } context;
    limb64_strategy_id strategy;
    unsigned char random[48], key[128], in[128], out[128];
    size_t secret_key_len, key_len, in_len, out_len;
} workload_key_pair_state;

typedef struct {
    limb64_keccak_state in[LIMB64_KECCAK_MAX_WIDTH], out[LIMB64_KECCAK_MAX_WIDTH];
    limb64_strategy_id strategy;
} workload_keccak_state;

typedef struct {
    _Alignas(8) unsigned char message[1000], digest[LIMB64_SHA512_SIZE], again[LIMB64_SHA512_SIZE];
} workload_sha512_state;

typedef struct {
    uint64_t operands[248]; /* of types that only LIMB64_ALLOW_INSECURE declares */
} workload_eta_state;

enum { WORKLOAD_MOD_WORDS = 64 };

typedef struct {
    _Alignas(16) uint64_t modulus[MODULAR_MODULUS_WORDS(WORKLOAD_MOD_WORDS)];
    uint64_t operands[2][MODULAR_FORM_WORDS(WORKLOAD_MOD_WORDS)];
    uint64_t r[MODULAR_FORM_WORDS(WORKLOAD_MOD_WORDS)];
    modular_strategy kernels;
} workload_modular_kernel_state;

typedef struct {
    limb64_strategy_id strategy;
    unsigned char base[8 * WORKLOAD_MOD_WORDS], exponent[8 * WORKLOAD_MOD_WORDS];
    unsigned char modulus[8 * WORKLOAD_MOD_WORDS], out[8 * WORKLOAD_MOD_WORDS];
    size_t base_len, exponent_len, len;
} workload_mod_state;

typedef union {
    workload_field_state field;
    workload_eta_state eta;
    workload_bls_state bls;
    workload_fr_state fr;
    workload_group_state group;
    workload_ipe_state ipe;
    workload_jubjub_state jubjub;
    workload_keccak_state keccak;
    workload_sha512_state sha512;
    workload_kem_state kem;
    workload_mlkem_kernel_state mlkem_kernel;
    workload_mldsa_state mldsa;
    workload_mldsa_kernel_state mldsa_kernel;
    workload_kummer_kernel_state kummer_kernel;
    workload_ecc_kernel_state ecc_kernel;
    workload_key_pair_state key_pair;
    workload_mod_state mod;
    workload_modular_kernel_state modular_kernel;
    workload_pairing_state pairing;
} workload_state;

/* Bytes of a state, counted from its start. */
typedef struct {
    size_t offset, size;
} workload_span;

typedef struct workload workload;
struct workload {
    const char *name;      /* stable: "p434/fp2-mul", "p434/insecure-sike-keygen" */
    const char *operation; /* the name without its field: "fp2-mul", "insecure-sike-keygen" */
    const char *scheme;    /* "insecure-sike" for a whole operation, else NULL */
    limb64_field_id field;
    bool quick;    /* cheap enough for every test run */
    bool whole;    /* a whole operation through the public API, not field arithmetic */
    bool per_lane; /* works on Fp, so on two lanes at once in the digits form */

    /* If a call's cost varies: how many a run makes, which have the average cost between them. */
    unsigned calls_in_a_run;

    /* For an extra workload that the model records too: the LIMB64_CPU_* bits to take from the
     * core, which the emulator has but the boards may lack. */
    uint32_t modelled_without;

    /* The public calls that a run makes with secrets, up to a NULL. */
    const char *const *calls;

    /* Call it through workload_prepare. */
    int (*prepare)(const workload *w, workload_state *state, limb64_strategy_id strategy,
                   uint64_t seed);

    /* For workload_prepare_alike: marks a state that is about to be prepared. It may be NULL. */
    void (*share_public_values)(workload_state *state);

    /* Returns 0 or a LIMB64_ERR_* value. It leaves the library's choice of strategies as it was. */
    int (*run)(workload_state *state);

    /* After a run: writes bytes that depend on the seed, but not on the strategy, its form or the
     * number of runs. Returns their count, or 0 on failure. */
    size_t (*result)(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT]);

    /* Lists the secret inputs of a prepared state, and returns their count. Another seed puts other
     * secrets in the same spans. It is NULL for a scheme that takes no secret, and whose arithmetic
     * runs in variable time. */
    size_t (*secrets)(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS]);
};

/* The workloads of this build, field by field. Each gives NULL if there is no such workload. */
size_t workload_count(void);
const workload *workload_get(size_t i);
const workload *workload_find(const char *name);

/* The same list, followed by the workloads that only the checks of constant time run. */
const workload *workload_get_with_extras(size_t i);

/* Is the strategy built for the workload's field, and can this CPU run it? */
bool workload_available(const workload *w, limb64_strategy_id strategy);

/* How many operations one run does under an available strategy. Divide a run's cost by it. */
unsigned workload_operations(const workload *w, limb64_strategy_id strategy);

/* Fills `state` with inputs that depend on `seed` alone. For a whole operation it can cost
 * several runs. Returns 0, LIMB64_ERR_STRATEGY_UNAVAILABLE or the error of a public call. */
int workload_prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                     uint64_t seed);

/* The same for a test of timing. If a run derives from its secrets a public value on which its time
 * depends, that value is made the same for every seed. The results are then not the standard's. */
int workload_prepare_alike(const workload *w, workload_state *state, limb64_strategy_id strategy,
                           uint64_t seed);

/* Runs `w` once under each available strategy. Returns 0 if all agree; else the first strategy that
 * fails, or whose result differs from that of the first available one (`portable`, if it is built).
 */
limb64_strategy_id workload_dissenter(const workload *w, uint64_t seed);

#endif
