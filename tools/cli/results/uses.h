/* What the schemes are for. A main operation is a workload that stands for a scheme, under a name
 * that people know. They are the [main] sections of the declare.ini files, and every build has them
 * all, so that it can report on the results of any other. The bare-metal comparison links this
 * too. */
#ifndef LIMB64_CLI_USES_H
#define LIMB64_CLI_USES_H

#include <stdbool.h>
#include <stddef.h>

/* In the order in which they are shown. USE_OTHER is for a field that this release does not know.
 */
typedef enum {
    USE_TLS,
    USE_POST_QUANTUM,
    USE_SIGNATURES,
    USE_PAIRINGS,
    USE_OTHER,
    USE_RESEARCH,
    USE_COUNT
} use_id;

/* "Post-quantum", and what that is for, as a phrase without a full stop. */
const char *use_title(use_id use);
const char *use_purpose(use_id use);

typedef struct {
    use_id use;
    unsigned runs;        /* of the workload, in one operation */
    const char *workload; /* "x25519/dh-secret" */
    const char *name;     /* "X25519" */
    const char *does;     /* "key exchange" */
    const char *about;    /* one sentence on what it is for */
} main_operation;

/* Each gives NULL if there is none. The last gives the field's first. */
const main_operation *main_operation_get(size_t i);
const main_operation *main_operation_of(const char *workload);
const main_operation *main_operation_in(const char *field);

/* Is the field there for a broken scheme? */
bool use_is_research(const char *field);

#endif
