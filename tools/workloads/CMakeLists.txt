limb64_add_library(limb64_workloads workloads.c bls.c field.c groups.c ipe.c jubjub.c kem.c pairing.c
  keccak.c kummer.c kummer_kernels.c mlkem_kernels.c eta.c)
