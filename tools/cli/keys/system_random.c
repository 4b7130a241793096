#include "tools/cli/keys/system_random.h"

#include <sys/random.h>
#include <unistd.h>

/* Unlike /dev/urandom, getentropy waits until a freshly booted kernel has gathered entropy. */
int system_random(void *unused, unsigned char *out, size_t len)
{
    enum { MOST_AT_ONCE = 256 };
    (void)unused;
    for (size_t done = 0; done < len; done += MOST_AT_ONCE)
        if (getentropy(out + done, len - done < MOST_AT_ONCE ? len - done : MOST_AT_ONCE) != 0)
            return -1;
    return 0;
}
