/* All that the library takes from libc. A freestanding toolchain may lack <string.h>. */
#ifndef LIMB64_CORE_LIBC_H
#define LIMB64_CORE_LIBC_H

#define limb64_memcpy __builtin_memcpy
#define limb64_memmove __builtin_memmove
#define limb64_memset __builtin_memset
#define limb64_memcmp __builtin_memcmp

#endif
