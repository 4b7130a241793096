/* limb64 sign: the signature of a file, or a signed image. */
#include <string.h>
#include <strings.h>

#include "tools/cli/commands.h"
#include "tools/cli/keys/operands.h"
#include "tools/cli/signing/image_file.h"
#include "tools/cli/signing/signed_data.h"

enum { KEY, IMAGE, IMAGE_VERSION, LOAD_ADDRESS, PRODUCT, TO_BE_SIGNED, ATTACH, OUTPUT, FORCE };

static const option options[] = {
    [KEY] = {"key", "FILE",
             "The secret key, or an outside signer's public key. Give it twice for a classical "
             "key and an ML-DSA key together.",
             OPTION_TWICE},
    [IMAGE] = {"image", NULL, "Write a signed image, with the input as its payload.", OPTION_ONCE},
    [IMAGE_VERSION] = {"image-version", "N", "The image's version, such as 7 or 1.2.3.",
                       OPTION_ONCE},
    [LOAD_ADDRESS] = {"load-address", "HEX",
                      "Where the payload runs, such as 0x80000. Without it the image is an "
                      "update, which no stage boots.",
                      OPTION_ONCE},
    [PRODUCT] = {"product", "NAME", "The product that the image is for.", OPTION_ONCE},
    [TO_BE_SIGNED] = {"to-be-signed", NULL, "Write the bytes that an outside signer must sign.",
                      OPTION_ONCE},
    [ATTACH] = {"attach", "FILE",
                "That signer's signature, which is verified first. Give it twice for two keys.",
                OPTION_TWICE},
    [OUTPUT] = OUTPUT_OPTION,
    [FORCE] = FORCE_OPTION,
};

static int read_image_request(image_request *r, const arguments *args)
{
    const char *version = args->values[IMAGE_VERSION], *address = args->values[LOAD_ADDRESS];
    *r = (image_request){.product = args->values[PRODUCT], .is_update = address == NULL};
    if (args->values[IMAGE] == NULL && (version != NULL || address != NULL || r->product != NULL))
        return complain(STATUS_USAGE, "--image-version, --load-address and --product need --image");
    if (args->values[IMAGE] == NULL)
        return STATUS_OK;
    if (version == NULL)
        return complain(STATUS_USAGE,
                        "--image needs --image-version N, and to boot --load-address HEX");
    if (image_version_parse(&r->version, options[IMAGE_VERSION].name, version) != STATUS_OK ||
        (r->product != NULL && image_product_check(r->product) != STATUS_OK))
        return STATUS_USAGE;
    if (address == NULL)
        return STATUS_OK;
    /* 80000 could be meant in either base. */
    if (strncasecmp(address, "0x", 2) != 0 && strcmp(address, "0") != 0)
        return complain(STATUS_USAGE, "--load-address takes hexadecimal after 0x, not '%s'",
                        address);
    return operands_number(&r->load_address, options[LOAD_ADDRESS].name, address);
}

static int check_usage(const arguments *args)
{
    if (args->values[KEY] == NULL)
        return complain(STATUS_USAGE, "sign needs --key FILE, as 'limb64 keygen' writes");
    if (args->values[TO_BE_SIGNED] != NULL && args->values[ATTACH] != NULL)
        return complain(STATUS_USAGE, "give --to-be-signed first, and --attach in a second run");
    return STATUS_OK;
}

/* All that can be wrong with the keys shows before the input is read. */
static int prepare(signers *s, const arguments *args)
{
    const char *attached[] = {args->values[ATTACH], args->again[ATTACH]};
    int status = signers_read(s, args->values[KEY], args->again[KEY]);
    if (status == STATUS_OK && args->values[TO_BE_SIGNED] != NULL)
        return signers_allow_outside(s);
    for (size_t i = 0; i < COUNT_OF(attached); i++)
        if (status == STATUS_OK && attached[i] != NULL)
            status = signers_attach(s, attached[i]);
    return status == STATUS_OK ? signers_can_sign(s) : status;
}

static int sign(const arguments *args, signers *s, const image_request *r, input_list inputs)
{
    const bool is_image = args->values[IMAGE] != NULL;
    const bool to_be_signed = args->values[TO_BE_SIGNED] != NULL;
    const bool is_text = !is_image && s->count == 1 && !scheme_is_standard(s->keys[0].scheme);
    output out = {.path = output_or_standard(args->values[OUTPUT]),
                  .flags = (is_text ? 0 : OUTPUT_BINARY) |
                           (is_image && !to_be_signed ? OUTPUT_SEEKABLE : 0)};
    input in = {.fd = -1};

    int status = outputs_open(&out, 1, args->values[FORCE] != NULL, inputs);
    if (status != STATUS_OK)
        return status;
    if (!input_open(&in, inputs.paths[0]))
        status = STATUS_FAILED;
    else if (is_image)
        status = image_sign(&out, s, &in, r, to_be_signed);
    else
        status = file_sign(&out, s, &in, to_be_signed);
    input_close(&in);
    return outputs_close(&out, 1, status);
}

static int run(const arguments *args)
{
    const char *paths[] = {NULL, args->values[KEY], args->again[KEY], args->values[ATTACH],
                           args->again[ATTACH]};
    const input_list inputs = {paths, COUNT_OF(paths)};
    image_request r;
    if (check_usage(args) != STATUS_OK || read_image_request(&r, args) != STATUS_OK ||
        operands_one(args, &paths[0]) != STATUS_OK)
        return STATUS_USAGE;

    signers s = {.count = 0};
    int status = inputs_check(inputs);
    if (status == STATUS_OK)
        status = prepare(&s, args);
    if (status == STATUS_OK)
        status = sign(args, &s, &r, inputs);
    signers_free(&s);
    return status;
}

const command sign_command = {
    .name = "sign",
    .summary = "Sign a file, or make a signed image of it.",
    .description = "Writes the signature of INPUT, or of standard input, which may have any size. "
                   "With --image it writes a signed header and then the input, for a boot stage "
                   "or an updater. For a key in an HSM, run it twice with the public key and the "
                   "same options: first with --to-be-signed, and then with --attach.",
    .examples = "  limb64 sign --key release.pem notes.txt --output notes.sig\n"
                "  limb64 sign --key release.pem --image --product pump --image-version 1.2.3 \\\n"
                "      --load-address 0x200000 app.bin --output app.img\n"
                "  limb64 sign --key hsm.pub --image --image-version 7 --to-be-signed \\\n"
                "      rootfs.bin --output request.bin\n"
                "  limb64 sign --key hsm.pub --image --image-version 7 --attach reply.bin \\\n"
                "      rootfs.bin --output update.img\n",
    .operands = "[INPUT]",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
