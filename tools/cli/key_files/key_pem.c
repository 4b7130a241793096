/* Finds the key among the PEM blocks of a file. */
#include <string.h>

#include "tools/cli/key_files/foreign_keys.h"
#include "tools/cli/key_files/key_der.h"
#include "tools/cli/key_files/pem.h"

enum { MAX_BLOCKS = 16 };

static const char *const labels[] = {[KEY_PUBLIC_INFO] = "PUBLIC KEY",
                                     [KEY_PKCS8] = "PRIVATE KEY",
                                     [KEY_SEC1_ALONE] = "EC PRIVATE KEY"};

void key_print_pem(FILE *out, const blob *der, key_structure structure)
{
    pem_print(out, labels[structure], der);
}

static bool is_secret(const pem_block *block)
{
    return text_ends_with(block->label, labels[KEY_PKCS8]);
}

static bool is_certificate(const pem_block *block)
{
    return strcmp(block->label, "CERTIFICATE") == 0;
}

static bool parse_block(key *k, const pem_block *block, source_error *error)
{
    blob der = {NULL, 0};
    bool ok = is_certificate(block);

    for (size_t i = 0; i < COUNT_OF(labels); i++)
        ok |= strcmp(block->label, labels[i]) == 0;
    if (!ok)
        return foreign_label(block->label, error);
    if (block->is_encrypted)
        return foreign_form(FOREIGN_ENCRYPTED_PEM, error);
    ok = pem_decode(&der, block, error) && key_parse_der(k, blob_span(&der), error);
    if (ok && (k->secret.len != 0) != is_secret(block))
        ok = source_fail(error, 0, "the PEM block does not hold the kind of key that it names");
    blob_free(&der);
    return ok;
}

static bool is_public_part(const pem_block *block, const key *k)
{
    key other = {.scheme = NULL};
    source_error ignored;
    const bool same = !is_secret(block) && parse_block(&other, block, &ignored) &&
                      other.scheme == k->scheme &&
                      blob_compare(&other.public_key, &k->public_key) == 0;
    key_free(&other);
    return same;
}

/* A secret key may come with its certificate and the chain above that. Any other set of blocks
 * leaves in doubt which key is meant. */
static bool parse_several(key *k, const pem_block *blocks, size_t count, source_error *error)
{
    size_t secrets = 0, certificates = 0, secret = 0;
    for (size_t i = 0; i < count; i++) {
        secret = is_secret(&blocks[i]) ? i : secret;
        secrets += is_secret(&blocks[i]);
        certificates += is_certificate(&blocks[i]);
    }
    if (certificates == count)
        return foreign_form(FOREIGN_CHAIN, error);
    if (secrets == 1 && !parse_block(k, &blocks[secret], error))
        return false;
    for (size_t i = 0; i < count && secrets == 1; i++)
        if (is_public_part(&blocks[i], k))
            return true;
    return source_fail(error, 0, "the file has several keys; give a file with one");
}

bool key_parse_pem(key *k, const char *text, source_error *error)
{
    pem_block blocks[MAX_BLOCKS];
    size_t count = 0;

    while (pem_is_in(text)) {
        if (count == MAX_BLOCKS)
            return source_fail(error, 0, "the file has %d PEM blocks or more; give one key",
                               MAX_BLOCKS + 1);
        if (!pem_next(&blocks[count], &text, error))
            return false;
        /* `openssl ecparam -genkey` writes these in front of a key, which has them too. */
        count += strcmp(blocks[count].label, "EC PARAMETERS") != 0;
    }
    if (count == 0)
        return foreign_form(FOREIGN_PARAMETERS, error);
    return count == 1 ? parse_block(k, &blocks[0], error) : parse_several(k, blocks, count, error);
}
