/* Messages about profiles. Only tools call this, so firmware does not link it. */
#include "core/strategy/profile.h"

const char *limb64_profile_explain(limb64_profile_cause cause)
{
    switch (cause) {
    case LIMB64_PROFILE_OK:
        return "no error";
    case LIMB64_PROFILE_NO_BUFFER:
        return "no profile was given";
    case LIMB64_PROFILE_NOT_A_PROFILE:
        return "not a profile, which starts with '" LIMB64_PROFILE_MAGIC "' and a version";
    case LIMB64_PROFILE_NEWER_VERSION:
        return "the profile needs a newer limb64, for its format version";
    case LIMB64_PROFILE_BAD_CHARACTER:
        return "a no-break space, Ctrl-Z or other odd character, or too long a word (retype it in "
               "ASCII)";
    case LIMB64_PROFILE_BAD_FIELD_LIST:
        return "expected 'fields' and a list of field names";
    case LIMB64_PROFILE_BAD_LINE:
        return "malformed line (a choice is 'FIELD = STRATEGY', and a comment starts with '#')";
    case LIMB64_PROFILE_BAD_CORE:
        return "expected a core, such as [0x41:0xd08] or [x86-64]";
    case LIMB64_PROFILE_REPEATED_CORE:
        return "a second section for the same core";
    case LIMB64_PROFILE_UNLISTED_FIELD:
        return "not a field of the 'fields' line";
    case LIMB64_PROFILE_REPEATED_FIELD:
        return "a field is given twice";
    case LIMB64_PROFILE_MISSING_FIELD:
        return "the section lacks a strategy, or 'auto', for a field";
    case LIMB64_PROFILE_UNKNOWN_STRATEGY:
        return "unknown strategy";
    case LIMB64_PROFILE_TRUNCATED:
        return "the profile is truncated: it stops before its 'end' line";
    case LIMB64_PROFILE_TEXT_AFTER_END:
        return "text after the 'end' line";
    case LIMB64_PROFILE_OTHER_CORE:
        return "the profile has no section for this core";
    case LIMB64_PROFILE_STRATEGY_UNAVAILABLE:
        return "this build or this CPU lacks the strategy";
    }
    return "unknown error";
}
