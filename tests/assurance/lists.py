"""The exceptions that the checks allow. Names are shell patterns, and each has its reason."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools" / "declare"))

from declarations import Library  # noqa: E402

# Public calls that need no workload. Every other one must be in the `calls` of a workload.
PUBLIC_ONLY = [
    # They handle no key at all.
    "limb64_version", "limb64_strerror", "limb64_cpu_*", "limb64_strategy_*",
    "limb64_profile_read",
    # Their keys are published test values.
    "limb64_self_test", "limb64_*_self_test",
    # They overwrite a context without reading its keys.
    "limb64_*_init", "limb64_*_free", "limb64_*_setup", "limb64_*_setup_*",
    # They only give constants.
    "limb64_*_g[12]_generator", "limb64_*_g[12]_infinity", "limb64_*_gt_one",
    "limb64_jubjub_point_generator", "limb64_jubjub_point_identity",
    "limb64_insecure_eta_point_generator", "limb64_insecure_eta_point_infinity",
    "limb64_*_product_starts", "limb64_*_scratch_size",
    # The name says that their time depends on their inputs.
    "limb64_*_var",
    # Public keys.
    "limb64_*_read_public_key", "limb64_*_write_public_key",
    # Verification and aggregation take only public keys, messages and signatures.
    "limb64_bls_verify", "limb64_bls_pop_verify", "limb64_bls_*aggregate_*",
    "limb64_bls_batch_verify_*", "limb64_qdsa_verify*", "limb64_ecdsa_verify_digest",
    "limb64_eddsa_verify", "limb64_mldsa_verify", "limb64_image_*",
    # Lengths, headers and ciphertexts.
    "limb64_ipe_memory_size", "limb64_ipe_get_length",
    "limb64_ipe_check_ciphertext",
    # They take no input but a domain tag.
    "limb64_bls_set_tag", "limb64_sha*_starts",
    # They only set an option.
    "limb64_*_set_masking",
]

# "<source file>:<function>" that may divide, because both operands are public.
PUBLIC_DIVISIONS = [
    # Core detection, the choice of a strategy and profiles never see a key.
    "cpu*.c:*", "choice.c:*", "profile*.c:*",
    # The window of a variable-time sum follows from the number of its terms.
    "groups_*.c:best_window*", "groups_*.c:*_msm_*",
    # The eta_T pairings take no secret.
    "eta_*.c:*",
    # The number of pairs is shared out among the slices.
    "ate_*.c:slice_start*",
]

# Only -Os makes a division by a constant into a divide instruction. These functions handle secrets
# but divide none, and each may hold at most so many, so that a new one is noticed.
PUBLIC_DIVISIONS_AT_OS = {
    "fp_inverse.c:limb64_fp_divide": 2,   # the size of the prime
    "inverse.c:limb64_montgomery_invert": 3,  # the size of the modulus
    "neon.c:limb64_modular_neon_setup": 1,    # the size of the modulus
    "keccak_portable.c:*": 5,             # lane numbers, modulo 5
    "ate_*.c:*_frobenius2": 1,            # coefficient numbers, modulo 3
    "ate_*.c:mul_line_lazily": 1,
    "ate_*.c:mul_prepared_line": 1,
    "groups_*.c:comb_column": 1,          # the spacing of the comb's teeth
    "groups_*.c:table_setup": 1,
    "groups_*.c:comb": 1,
}

# Functions that run only if a LIMB64_CPU_* bit is set. They alone may hold instructions beyond
# Armv8.0 or plain x86-64, and the check of fallbacks makes those instructions trap.
GUARDED = [
    "limb64_guard_enter", "limb64_guard_leave",  # DIT
    "clear_wide_vectors",                    # AVX and AVX-512, by XCR0
    "limb64_sha256_blocks_sha2",             # NEON and SHA2
    "limb64_sha512_blocks_sha2",             # NEON and SHA512
    *Library().guarded_symbols(),            # the strategies that declare features
]

# "<source file>:<function>" that may ask the CPU what it is, under guards of their own.
DETECTION = ["cpu_detect.c:*", "guard.c:find_vectors"]
