/* The keys that sign something: one, or a classical key and an ML-DSA key that must both sign. Each
 * call that returns int gives an exit status, and has printed the cause unless that is STATUS_OK.
 */
#ifndef LIMB64_CLI_SIGNERS_H
#define LIMB64_CLI_SIGNERS_H

#include "tools/cli/key_files/key_formats.h"

enum { SIGNERS_MAX = 2 };

/* All zeros is an empty one. Of two keys, ML-DSA's is the second. */
typedef struct {
    key keys[SIGNERS_MAX];
    const char *names[SIGNERS_MAX];
    blob signatures[SIGNERS_MAX]; /* in the library's form; empty until they are made or read */
    size_t count;
} signers;

/* What the signers sign. A standard scheme signs these bytes as any other tool would. qDSA and BLS
 * sign their SHA-256, under the tag. */
typedef struct {
    blob bytes;
    const char *tag;
} statement;

bool scheme_is_mldsa(const key_scheme *scheme);

/* Can other tools sign with it? */
bool scheme_is_standard(const key_scheme *scheme);

/* "ed25519", or "ed25519 and mldsa65". `second` may be NULL. */
phrase schemes_name(const key_scheme *first, const key_scheme *second);
phrase signers_name(const signers *s);

/* The identifier of the second key's scheme, or 0. */
int signers_second_id(const signers *s);

/* Reads the keys, which may come in either order. `second` may be NULL. `s` needs signers_free
 * either way. */
int signers_read(signers *s, const char *first, const char *second);
void signers_free(signers *s);

/* Fails unless an outside signer could sign for one of the keys. */
int signers_allow_outside(const signers *s);

/* Reads an outside signer's signature, for the key whose scheme it fits. */
int signers_attach(signers *s, const char *path);

/* Fails unless each key has a signature or a secret. */
int signers_can_sign(const signers *s);

/* Makes the signatures that are missing, and then verifies all. */
int signers_sign(signers *s, const statement *what);

/* Verifies all. Messages call their source `name`. */
int signers_verify(const signers *s, const statement *what, const char *name);

/* Says that a signature of the right scheme is not good. */
int signers_refuse(const key *k, const char *name);

#endif
