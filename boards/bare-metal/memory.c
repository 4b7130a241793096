/* The four libc functions that limb64 needs, for an image that links no C library. They work by
 * the byte, so they are safe with the MMU off. `volatile` keeps the compiler from turning a loop
 * back into a call of the function that it is in. */
#include <stddef.h>
#include <stdint.h>

void *memmove(void *to, const void *from, size_t len)
{
    volatile unsigned char *r = to;
    const unsigned char *a = from;
    if ((uintptr_t)to <= (uintptr_t)from) {
        for (size_t i = 0; i < len; i++)
            r[i] = a[i];
    } else {
        while (len-- > 0)
            r[len] = a[len];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t len)
{
    return memmove(to, from, len);
}

void *memset(void *to, int value, size_t len)
{
    volatile unsigned char *r = to;
    for (size_t i = 0; i < len; i++)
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
