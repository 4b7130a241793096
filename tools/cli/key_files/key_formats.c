#include "tools/cli/key_files/key_formats.h"

#include <string.h>

#include "tools/cli/io/input.h"
#include "tools/cli/key_files/foreign_keys.h"
#include "tools/cli/key_files/key_der.h"
#include "tools/cli/key_files/pem.h"

static const struct {
    const char *name, *suffix; /* which is NULL if only --format chooses it */
    bool of_secret, of_public;
} formats[] = {
    [KEY_TEXT] = {"text", NULL, true, true},
    [KEY_PEM] = {"pem", ".pem", true, true},
    [KEY_DER] = {"der", ".der", true, true},
    [KEY_SEC1_PEM] = {"sec1-pem", NULL, true, false},
    [KEY_SEC1_DER] = {"sec1-der", NULL, true, false},
    [KEY_HEADER] = {"header", ".h", false, true},
};

int key_format_choose(key_format *format, const char *name, const char *path, bool secret)
{
    char names[64] = "";
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *suffix = formats[i].suffix;
        if (!(secret ? formats[i].of_secret : formats[i].of_public))
            continue;
        *format = (key_format)i;
        if (name != NULL ? strcmp(name, formats[i].name) == 0
                         : path != NULL && suffix != NULL && text_ends_with(path, suffix))
            return STATUS_OK;
        text_list(names, sizeof names, formats[i].name);
    }
    *format = KEY_TEXT;
    return name == NULL ? STATUS_OK
                        : complain(STATUS_USAGE, "unknown format '%s'; there are %s", name, names);
}

static bool is_sec1(key_format format)
{
    return format == KEY_SEC1_PEM || format == KEY_SEC1_DER;
}

int key_format_check(key_format format, const key_scheme *scheme)
{
    if (format != KEY_TEXT && format != KEY_HEADER && scheme->oid.len == 0)
        return complain(STATUS_USAGE, "%s has no standard form as PEM or DER; give --format text",
                        scheme->name);
    if (is_sec1(format) && scheme->family->form != KEY_FORM_CURVE)
        return complain(STATUS_USAGE, "SEC 1 is for ECDSA's keys; for %s give --format pem or der",
                        scheme->name);
    return STATUS_OK;
}

void key_print(FILE *out, const key *k, key_format format, bool secret)
{
    const key_structure structure = is_sec1(format) ? KEY_SEC1_ALONE
                                    : secret        ? KEY_PKCS8
                                                    : KEY_PUBLIC_INFO;
    blob der = {NULL, 0};

    if (format == KEY_TEXT) {
        (secret ? key_print_secret : key_print_public)(out, k);
        return;
    }
    key_encode_der(&der, k, structure);
    if (format == KEY_PEM || format == KEY_SEC1_PEM)
        key_print_pem(out, &der, structure);
    else
        (void)fwrite(der.data, 1, der.len, out); /* the stream remembers an error */
    blob_free(&der);
}

/* `text` is what source_decode makes of the bytes. */
static bool decode_record(key *k, span bytes, const char *text, source_error *error)
{
    record r;
    const bool ok = record_begin(&r, bytes.at, bytes.len) && key_parse(k, &r) == STATUS_OK;
    *error = r.error;
    if (text != NULL && r.kind == NULL && r.error.line != 0)
        foreign_text(text, error);
    else if (text == NULL && r.error.line != 0)
        foreign_form(FOREIGN_BINARY, error);
    record_free(&r);
    return ok;
}

bool key_decode(key *k, const unsigned char *bytes, size_t length, source_error *error)
{
    const span all = {bytes, length};
    if (length > 0 && bytes[0] == 0x30) /* a SEQUENCE; no text form starts with that digit */
        return key_parse_der(k, all, error);

    source_error ignored;
    char *text = source_decode(bytes, length, &ignored);
    const bool ok = text != NULL && pem_is_in(text) ? key_parse_pem(k, text, error)
                                                    : decode_record(k, all, text, error);
    wipe_and_free(text, SOURCE_DECODED_SIZE(length));
    return ok;
}

bool key_read(key *k, const char *path, bool needs_secret)
{
    blob bytes = {NULL, 0};
    source_error error;
    if (text_starts_with(path, "pkcs11:")) { /* the rest may hold a PIN */
        foreign_form(FOREIGN_TOKEN, &error);
        source_complain(STATUS_FAILED, "pkcs11:...", &error);
        return false;
    }
    bytes.data = input_read_all(path, &bytes.len);
    if (bytes.data == NULL)
        return false;
    const bool ok = key_decode(k, bytes.data, bytes.len, &error);
    const bool lacks_secret = needs_secret && k->secret.len == 0;
    if (!ok)
        source_complain(STATUS_FAILED, input_name(path), &error);
    else if (lacks_secret)
        complain(STATUS_FAILED, "%s is a public key, but the secret key is needed",
                 input_name(path));
    blob_free(&bytes);
    return ok && !lacks_secret;
}
