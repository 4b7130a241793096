/* limb64 encaps: a new shared secret, and the ciphertext that carries it to a key's owner. */
#include <limb64/limb64.h>

#include "tools/cli/commands.h"
#include "tools/cli/keys/family_kem.h"
#include "tools/cli/keys/kem_files.h"
#include "tools/cli/keys/operands.h"

enum { KEY, SECRET, OUTPUT, RAW, FORCE };

static const option options[] = {
    [KEY] = {"key", "FILE", "The public key.", OPTION_ONCE},
    [SECRET] = {"secret", "FILE", "Write the shared secret to FILE.", OPTION_ONCE},
    [OUTPUT] = {"output", "FILE", "Write the ciphertext to FILE, not to standard output.",
                OPTION_ONCE},
    [RAW] = RAW_OPTION,
    [FORCE] = {"force", NULL, "Replace either file if it exists.", OPTION_ONCE},
};

typedef struct {
    const key_scheme *scheme;
    blob ciphertext, shared;
    bool raw;
} exchange;

static void print_secret(FILE *out, const void *data)
{
    const exchange *e = data;
    shared_secret_print(out, e->scheme, &e->shared, e->raw);
}

static void print_ciphertext(FILE *out, const void *data)
{
    const exchange *e = data;
    ciphertext_print(out, e->scheme, &e->ciphertext, e->raw);
}

static int encapsulate(exchange *e, const char *key_path)
{
    key k = {.scheme = NULL};
    int status = STATUS_FAILED;

    if (kem_key_read(&k, key_path, false)) {
        const int error = kem_encapsulate(k.scheme, &e->ciphertext, &e->shared, &k.public_key);
        e->scheme = k.scheme;
        status = error ? complain(STATUS_FAILED, "cannot encapsulate: %s", limb64_strerror(error))
                       : STATUS_OK;
    }
    key_free(&k);
    return status;
}

static int run(const arguments *args)
{
    const char *key_path = args->values[KEY];
    exchange e = {.raw = args->values[RAW] != NULL};
    /* The secret goes first: a ciphertext without it would be of no use. */
    output outs[] = {
        {.path = args->values[SECRET], .flags = OUTPUT_SECRET, .print = print_secret, .data = &e},
        {.path = output_or_standard(args->values[OUTPUT]),
         .flags = e.raw ? OUTPUT_BINARY : 0,
         .print = print_ciphertext,
         .data = &e},
    };

    if (key_path == NULL || args->values[SECRET] == NULL)
        return complain(STATUS_USAGE, "encaps needs --key FILE and --secret FILE");
    int status =
        outputs_open(outs, COUNT_OF(outs), args->values[FORCE] != NULL, (input_list){&key_path, 1});
    if (status == STATUS_OK)
        status = outputs_close(outs, COUNT_OF(outs), encapsulate(&e, key_path));
    blob_free(&e.shared);
    blob_free(&e.ciphertext);
    return status;
}

const command encaps_command = {
    .name = "encaps",
    .summary = "Make a shared secret, and its ciphertext for a public key.",
    .description =
        "Makes a secret of 32 bytes, in a file that only you can read, and the ciphertext from "
        "which the key's owner gets it with 'limb64 decaps'. The key is of X-Wing or ML-KEM.",
    .examples = "  limb64 encaps --key server.pub --secret mine.secret --output message.ct\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
