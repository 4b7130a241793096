#include "tools/cli/key_files/der.h"

#include <stdlib.h>

#include <mbedtls/asn1write.h>

#include "tools/cli/io/text.h"

enum { ROOM_FOR_HEADERS = 128 };

bool der_take(span *from, int tag, span *contents)
{
    /* Mbed TLS only reads through the pointer, though it does not say so. */
    union {
        const unsigned char *in;
        unsigned char *out;
    } p = {from->at};
    size_t len;

    if (from->len == 0 || mbedtls_asn1_get_tag(&p.out, from->at + from->len, &len, tag) != 0)
        return false;
    *from = (span){p.out + len, from->len - (size_t)(p.out - from->at) - len};
    *contents = (span){p.out, len};
    return true;
}

bool der_take_bytes_of_bits(span *from, int tag, span *contents)
{
    span rest = *from, bits;
    if (!der_take(&rest, tag, &bits) || bits.len < 2 || bits.at[0] != 0)
        return false;
    *from = rest;
    *contents = (span){bits.at + 1, bits.len - 1};
    return true;
}

bool der_has(span from, int tag)
{
    span contents;
    return der_take(&from, tag, &contents);
}

der_writer der_begin(size_t size)
{
    der_writer w = {{NULL, 0}, NULL};
    w.at = blob_make(&w.room, size + ROOM_FOR_HEADERS) + size + ROOM_FOR_HEADERS;
    return w;
}

static void check(int written)
{
    if (written < 0)
        exit(complain(STATUS_FAILED, "cannot write DER: Mbed TLS's error -0x%04x",
                      (unsigned)-written));
}

void der_enclose(der_writer *w, int tag, const unsigned char *end)
{
    check(mbedtls_asn1_write_len(&w->at, w->room.data, (size_t)(end - w->at)));
    check(mbedtls_asn1_write_tag(&w->at, w->room.data, (unsigned char)tag));
}

void der_put(der_writer *w, int tag, span contents)
{
    const unsigned char *end = w->at;
    check(mbedtls_asn1_write_raw_buffer(&w->at, w->room.data, contents.at, contents.len));
    der_enclose(w, tag, end);
}

void der_put_bits(der_writer *w, span contents)
{
    check(mbedtls_asn1_write_bitstring(&w->at, w->room.data, contents.at, 8 * contents.len));
}

void der_put_version(der_writer *w, int version)
{
    check(mbedtls_asn1_write_int(&w->at, w->room.data, version));
}

void der_put_unsigned(der_writer *w, span big_endian)
{
    mbedtls_mpi number;
    mbedtls_mpi_init(&number);
    check(mbedtls_mpi_read_binary(&number, big_endian.at, big_endian.len));
    check(mbedtls_asn1_write_mpi(&w->at, w->room.data, &number));
    mbedtls_mpi_free(&number);
}

void der_end(der_writer *w, blob *der)
{
    blob_set(der, w->at, (size_t)(w->room.data + w->room.len - w->at));
    blob_free(&w->room);
}
