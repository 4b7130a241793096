/* limb64 verify: checks the signature of a file, or a signed image. */
#include "tools/cli/commands.h"
#include "tools/cli/keys/operands.h"
#include "tools/cli/signing/image_file.h"
#include "tools/cli/signing/signed_data.h"

enum { KEY, SIGNATURE, IMAGE, MIN_VERSION, PRODUCT, OUTPUT, FORCE, QUIET };

static const option options[] = {
    [KEY] = {"key", "FILE",
             "The public key, or the aggregate key of all the signers. Give it twice for a "
             "classical key and an ML-DSA key together.",
             OPTION_TWICE},
    [SIGNATURE] = {"signature", "FILE", "The signature of a plain file.", OPTION_ONCE},
    [IMAGE] = {"image", NULL, "The input is a signed image.", OPTION_ONCE},
    [MIN_VERSION] = {"min-version", "N", "Refuse an image that is older than this.", OPTION_ONCE},
    [PRODUCT] = {"product", "NAME", "Refuse an image that does not name this product.",
                 OPTION_ONCE},
    [OUTPUT] = {"output", "FILE", "Write the image's payload to FILE, once all of it has verified.",
                OPTION_ONCE},
    [FORCE] = FORCE_OPTION,
    [QUIET] = {"quiet", NULL, "Print nothing if the signature is good.", OPTION_ONCE},
};

static int read_request(image_request *r, const arguments *args)
{
    const char *minimum = args->values[MIN_VERSION];
    const bool is_image = args->values[IMAGE] != NULL;

    *r = (image_request){.product = args->values[PRODUCT]};
    if (args->values[KEY] == NULL)
        return complain(STATUS_USAGE, "verify needs --key FILE, as 'limb64 pubkey' writes");
    if (is_image == (args->values[SIGNATURE] != NULL))
        return complain(STATUS_USAGE, "verify needs either --signature FILE or --image");
    for (size_t i = MIN_VERSION; i <= OUTPUT; i++)
        if (args->values[i] != NULL && !is_image)
            return complain(STATUS_USAGE, "--%s needs --image", options[i].name);
    if (r->product != NULL && image_product_check(r->product) != STATUS_OK)
        return STATUS_USAGE;
    return minimum != NULL ? image_version_parse(&r->version, options[MIN_VERSION].name, minimum)
                           : STATUS_OK;
}

static void print_verdict(FILE *out, const signers *s, const char *path, const char *details)
{
    char name[PATH_MAX];
    text_clean(name, sizeof name, input_name(path));
    fprintf(out, "%s: good %s signature%s", name, signers_name(s).s, s->count > 1 ? "s" : "");
    if (s->keys[0].member_count > 1)
        fprintf(out, " by %zu signers", s->keys[0].member_count);
    fprintf(out, "\n%s", details);
}

static int run(const arguments *args)
{
    const char *paths[] = {NULL, args->values[KEY], args->again[KEY], args->values[SIGNATURE]};
    image_request r;
    if (read_request(&r, args) != STATUS_OK || operands_one(args, &paths[0]) != STATUS_OK)
        return STATUS_USAGE;

    /* Being seekable, it holds back the payload from a pipe or a device too. */
    output out = {.path = args->values[OUTPUT], .flags = OUTPUT_BINARY | OUTPUT_SEEKABLE};
    int status =
        outputs_open(&out, 1, args->values[FORCE] != NULL, (input_list){paths, COUNT_OF(paths)});
    if (status != STATUS_OK)
        return status;

    signers s = {.count = 0};
    input in = {.fd = -1};
    char details[256] = "";
    status = signers_read(&s, args->values[KEY], args->again[KEY]);
    if (status == STATUS_OK && !input_open(&in, paths[0]))
        status = STATUS_FAILED;
    if (status == STATUS_OK && args->values[IMAGE] != NULL)
        status = image_verify(details, sizeof details, &s, &in, &r, out.path != NULL ? &out : NULL);
    else if (status == STATUS_OK)
        status = file_verify(&s, &in, args->values[SIGNATURE]);
    input_close(&in);

    status = outputs_close(&out, 1, status);
    if (status == STATUS_OK && args->values[QUIET] == NULL)
        print_verdict(outputs_take_standard(&out, 1) ? stderr : stdout, &s, paths[0], details);
    signers_free(&s);
    return status;
}

const command verify_command = {
    .name = "verify",
    .summary = "Check the signature of a file, or a signed image.",
    .description =
        "Checks INPUT, or standard input. The exit status is 0 for a good signature and 3 "
        "for a bad one. It is 2 for a mistake on the command line, and 1 if a file cannot "
        "be read or written or the key cannot be used.",
    .examples = "  limb64 verify --key release.pub --signature notes.sig notes.txt\n"
                "  limb64 verify --key release.pub --image --product pump --min-version 1.2.0 \\\n"
                "      update.img --output rootfs.bin\n",
    .operands = "[INPUT]",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
