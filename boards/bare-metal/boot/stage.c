/* A boot stage: it starts the signed image in the board's slot, or says why not and stops. */
#include "boards/bare-metal/board.h"
#include "core/libc.h"
#include "loader.h"

enum { REFUSED = 3 };

/* From the linker scripts. In order of address: this stage, free RAM, and the slot. */
extern const unsigned char stack_top[], slot_start[], ram_end[];

/* For an image in flash or on a card, put its driver here. */
static void read_slot(void *to, uint64_t offset, size_t len)
{
    limb64_memcpy(to, slot_start + offset, len);
}

/* limb64_strerror would bring in the text of every error. */
static const char *reason(int error)
{
    switch (error) {
    case LIMB64_ERR_IMAGE_INVALID:
        return "no image, or a bad header";
    case LIMB64_ERR_IMAGE_FORMAT:
        return "unknown format";
    case LIMB64_ERR_WRONG_SCHEME:
    case LIMB64_ERR_VERIFY_FAILED:
        return "not signed by our key";
    case LIMB64_ERR_IMAGE_WRONG_PRODUCT:
        return "not for this product";
    case LIMB64_ERR_IMAGE_WRONG_KIND:
        return "an update, with no load address";
    case LIMB64_ERR_IMAGE_TOO_OLD:
        return "too old";
    case LIMB64_ERR_IMAGE_OUTSIDE_REGION:
        return "loads outside free RAM";
    case LIMB64_ERR_IMAGE_LENGTH:
        return "longer than the slot";
    case LIMB64_ERR_IMAGE_ALTERED:
        return "payload altered or truncated";
    default:
        return "our key is unusable";
    }
}

static int refuse(const char *why)
{
    board_write("boot: refused: ");
    board_write(why);
    board_write("\n");
    return REFUSED;
}

/* The board can raise the minimum that the stage was built with, but not lower it. */
static void raise_minimum(limb64_image_policy *policy, const board_version *v)
{
    const bool is_later = v->major != policy->min_version ? v->major > policy->min_version
                          : v->minor != policy->min_minor ? v->minor > policy->min_minor
                                                          : v->patch > policy->min_patch;
    if (is_later) {
        policy->min_version = v->major;
        policy->min_minor = v->minor;
        policy->min_patch = v->patch;
    }
}

static void announce(const limb64_image_header *header)
{
    board_write("boot: starting version ");
    board_write_number(header->version);
    if (header->is_dotted) {
        board_write(".");
        board_write_number(header->minor);
        board_write(".");
        board_write_number(header->patch);
    }
    board_write("\n");
}

int main(void)
{
    const boot_storage slot = {read_slot, (uintptr_t)ram_end - (uintptr_t)slot_start};
    limb64_image_policy policy = boot_pinned;
    limb64_image_header header;
    board_version oldest = {0, 0, 0};

    if (!board_min_version(&oldest))
        return refuse("cannot read the minimum version");
    raise_minimum(&policy, &oldest);
    policy.region_start = (uintptr_t)stack_top;
    policy.region_size = (uintptr_t)slot_start - (uintptr_t)stack_top;
    board_caches_on();
    const int error = boot_load(&header, &slot, &policy);
    if (error)
        return refuse(reason(error));
    announce(&header);
    board_start(header.load_address, header.length);
}
