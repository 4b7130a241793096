#include "tools/cli/results/results_read.h"

#include <stdlib.h>
#include <string.h>

#include "core/strategy/profile.h"
#include "tools/cli/results/results_check.h"

static bool read_text(results *all, const char *text, source_error *error)
{
    const char *start = text + strspn(text, " \t\n");
    if (*start == '\0')
        return source_fail(error, 0, "the file is empty");
    if (text_starts_with(start, LIMB64_PROFILE_MAGIC))
        return source_fail(error, 0,
                           "this is a profile; results come from 'limb64 compare --json'");
    if (!source_check_utf8(text, error))
        return false;
#if LIMB64_HAVE_JANSSON
    if (*start == '{' || *start == '[')
        return results_read_json(all, text, error);
#endif
    return results_read_csv(all, text, error);
}

bool results_read(results *all, const unsigned char *bytes, size_t length, source_error *error)
{
    size_t before = all->count;
    char *text = source_decode(bytes, length, error);
    bool ok = text != NULL && read_text(all, text, error);
    wipe_and_free(text, SOURCE_DECODED_SIZE(length));
    if (!ok)
        results_truncate(all, before);
    for (size_t i = before; i < all->count; i++)
        if (all->cores[i].from.emulator[0] != '\0')
            results_warn_of_emulator(&all->cores[i]);
    return ok;
}

bool results_recognise(const char *text)
{
#if !LIMB64_HAVE_JANSSON
    /* `compare` must still know its own JSON, which closes nothing else in the first column. */
    const char *end = strstr(text, "\n}");
    if (text_starts_with(text, "{\n  \"format\": \"" RESULTS_FORMAT "\",\n"))
        return end != NULL && strcmp(end, "\n}\n") == 0;
#endif
    results all = {NULL, 0};
    source_error ignored;
    const bool ok = results_read(&all, (const unsigned char *)text, strlen(text), &ignored);
    results_truncate(&all, 0);
    return ok;
}
