#include "tools/cli/files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/text.h"

enum { MAX_INPUT_MIB = 16 };

unsigned char *file_read(const char *path, size_t *length)
{
    const size_t limit = (size_t)MAX_INPUT_MIB << 20;
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (in == NULL) {
        complain(STATUS_FAILED, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    unsigned char *data = allocate(limit + 1, 1);
    *length = fread(data, 1, limit + 1, in);
    bool ok = !ferror(in) && *length <= limit;
    if (ferror(in))
        complain(STATUS_FAILED, "cannot read %s: %s", path, strerror(errno));
    else if (!ok)
        complain(STATUS_FAILED, "cannot read %s: it is larger than %d MiB", path, MAX_INPUT_MIB);
    if (in != stdin)
        fclose(in);
    if (ok)
        return data;
    free(data);
    return NULL;
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* The absolute path, without links, of a file whose folder exists. Sets errno on failure. */
static bool resolve(char resolved[PATH_MAX], const char *path)
{
    char folder[PATH_MAX];
    const char *name = base_name(path);
    if (realpath(path, resolved) != NULL)
        return true;
    if (errno != ENOENT)
        return false;
    text_format(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    if (realpath(folder, resolved) == NULL)
        return false;
    errno = ENAMETOOLONG;
    if (strlen(resolved) + 1 + strlen(name) >= PATH_MAX)
        return false;
    text_append(resolved, PATH_MAX, "/%s", name);
    return true;
}

bool file_same(const char *a, const char *b)
{
    char first[PATH_MAX], second[PATH_MAX];
    return resolve(first, a) && resolve(second, b) && strcmp(first, second) == 0;
}

typedef struct {
    enum { REPLACE, DEVICE, STANDARD_OUTPUT } method;
    mode_t mode;
    char target[PATH_MAX], temporary[PATH_MAX + 16];
} destination;

/* Sets errno on failure. */
static bool locate(destination *d, const char *path)
{
    struct stat old, standard;
    mode_t mask = umask(0);
    umask(mask);
    d->method = REPLACE;
    d->mode = (mode_t)(0666 & ~mask);
    if (stat(path, &old) == 0) {
        errno = EISDIR;
        if (S_ISDIR(old.st_mode) || access(path, W_OK) != 0)
            return false;
        d->mode = old.st_mode & 0777;
        if (fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == old.st_dev &&
            standard.st_ino == old.st_ino)
            d->method = STANDARD_OUTPUT;
        else if (!S_ISREG(old.st_mode))
            d->method = DEVICE;
    }
    return d->method != REPLACE || resolve(d->target, path);
}

static int create_temporary(destination *d)
{
    text_format(d->temporary, sizeof d->temporary, "%.*s.limb64-XXXXXX",
                (int)(base_name(d->target) - d->target), d->target);
    return mkstemp(d->temporary);
}

static bool cannot_write(const char *path)
{
    complain(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
    return false;
}

bool file_check_writable(const char *path)
{
    destination d;
    if (!locate(&d, path))
        return cannot_write(path);
    if (d.method != REPLACE)
        return true;
    int fd = create_temporary(&d);
    if (fd < 0)
        return cannot_write(path);
    /* One byte shows a disk that is already full. */
    bool ok = write(fd, "", 1) == 1 || cannot_write(path);
    close(fd);
    unlink(d.temporary);
    return ok;
}

/* Closes `out`. Sets errno on failure. */
static bool print_and_close(FILE *out, bool sync, file_printer *print, const void *data)
{
    if (out == NULL)
        return false;
    print(out, data);
    bool ok = fflush(out) == 0 && !ferror(out) && (!sync || fsync(fileno(out)) == 0);
    int cause = errno;
    if (fclose(out) != 0)
        return false;
    errno = cause;
    return ok;
}

bool file_write(const char *path, file_printer *print, const void *data)
{
    destination d;
    if (!locate(&d, path))
        return cannot_write(path);
    if (d.method == STANDARD_OUTPUT) {
        print(stdout, data); /* checked on exit */
        return true;
    }
    if (d.method == DEVICE)
        return print_and_close(fopen(path, "w"), false, print, data) || cannot_write(path);

    int fd = create_temporary(&d);
    if (fd < 0)
        return cannot_write(path);
    (void)fchmod(fd, d.mode); /* FAT, as on a Pi's boot partition, has no modes */
    if (print_and_close(fdopen(fd, "w"), true, print, data) && rename(d.temporary, d.target) == 0)
        return true;
    cannot_write(path);
    unlink(d.temporary);
    return false;
}
