/* What the families share, since their contexts have the same calls for keys. A family defines
 * FAMILY(name) as the library's name for a call, and FAMILY_EXPANDS if its secret keys have an
 * expanded form, and then includes this. */
#include <limb64/limb64.h>

#include "tools/cli/keys/key_schemes.h"
#include "tools/cli/keys/system_random.h"

typedef FAMILY(context) context;

/* Each of these three leaves a context for `end`, even if it fails. */
static int begin(context *ctx, const key_scheme *scheme)
{
    FAMILY(init)(ctx);
    return FAMILY(setup)(ctx, scheme->id);
}

static int with_secret(context *ctx, const key_scheme *scheme, const blob *secret)
{
    int error = begin(ctx, scheme);
    return error ? error : FAMILY(read_secret_key)(ctx, secret->data, secret->len, NULL, NULL);
}

static int with_public(context *ctx, const key_scheme *scheme, const blob *public_key)
{
    int error = begin(ctx, scheme);
    return error ? error : FAMILY(read_public_key)(ctx, public_key->data, public_key->len);
}

static int end(context *ctx, int error)
{
    FAMILY(free)(ctx);
    return error;
}

static int generate(const key_scheme *scheme, blob *secret)
{
    context ctx;
    int error = begin(&ctx, scheme);
    blob_make(secret, scheme->secret_size);
    if (!error)
        error = FAMILY(gen_key)(&ctx, system_random, NULL);
    if (!error)
        error = FAMILY(write_secret_key)(&ctx, secret->data, secret->len, &secret->len);
    return end(&ctx, error);
}

static int derive(const key_scheme *scheme, blob *public_key, const blob *secret)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(public_key, scheme->public_size);
    if (!error)
        error = FAMILY(write_public_key)(&ctx, public_key->data, public_key->len, &public_key->len);
    return end(&ctx, error);
}

static int validate(const key_scheme *scheme, const blob *public_key)
{
    context ctx;
    return end(&ctx, with_public(&ctx, scheme, public_key));
}

static int normalise(const key_scheme *scheme, blob *public_key)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    blob_make(public_key, scheme->public_size);
    if (!error)
        error = FAMILY(write_public_key)(&ctx, public_key->data, public_key->len, &public_key->len);
    return end(&ctx, error);
}

#ifdef FAMILY_EXPANDS
static int expand(const key_scheme *scheme, blob *expanded, const blob *seed)
{
    context ctx;
    int error = with_secret(&ctx, scheme, seed);
    blob_make(expanded, scheme->expanded_size);
    if (!error)
        error = FAMILY(write_expanded_key)(&ctx, expanded->data, expanded->len, &expanded->len);
    return end(&ctx, error);
}
#endif

/* The start of a family's table. */
#define FAMILY_KEYS                                                                                \
    .generate = generate, .derive = derive, .validate = validate, .normalise = normalise
