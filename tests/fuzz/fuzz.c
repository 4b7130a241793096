/* Joins a target to libFuzzer. If LIMB64_FUZZ_SEEDS names a folder, the seeds are written there. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static const char *seed_folder;

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

int fuzz_rng(void *unused, unsigned char *out, size_t len)
{
    (void)unused;
    for (size_t i = 0; i < len; i++)
        out[i] = (unsigned char)(i + 1);
    return 0;
}

void fuzz_seed(unsigned choice, const void *data, size_t size)
{
    static unsigned count;
    char path[4096];

    snprintf(path, sizeof path, "%s/seed-%u", seed_folder, count++);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file && fputc((int)choice, file) != EOF && fwrite(data, 1, size, file) == size);
    FUZZ_REQUIRE(fclose(file) == 0);
}

void fuzz_seed_file(unsigned choice, const char *path)
{
    static unsigned char text[1 << 20];
    FILE *file = fopen(path, "rb");

    FUZZ_REQUIRE(file);
    size_t size = fread(text, 1, sizeof text, file);
    FUZZ_REQUIRE(feof(file) && fclose(file) == 0);
    fuzz_seed(choice, text, size);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    seed_folder = getenv("LIMB64_FUZZ_SEEDS");
    if (seed_folder)
        fuzz_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    if (size > 0)
        fuzz_one(data[0], data + 1, size - 1);
    return 0;
}
