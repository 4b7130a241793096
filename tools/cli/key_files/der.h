/* Mbed TLS's calls for ASN.1, on spans. Its own readers of keys and certificates know neither
 * Ed25519 nor the lattice schemes. Tags and lengths steer branches here, and contents do not. */
#ifndef LIMB64_CLI_DER_H
#define LIMB64_CLI_DER_H

#include <mbedtls/asn1.h>
#include <mbedtls/oid.h>

#include "tools/cli/key_files/blob.h"

#define DER_SEQUENCE (MBEDTLS_ASN1_CONSTRUCTED | MBEDTLS_ASN1_SEQUENCE)

/* The tag [n], of plain contents and of further elements. */
#define DER_IMPLICIT(n) (MBEDTLS_ASN1_CONTEXT_SPECIFIC | (n))
#define DER_NESTED(n) (MBEDTLS_ASN1_CONSTRUCTED | DER_IMPLICIT(n))

/* id-ecPublicKey of RFC 5480, whose parameter names the curve. */
#define DER_EC_KEY MBEDTLS_OID_EC_ALG_UNRESTRICTED

/* Takes the next element if it has this tag, and else leaves `from` as it is. */
bool der_take(span *from, int tag, span *contents);

/* The same for a BIT STRING of whole bytes, which `tag` may have renamed. */
bool der_take_bytes_of_bits(span *from, int tag, span *contents);

/* Is the next element whole, and of this tag? */
bool der_has(span from, int tag);

/* DER is written from its end, so that each length is known before its header. */
typedef struct {
    blob room;
    unsigned char *at;
} der_writer;

/* `size` bounds the contents of all elements together; there is room for their headers. */
der_writer der_begin(size_t size);

/* Each puts something in front of what has been written. `end` is an earlier w->at, and the header
 * encloses all that was written since. */
void der_put(der_writer *w, int tag, span contents);
void der_put_bits(der_writer *w, span contents);
void der_put_version(der_writer *w, int version);
void der_put_unsigned(der_writer *w, span big_endian); /* not for secrets */
void der_enclose(der_writer *w, int tag, const unsigned char *end);

/* Moves the result to `der`, and frees the writer. */
void der_end(der_writer *w, blob *der);

#endif
