/* limb64 decaps: the shared secret that a ciphertext carries. */
#include <limb64/limb64.h>

#include "tools/cli/commands.h"
#include "tools/cli/io/input.h"
#include "tools/cli/keys/family_kem.h"
#include "tools/cli/keys/kem_files.h"
#include "tools/cli/keys/operands.h"

enum { KEY, OUTPUT, RAW, FORCE };

static const option options[] = {
    [KEY] = {"key", "FILE", "The secret key.", OPTION_ONCE},
    [OUTPUT] = OUTPUT_OPTION,
    [RAW] = RAW_OPTION,
    [FORCE] = FORCE_OPTION,
};

static bool ciphertext_read(blob *ciphertext, const key_scheme *scheme, const char *path)
{
    blob bytes = {NULL, 0};
    source_error error;

    bytes.data = input_read_all(path, &bytes.len);
    if (bytes.data == NULL)
        return false;
    const bool ok = ciphertext_decode(ciphertext, scheme, bytes.data, bytes.len, &error);
    if (!ok)
        source_complain(STATUS_FAILED, input_name(path), &error);
    blob_free(&bytes);
    return ok;
}

static int decapsulate(FILE *out, const char *key_path, const char *path, bool raw)
{
    blob ciphertext = {NULL, 0}, shared = {NULL, 0};
    key k = {.scheme = NULL};
    int status = STATUS_FAILED;

    if (kem_key_read(&k, key_path, true) && ciphertext_read(&ciphertext, k.scheme, path)) {
        const int error = kem_decapsulate(k.scheme, &shared, &k.secret, &ciphertext);
        status = error ? complain(STATUS_FAILED, "cannot decapsulate: %s", limb64_strerror(error))
                       : STATUS_OK;
    }
    if (status == STATUS_OK)
        shared_secret_print(out, k.scheme, &shared, raw);
    blob_free(&shared);
    blob_free(&ciphertext);
    key_free(&k);
    return status;
}

static int run(const arguments *args)
{
    const char *paths[] = {args->values[KEY], NULL};
    output out = {.path = output_or_standard(args->values[OUTPUT]), .flags = OUTPUT_SECRET};

    if (paths[0] == NULL)
        return complain(STATUS_USAGE, "decaps needs --key FILE");
    int status = operands_one(args, &paths[1]);
    if (status == STATUS_OK)
        status = outputs_open(&out, 1, args->values[FORCE] != NULL,
                              (input_list){paths, COUNT_OF(paths)});
    if (status != STATUS_OK)
        return status;
    status = decapsulate(out.stream, paths[0], paths[1], args->values[RAW] != NULL);
    return outputs_close(&out, 1, status);
}

const command decaps_command = {
    .name = "decaps",
    .summary = "Get the shared secret from a ciphertext.",
    .description = "Writes the secret that CIPHERTEXT carries, to a file that only you can read. "
                   "The ciphertext is limb64's text or bare bytes. One that was altered, or made "
                   "for another key of the same scheme, is no error: it gives an unrelated secret.",
    .examples = "  limb64 decaps --key server.key message.ct --output theirs.secret\n",
    .operands = "[CIPHERTEXT]",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
