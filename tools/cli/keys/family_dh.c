/* X25519's keys, as bytes. */
#include <limb64/limb64.h>

#include "tools/cli/keys/key_schemes.h"

#if LIMB64_WITH_DH

#define FAMILY(name) limb64_dh_##name
#include "tools/cli/keys/family_impl.h"

const key_family dh_keys = {FAMILY_KEYS, .form = KEY_FORM_BYTES};

#endif
