/* Strings of little-endian fields of up to 24 bits, as in FIPS 204's SimpleBitPack. The time
 * depends on the widths alone. */
#ifndef LIMB64_MLDSA_MLDSA_BITS_H
#define LIMB64_MLDSA_MLDSA_BITS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const unsigned char *next;
    uint32_t pending;
    size_t count;
} bit_reader;

typedef struct {
    unsigned char *next;
    uint32_t pending;
    size_t count;
} bit_writer;

static inline bit_reader reader_at(const unsigned char *bytes)
{
    return (bit_reader){bytes, 0, 0};
}

static inline bit_writer writer_at(unsigned char *bytes)
{
    return (bit_writer){bytes, 0, 0};
}

static inline int32_t read_bits(bit_reader *reader, size_t bits)
{
    for (; reader->count < bits; reader->count += 8)
        reader->pending |= (uint32_t)*reader->next++ << reader->count;
    const uint32_t value = reader->pending & ((1u << bits) - 1);
    reader->pending >>= bits;
    reader->count -= bits;
    return (int32_t)value;
}

/* Needs 0 <= value < 2^bits. A byte is written once it is full. */
static inline void write_bits(bit_writer *writer, int32_t value, size_t bits)
{
    writer->pending |= (uint32_t)value << writer->count;
    for (writer->count += bits; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (unsigned char)writer->pending;
        writer->pending >>= 8;
    }
}

#endif
