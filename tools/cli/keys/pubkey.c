/* limb64 pubkey: the public key of a key file, as a file of its own or as C. */
#include <ctype.h>

#include "tools/cli/commands.h"
#include "tools/cli/key_files/key_formats.h"
#include "tools/cli/keys/operands.h"

enum { FORMAT, NAME, OUTPUT, FORCE };
enum { MAX_NAME = 48, BYTES_PER_LINE = 12 };

static const option options[] = {
    [FORMAT] = {"format", "FORMAT",
                "text; header for C; or for a standard scheme, pem or der. The default is text, "
                "unless FILE "
                "ends in .h, .pem or .der.",
                OPTION_ONCE},
    [NAME] = {"name", "NAME", "What a header calls the key. The default is public_key.",
              OPTION_ONCE},
    [OUTPUT] = OUTPUT_OPTION,
    [FORCE] = FORCE_OPTION,
};

static void print_header(FILE *out, const key *k, const char *name)
{
    char upper[MAX_NAME + 1] = "";
    for (size_t i = 0; name[i] != '\0'; i++)
        upper[i] = (char)toupper((unsigned char)name[i]);

    fprintf(out, "/* limb64-key-header 1: the %s ", k->scheme->name);
    if (k->member_count > 1)
        fprintf(out, "aggregate key of %zu signers. */\n", k->member_count);
    else
        fputs("public key. */\n", out);
    fprintf(out, "#ifndef %s_H\n#define %s_H\n\n#include <limb64/limb64.h>\n\n", upper, upper);
    fprintf(out, "#define %s_SCHEME %s\n\n", upper, k->scheme->macro);
    fprintf(out, "static const unsigned char %s[%zu] = {", name, k->public_key.len);
    for (size_t i = 0; i < k->public_key.len; i++)
        fprintf(out, "%s0x%02x,", i % BYTES_PER_LINE == 0 ? "\n    " : " ", k->public_key.data[i]);
    fputs("\n};\n\n#endif\n", out);
}

static int check_name(const char *name, key_format format)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    if (format != KEY_HEADER)
        return complain(STATUS_USAGE, "--name is for --format header");
    if (name[length] != '\0' || isdigit((unsigned char)name[0]) || length > MAX_NAME)
        return complain(STATUS_USAGE,
                        "--name takes a C identifier of at most %d characters, not '%s'", MAX_NAME,
                        name);
    return STATUS_OK;
}

static int run(const arguments *args)
{
    const char *name = args->values[NAME], *path;
    key_format format;
    if (key_format_choose(&format, args->values[FORMAT], args->values[OUTPUT], false) !=
            STATUS_OK ||
        operands_one(args, &path) != STATUS_OK ||
        (name != NULL && check_name(name, format) != STATUS_OK))
        return STATUS_USAGE;

    output out = {.path = output_or_standard(args->values[OUTPUT]),
                  .flags = format == KEY_DER ? OUTPUT_BINARY : 0};
    int status = outputs_open(&out, 1, args->values[FORCE] != NULL, (input_list){&path, 1});
    if (status != STATUS_OK)
        return status;
    key k = {.scheme = NULL};
    status = key_read(&k, path, false) ? key_format_check(format, k.scheme) : STATUS_FAILED;
    if (status == STATUS_OK && format == KEY_HEADER)
        print_header(out.stream, &k, name != NULL ? name : "public_key");
    else if (status == STATUS_OK)
        key_print(out.stream, &k, format, false);
    key_free(&k);
    return outputs_close(&out, 1, status);
}

const command pubkey_command = {
    .name = "pubkey",
    .summary = "Write the public key of a key, as a file or a C header.",
    .description = "Writes the public key of KEY, which is a secret, public or aggregate key or a "
                   "certificate, or standard input. A certificate is not verified. A BLS key's "
                   "file has its proof of possession.",
    .examples = "  limb64 pubkey release.key --output release.pub\n"
                "  limb64 pubkey release.pub --name boot_key --output boot_key.h\n",
    .operands = "[KEY]",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
