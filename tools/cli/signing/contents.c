#include "tools/cli/signing/contents.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <limb64/limb64.h>

#include "tools/cli/io/text.h"

int contents_digest(unsigned char *digest, size_t size, uint64_t *length, const input *in,
                    uint64_t limit, const output *copy)
{
    const bool is_long = size == LIMB64_SHA512_SIZE;
    unsigned char chunk[INPUT_CHUNK_SIZE];
    limb64_sha256_context sha256;
    limb64_sha512_context sha512;
    limb64_sha256_init(&sha256);
    limb64_sha512_init(&sha512);
    int error = is_long ? limb64_sha512_starts(&sha512) : limb64_sha256_starts(&sha256);

    *length = 0;
    for (size_t got = sizeof chunk; !error && got == sizeof chunk; *length += got) {
        const uint64_t left = limit - *length;
        if (!input_read(in, chunk, left < sizeof chunk ? (size_t)left : sizeof chunk, &got))
            return STATUS_FAILED;
        if (copy != NULL && fwrite(chunk, 1, got, copy->stream) != got && !output_check(copy))
            return STATUS_FAILED;
        error = is_long ? limb64_sha512_update(&sha512, chunk, got)
                        : limb64_sha256_update(&sha256, chunk, got);
    }
    if (!error)
        error =
            is_long ? limb64_sha512_finish(&sha512, digest) : limb64_sha256_finish(&sha256, digest);
    if (error)
        complain(STATUS_FAILED, "cannot hash %s: %s", in->name, limb64_strerror(error));
    return error ? STATUS_FAILED : STATUS_OK;
}

/* The signal comes from a hash's own reading, so no other call is in progress. */
static void on_lost_page(int signal_number)
{
    (void)signal_number;
    complain(STATUS_FAILED, "the input was cut short, or failed, while it was being read");
    staged_end_all(false);
    _exit(STATUS_FAILED);
}

static int map(blob *bytes, int fd, size_t length, const input *in)
{
    const struct sigaction action = {.sa_handler = on_lost_page};
    void *memory = mmap(NULL, length, PROT_READ, MAP_PRIVATE, fd, 0);

    if (memory == MAP_FAILED)
        return complain(STATUS_FAILED, "cannot map %s into memory: %s", in->name, strerror(errno));
    sigaction(SIGBUS, &action, NULL);
    *bytes = (blob){memory, length};
    return STATUS_OK;
}

/* `chunk` is full, with the start of the input. */
static int map_copy(blob *bytes, unsigned char chunk[INPUT_CHUNK_SIZE], const input *in)
{
    static staged_file scratch; /* it must last until staged_end_all */
    const char *folder = getenv("TMPDIR");
    folder = folder != NULL && folder[0] != '\0' ? folder : "/tmp";
    FILE *copy = fdopen(staged_scratch(&scratch, folder), "w+");
    size_t length = 0, got = INPUT_CHUNK_SIZE;
    int status = STATUS_OK;

    while (status == STATUS_OK && got != 0) {
        length += got;
        if (copy == NULL || fwrite(chunk, 1, got, copy) != got || fflush(copy) != 0)
            status = complain(STATUS_FAILED, "cannot write a temporary file in %s: %s; set TMPDIR",
                              folder, strerror(errno));
        else if (!input_read(in, chunk, INPUT_CHUNK_SIZE, &got))
            status = STATUS_FAILED;
    }
    if (status == STATUS_OK)
        status = map(bytes, fileno(copy), length, in);
    if (copy != NULL)
        fclose(copy);
    return status;
}

int contents_map(blob *bytes, const input *in)
{
    unsigned char chunk[INPUT_CHUNK_SIZE];
    struct stat file;
    size_t got = 0;

    if (!input_read(in, chunk, sizeof chunk, &got))
        return STATUS_FAILED;
    if (got < sizeof chunk) {
        blob_set(bytes, chunk, got);
        return STATUS_OK;
    }
    const bool is_whole_file = fstat(in->fd, &file) == 0 && S_ISREG(file.st_mode) &&
                               file.st_size >= INPUT_CHUNK_SIZE &&
                               lseek(in->fd, 0, SEEK_CUR) == INPUT_CHUNK_SIZE;
    return is_whole_file ? map(bytes, in->fd, (size_t)file.st_size, in)
                         : map_copy(bytes, chunk, in);
}

void contents_unmap(blob *bytes)
{
    if (bytes->len < INPUT_CHUNK_SIZE)
        blob_free(bytes);
    else
        munmap(bytes->data, bytes->len);
    *bytes = (blob){NULL, 0};
}

int contents_write(const output *out, const blob *bytes)
{
    const bool is_whole = fwrite(bytes->data, 1, bytes->len, out->stream) == bytes->len;
    return is_whole || output_check(out) ? STATUS_OK : STATUS_FAILED;
}
