/* A signed image, whose signatures are in its header. Each call that returns int gives an exit
 * status, and has printed the cause unless that is STATUS_OK. */
#ifndef LIMB64_CLI_IMAGE_FILE_H
#define LIMB64_CLI_IMAGE_FILE_H

#include <limb64/limb64.h>

#include "tools/cli/signing/contents.h"
#include "tools/cli/signing/signers.h"

typedef struct {
    uint64_t major;
    uint32_t minor, patch;
    bool is_dotted;
} image_version;

/* What an image is to say. To verify one, the version is the minimum, and the last two are unused.
 */
typedef struct {
    image_version version;
    const char *product; /* NULL: to sign, none; to verify, any */
    bool is_update;
    uint64_t load_address;
} image_request;

/* These two take the value of an option. */
int image_version_parse(image_version *v, const char *option_name, const char *text);
int image_product_check(const char *product);

/* Writes the image of `in` to a seekable output, or if `to_be_signed` its header's signed part. */
int image_sign(const output *out, signers *s, const input *in, const image_request *r,
               bool to_be_signed);

/* Describes a good image in `details`. The payload goes to `copy`, unless that is NULL. */
int image_verify(char *details, size_t size, const signers *s, const input *in,
                 const image_request *r, const output *copy);

#if LIMB64_WITH_IMAGE
/* The tag under which qDSA and BLS sign this header. */
const char *image_tag(const limb64_image_header *header);

/* The scheme with this identifier, or NULL. */
const key_scheme *image_scheme(int id);

/* Reads a header whose schemes this build has. It may point into `encoded`, which needs blob_free
 * either way. */
int image_read_header(limb64_image_header *header, blob *encoded, const input *in);

/* Reads the payload, up to its signed length; `copy` is as above. A file or a pipe must end there,
 * but a device such as a partition has a size of its own. */
int image_read_payload(const limb64_image_header *header, const input *in, const output *copy);

/* A seekable output gets room for a header, then the payload, and last the header. */
void image_reserve_header(const output *out, const limb64_image_header *header);
int image_write_header(const output *out, const limb64_image_header *header);
#else
int image_unavailable(void);
#endif

#endif
