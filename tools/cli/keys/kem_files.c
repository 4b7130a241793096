#include "tools/cli/keys/kem_files.h"

#include <string.h>

#include "tools/cli/io/input.h"

#define CIPHERTEXT "ciphertext"

bool kem_key_read(key *k, const char *path, bool needs_secret)
{
    if (!key_read(k, path, needs_secret))
        return false;
    if (k->scheme->ciphertext_size == 0)
        complain(STATUS_FAILED, "%s is a key of %s, which is no KEM; make one of xwing or mlkem768",
                 input_name(path), k->scheme->name);
    return k->scheme->ciphertext_size != 0;
}

static bool parse_ciphertext(blob *ciphertext, const key_scheme *scheme, record *r)
{
    if (strcmp(r->kind, CIPHERTEXT) != 0)
        return source_fail(&r->error, 0, "expected a ciphertext, but this is a limb64-%s", r->kind);
    if (r->scheme != scheme)
        return source_fail(&r->error, 0, "the ciphertext is for %s, but the key is of %s",
                           r->scheme->name, scheme->name);
    return record_take(r, CIPHERTEXT, scheme->ciphertext_size, ciphertext) && record_end(r);
}

static bool refuse_length(const key_scheme *scheme, size_t length, source_error *error)
{
    char likely[64] = "";
    for (size_t i = 0; key_scheme_get(i) != NULL; i++)
        if (length != 0 && key_scheme_get(i)->ciphertext_size == length)
            text_format(likely, sizeof likely, "; is it for %s?", key_scheme_get(i)->name);
    return source_fail(error, 0,
                       "this is not in limb64's text form, and has %zu bytes where a bare "
                       "ciphertext of %s has %zu%s",
                       length, scheme->name, scheme->ciphertext_size, likely);
}

/* A text that is cut short can have the length of the bare bytes, so its first word decides. */
bool ciphertext_decode(blob *ciphertext, const key_scheme *scheme, const unsigned char *bytes,
                       size_t length, source_error *error)
{
    record r;
    bool ok = record_begin(&r, bytes, length) && parse_ciphertext(ciphertext, scheme, &r);

    *error = r.error;
    if (r.kind == NULL) {
        ok = length == scheme->ciphertext_size || refuse_length(scheme, length, error);
        if (ok)
            blob_set(ciphertext, bytes, length);
    }
    record_free(&r);
    return ok;
}

static void print(FILE *out, const char *kind, const char *name, const key_scheme *scheme,
                  const blob *bytes, bool raw)
{
    if (raw) {
        (void)fwrite(bytes->data, 1, bytes->len, out); /* the stream remembers an error */
    } else {
        record_print_start(out, kind, scheme);
        record_print(out, name, bytes);
    }
}

void ciphertext_print(FILE *out, const key_scheme *scheme, const blob *ciphertext, bool raw)
{
    print(out, CIPHERTEXT, CIPHERTEXT, scheme, ciphertext, raw);
}

void shared_secret_print(FILE *out, const key_scheme *scheme, const blob *shared, bool raw)
{
    print(out, "shared-secret", "secret", scheme, shared, raw);
}
