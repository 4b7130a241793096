/* Linked into a copy of the command. LIMB64_SYSTEM lists what its system lacks: "unnamed" files,
 * "links", "space" that a write seemed to have, or a "random" source. */
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int real_access(const char *path, int mode) __asm__("__real_access");
int faulty_access(const char *path, int mode) __asm__("__wrap_access");
int real_link(const char *from, const char *to) __asm__("__real_link");
int faulty_link(const char *from, const char *to) __asm__("__wrap_link");
int real_fsync(int fd) __asm__("__real_fsync");
int faulty_fsync(int fd) __asm__("__wrap_fsync");
int real_random(void *unused, unsigned char *out, size_t len) __asm__("__real_system_random");
int faulty_random(void *unused, unsigned char *out, size_t len) __asm__("__wrap_system_random");

static bool lacks(const char *what, int error)
{
    const char *list = getenv("LIMB64_SYSTEM");
    if (list == NULL || strstr(list, what) == NULL)
        return false;
    errno = error;
    return true;
}

int faulty_access(const char *path, int mode)
{
    return strncmp(path, "/proc/", 6) == 0 && lacks("unnamed", ENOENT) ? -1
                                                                       : real_access(path, mode);
}

int faulty_link(const char *from, const char *to)
{
    return lacks("links", EPERM) ? -1 : real_link(from, to);
}

int faulty_fsync(int fd)
{
    return lacks("space", ENOSPC) ? -1 : real_fsync(fd);
}

int faulty_random(void *unused, unsigned char *out, size_t len)
{
    return lacks("random", EIO) ? -1 : real_random(unused, out, len);
}
