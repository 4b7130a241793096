/* The four libc functions that limb64 needs, for an image that links no C library. They make
 * no unaligned access, so they are safe with the MMU off. `volatile` keeps the compiler from
 * turning a loop back into a call of the function that it is in. */
#include <stddef.h>
#include <stdint.h>

typedef uint64_t __attribute__((may_alias)) word;

/* It copies upward, which memmove relies on. */
void *memcpy(void *to, const void *from, size_t len)
{
    volatile unsigned char *r = to;
    const volatile unsigned char *a = from;
    size_t i = 0;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0)
        for (; i < len - len % sizeof(word); i += sizeof(word))
            *(volatile word *)(r + i) = *(const volatile word *)(a + i);
    for (; i < len; i++)
        r[i] = a[i];
    return to;
}

void *memmove(void *to, const void *from, size_t len)
{
    volatile unsigned char *r = to;
    const unsigned char *a = from;
    if ((uintptr_t)to <= (uintptr_t)from)
        return memcpy(to, from, len);
    while (len-- > 0)
        r[len] = a[len];
    return to;
}

void *memset(void *to, int value, size_t len)
{
    volatile unsigned char *r = to;
    size_t i = 0;
    if ((uintptr_t)to % sizeof(word) == 0)
        for (; i < len - len % sizeof(word); i += sizeof(word))
            *(volatile word *)(r + i) = (unsigned char)value * (UINT64_MAX / 0xff);
    for (; i < len; i++)
        r[i] = (unsigned char)value;
    return to;
}

int memcmp(const void *left, const void *right, size_t len)
{
    const volatile unsigned char *a = left;
    const unsigned char *b = right;
    for (size_t i = 0; i < len; i++) {
        if (a[i] != b[i])
            return a[i] - b[i];
    }
    return 0;
}
