#include "tools/cli/results/uses.h"

#include <string.h>

static const struct {
    const char *title, *purpose;
} uses[USE_COUNT] = {
    [USE_TLS] = {"TLS", "the handshake that opens a secure connection"},
    [USE_POST_QUANTUM] = {"Post-quantum", "keys and signatures that resist a quantum computer"},
    [USE_SIGNATURES] = {"Signatures and boot", "signed files, updates and firmware images"},
    [USE_PAIRINGS] = {"Pairings", "zero-knowledge proofs and protocols of your own"},
    [USE_OTHER] = {"Other", "fields that have no main operation in this release"},
    [USE_RESEARCH] = {"Research",
                      "benchmarks from papers; they are broken, and must protect nothing"},
};

static const main_operation operations[] = {
#include "tools/cli/results/main_operations.inc"
};

enum { OPERATIONS = sizeof operations / sizeof *operations };

const char *use_title(use_id use)
{
    return uses[use].title;
}

const char *use_purpose(use_id use)
{
    return uses[use].purpose;
}

const main_operation *main_operation_get(size_t i)
{
    return i < OPERATIONS ? &operations[i] : NULL;
}

const main_operation *main_operation_of(const char *workload)
{
    for (size_t i = 0; i < OPERATIONS; i++)
        if (strcmp(operations[i].workload, workload) == 0)
            return &operations[i];
    return NULL;
}

const main_operation *main_operation_in(const char *field)
{
    for (size_t i = 0; i < OPERATIONS; i++)
        if (strncmp(operations[i].workload, field, strlen(field)) == 0 &&
            operations[i].workload[strlen(field)] == '/')
            return &operations[i];
    return NULL;
}

bool use_is_research(const char *field)
{
    const main_operation *first = main_operation_in(field);
    return first != NULL && first->use == USE_RESEARCH;
}
