/* Each tests/fuzz/fuzz_<name>.c is a libFuzzer target. It defines these two functions. */
#ifndef LIMB64_TESTS_FUZZ_H
#define LIMB64_TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include <limb64/limb64.h>

/* Takes any bytes. The first, `choice`, is for picking a parameter set or a call. */
void fuzz_one(unsigned choice, const unsigned char *data, size_t size);

/* Gives valid inputs to start from, by the two calls below. */
void fuzz_seeds(void);
void fuzz_seed(unsigned choice, const void *data, size_t size);
void fuzz_seed_file(unsigned choice, const char *path);

/* Stops the fuzzer with a finding, unless the condition holds. */
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* A limb64_f_rng_t that counts. Its state may be NULL. */
int fuzz_rng(void *unused, unsigned char *out, size_t len);

#endif
