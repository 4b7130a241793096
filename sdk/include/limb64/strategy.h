/* Which multiplication strategy each field uses. In order of precedence: one fixed at build time,
 * one that is forced, a profile's, and the built-in choice for the core. Results never depend on
 * it, and it may change at any time, from any thread: a call that has begun keeps its own. */
#ifndef LIMB64_STRATEGY_H
#define LIMB64_STRATEGY_H

#include <limb64/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The name of the i-th strategy that is built and that this CPU can run, or NULL past the last. */
LIMB64_API const char *limb64_strategy_name(size_t i);

/* Uses the named strategy for each field that has it. NULL makes the choice automatic again.
 * Returns 0, LIMB64_ERR_UNKNOWN_STRATEGY or LIMB64_ERR_STRATEGY_UNAVAILABLE. */
LIMB64_API int limb64_strategy_force(const char *name);

/* Adopts the choices that `limb64 compare --save` wrote for this kind of core, in place of any
 * earlier profile's. A failed call changes nothing.
 * Returns 0, LIMB64_ERR_BAD_INPUT_DATA, LIMB64_ERR_PROFILE_INVALID, LIMB64_ERR_PROFILE_VERSION,
 * LIMB64_ERR_PROFILE_OTHER_CORE, LIMB64_ERR_UNKNOWN_STRATEGY or LIMB64_ERR_STRATEGY_UNAVAILABLE. */
LIMB64_API LIMB64_MUST_CHECK int limb64_profile_read(const unsigned char *buf, size_t len);

#ifdef __cplusplus
}
#endif

#endif
