/* limb64 keygen: a new secret key. */
#include <limb64/limb64.h>

#include "tools/cli/commands.h"
#include "tools/cli/key_files/key_formats.h"
#include "tools/cli/keys/operands.h"

enum { SCHEME, FORMAT, OUTPUT, FORCE, LIST };

static const option options[] = {
    [SCHEME] = {"scheme", "NAME", "The scheme. There is no default.", OPTION_ONCE},
    [FORMAT] = {"format", "FORMAT",
                "text; or for a standard scheme, pem or der (PKCS #8); or for ECDSA, sec1-pem or "
                "sec1-der. "
                "The default is text, unless FILE ends in .pem or .der.",
                OPTION_ONCE},
    [OUTPUT] = OUTPUT_OPTION,
    [FORCE] = FORCE_OPTION,
    [LIST] = {"list", NULL, "List the schemes of this build, and stop.", OPTION_ONCE},
};

static int refuse_scheme(const char *name)
{
    char names[512] = "";
    for (size_t i = 0; key_scheme_get(i) != NULL; i++)
        text_list(names, sizeof names, key_scheme_get(i)->name);
    const char *choices = names[0] != '\0' ? names : "none";
    if (name == NULL)
        return complain(STATUS_USAGE, "keygen needs --scheme NAME; this build has %s", choices);
    return complain(STATUS_USAGE, "unknown scheme '%s'; this build has %s", name, choices);
}

static int generate(FILE *out, const key_scheme *scheme, key_format format)
{
    key k = {.scheme = scheme};
    int error = scheme->family->generate(scheme, &k.secret);
    if (!error)
        error = key_complete(&k);
    if (!error)
        key_print(out, &k, format, true);
    key_free(&k);
    if (error)
        return complain(STATUS_FAILED, "cannot make a key: %s", limb64_strerror(error));
    return STATUS_OK;
}

static int run(const arguments *args)
{
    if (args->values[LIST] != NULL) {
        for (size_t i = 0; key_scheme_get(i) != NULL; i++)
            puts(key_scheme_get(i)->name);
        return STATUS_OK;
    }
    const char *name = args->values[SCHEME];
    const key_scheme *scheme = name != NULL ? key_scheme_find(name) : NULL;
    if (scheme == NULL)
        return refuse_scheme(name);

    key_format format;
    if (key_format_choose(&format, args->values[FORMAT], args->values[OUTPUT], true) != STATUS_OK ||
        key_format_check(format, scheme) != STATUS_OK)
        return STATUS_USAGE;

    output out = {.path = output_or_standard(args->values[OUTPUT]), .flags = OUTPUT_SECRET};
    int status = outputs_open(&out, 1, args->values[FORCE] != NULL, (input_list){NULL, 0});
    return status != STATUS_OK ? status
                               : outputs_close(&out, 1, generate(out.stream, scheme, format));
}

const command keygen_command = {
    .name = "keygen",
    .summary = "Make a secret key.",
    .description = "Makes a secret key, in a file that only you can read. To sign, take ed25519 or "
                   "ecdsa-p256, which OpenSSL and HSMs know, and mldsa65 against a quantum "
                   "computer. qdsa-kl2519 has the smallest verifier, and bls-min-pk-pop joins "
                   "several signers. To share a secret, take xwing.",
    .examples = "  limb64 keygen --scheme ecdsa-p256 --output release.pem\n"
                "  limb64 keygen --list\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
