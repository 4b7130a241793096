#include "tools/cli/key_files/key_file.h"

#include <stdlib.h>
#include <string.h>

#include <limb64/limb64.h>

#define SECRET_KIND "secret-key"
#define PUBLIC_KIND "public-key"
#define AGGREGATE_KIND "aggregate-key"

void key_free(key *k)
{
    blob_free(&k->secret);
    blob_free(&k->public_key);
    for (size_t i = 0; i < k->member_count; i++) {
        blob_free(&k->members[i].public_key);
        blob_free(&k->members[i].proof);
    }
    free(k->members);
    *k = (key){.scheme = NULL};
}

static key_member *new_member(key *k)
{
    k->members = grow(k->members, k->member_count, sizeof *k->members);
    return &k->members[k->member_count++];
}

static key_member *itself_as_member(key *k)
{
    key_member *member = new_member(k);
    blob_set(&member->public_key, k->public_key.data, k->public_key.len);
    return member;
}

int key_complete(key *k)
{
    const key_family *family = k->scheme->family;
    int error = family->derive(k->scheme, &k->public_key, &k->secret);
    if (error || family->prove == NULL)
        return error;
    return family->prove(k->scheme, &itself_as_member(k)->proof, &k->secret);
}

const char *key_aggregate(key *sum, const key *k)
{
    sum->scheme = k->scheme;
    for (const key_member *from = k->members; from < k->members + k->member_count; from++) {
        /* Members are kept in order, so the file does not depend on the order of its parts. */
        size_t at = 0;
        while (at < sum->member_count &&
               blob_compare(&sum->members[at].public_key, &from->public_key) < 0)
            at++;
        if (at < sum->member_count &&
            blob_compare(&sum->members[at].public_key, &from->public_key) == 0)
            return "a key is there twice";
        if (k->scheme->family->add(&sum->public_key, &from->public_key) != 0)
            return "a key is not valid";

        key_member copy = *new_member(sum);
        blob_set(&copy.public_key, from->public_key.data, from->public_key.len);
        blob_set(&copy.proof, from->proof.data, from->proof.len);
        memmove(&sum->members[at + 1], &sum->members[at],
                (sum->member_count - 1 - at) * sizeof copy);
        sum->members[at] = copy;
    }
    return NULL;
}

bool key_is_valid(const key *k)
{
    return k->scheme->family->validate(k->scheme, &k->public_key) == 0;
}

static int fail(record *r, size_t line, const char *what, int error)
{
    source_fail(&r->error, line, "%s: %s", what, limb64_strerror(error));
    return STATUS_FAILED;
}

/* Any 32 bytes are a qDSA key, so only the public key beside it shows that it is damaged. */
static int parse_secret(key *k, record *r)
{
    size_t line = r->line;
    const size_t size = k->scheme->expanded_size != 0 ? 0 : k->scheme->secret_size;
    if (!record_take(r, "secret", size, &k->secret))
        return STATUS_FAILED;
    int error = key_complete(k);
    if (error)
        return fail(r, line, "cannot use the secret key", error);
    if (!record_has(r, "public"))
        return STATUS_OK;

    blob stated = {NULL, 0};
    bool ok = record_take(r, "public", k->scheme->public_size, &stated) &&
              (blob_compare(&stated, &k->public_key) == 0 ||
               source_fail(&r->error, 0, "the file is damaged: its two keys are not a pair"));
    blob_free(&stated);
    return ok ? STATUS_OK : STATUS_FAILED;
}

static int take_public_key(blob *public_key, record *r, const char *name)
{
    size_t line = r->line;
    if (!record_take(r, name, r->scheme->public_size, public_key))
        return STATUS_FAILED;
    int error = r->scheme->family->validate(r->scheme, public_key);
    return error ? fail(r, line, "cannot use the public key", error) : STATUS_OK;
}

static int take_proof(key_member *member, record *r)
{
    size_t line = r->line;
    if (!record_take(r, "proof", r->scheme->signature_size, &member->proof))
        return STATUS_FAILED;
    if (r->scheme->family->check_proof(r->scheme, &member->public_key, &member->proof) == 0)
        return STATUS_OK;
    source_fail(&r->error, line, "the proof of possession is not that of this key");
    return STATUS_REFUSED;
}

static int parse_public(key *k, record *r)
{
    int status = take_public_key(&k->public_key, r, "public");
    if (status != STATUS_OK || k->scheme->family->check_proof == NULL)
        return status;
    return take_proof(itself_as_member(k), r);
}

/* A sum has no proof of its own, so the file keeps every member's. */
static int parse_aggregate(key *k, record *r)
{
    key listed = {.scheme = k->scheme};
    int status = take_public_key(&listed.public_key, r, "public");
    while (status == STATUS_OK && (listed.member_count < 2 || record_has(r, "member"))) {
        key_member *member = new_member(&listed);
        status = take_public_key(&member->public_key, r, "member");
        if (status == STATUS_OK)
            status = take_proof(member, r);
    }
    const char *fault = status == STATUS_OK ? key_aggregate(k, &listed) : NULL;
    if (status == STATUS_OK && fault == NULL &&
        blob_compare(&k->public_key, &listed.public_key) != 0)
        fault = "the public key is not the sum of the members";
    key_free(&listed);
    if (fault == NULL)
        return status;
    source_fail(&r->error, 0, "%s", fault);
    return STATUS_FAILED;
}

int key_parse(key *k, record *r)
{
    int status = STATUS_FAILED;
    k->scheme = r->scheme;
    if (strcmp(r->kind, SECRET_KIND) == 0)
        status = parse_secret(k, r);
    else if (strcmp(r->kind, PUBLIC_KIND) == 0)
        status = parse_public(k, r);
    else if (strcmp(r->kind, AGGREGATE_KIND) == 0 && k->scheme->family->add != NULL)
        status = parse_aggregate(k, r);
    else
        source_fail(&r->error, 0, "expected a key, but this is a limb64-%s of %s", r->kind,
                    k->scheme->name);
    return status != STATUS_OK || record_end(r) ? status : STATUS_FAILED;
}

void key_print_secret(FILE *out, const key *k)
{
    record_print_start(out, SECRET_KIND, k->scheme);
    record_print(out, "secret", &k->secret);
    record_print(out, "public", &k->public_key);
}

void key_print_public(FILE *out, const key *k)
{
    bool is_aggregate = k->member_count > 1;
    record_print_start(out, is_aggregate ? AGGREGATE_KIND : PUBLIC_KIND, k->scheme);
    record_print(out, "public", &k->public_key);
    for (size_t i = 0; i < k->member_count; i++) {
        if (is_aggregate)
            record_print(out, "member", &k->members[i].public_key);
        record_print(out, "proof", &k->members[i].proof);
    }
}
