/* Reads a profile. The list of fields and the closing `end` repeat what the sections imply: that is
 * how a misspelt field, a lost line or a lost tail is told from a field that a later release adds.
 */
#include "core/strategy/profile.h"

#include <limb64/cpu.h>
#include <limb64/error.h>
#include <limb64/strategy.h>

#include "core/cpu/cpu.h"
#include "core/libc.h"
#include "core/strategy/profile_lexer.h"
#include "core/text.h"

enum { MAX_FIELDS = 64 }; /* one bit each */

#define ARM_SECTION "0x??:0x???"
#define X86_SECTION "x86-64"

typedef struct {
    limb64_lexer in;
    limb64_lexer field_list; /* at the first name */
    unsigned field_count;
    limb64_profile_error *error;

    char wanted[LIMB64_PROFILE_WORD_SIZE];
    bool found;
    limb64_strategy_id choices[LIMB64_FIELD_COUNT];
    size_t lines[LIMB64_FIELD_COUNT];
} parser;

void limb64_profile_section(char label[LIMB64_PROFILE_WORD_SIZE], uint32_t midr)
{
    static const char digits[] = "0123456789abcdef";
    uint32_t nibbles = LIMB64_CPU_IMPLEMENTER(midr) << 12 | LIMB64_CPU_PART(midr);

#if defined(__x86_64__)
    if (nibbles == 0) {
        limb64_memcpy(label, X86_SECTION, sizeof X86_SECTION);
        return;
    }
#endif
    limb64_memcpy(label, ARM_SECTION, sizeof ARM_SECTION);
    for (size_t i = sizeof ARM_SECTION; i-- > 0;) {
        if (label[i] == '?') {
            label[i] = digits[nibbles & 0xf];
            nibbles >>= 4;
        }
    }
}

static bool is_section(const char *label)
{
    for (size_t i = 0; i < sizeof ARM_SECTION; i++) {
        char c = label[i];
        bool digit = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
        if (ARM_SECTION[i] == '?' ? !digit : c != ARM_SECTION[i])
            return limb64_text_equal(label, X86_SECTION);
    }
    return true;
}

/* Always false, as is the result of each step below that fails. */
static bool report(limb64_profile_error *error, limb64_profile_cause cause, size_t line,
                   const char *word)
{
    *error = (limb64_profile_error){.cause = cause, .line = line};
    for (size_t i = 0; word[i] && i < sizeof error->word - 1; i++)
        error->word[i] = word[i];
    return false;
}

/* Blames the current token, unless the text is unreadable there or ends with it. */
static bool fail(parser *p, limb64_profile_cause cause)
{
    if (limb64_text_peek(&p->in.text) < 0 && p->in.token != LIMB64_TOKEN_NEWLINE)
        cause = LIMB64_PROFILE_TRUNCATED;
    else if (p->in.token == LIMB64_TOKEN_INVALID)
        cause = LIMB64_PROFILE_BAD_CHARACTER;
    return report(p->error, cause, p->in.line, p->in.word);
}

static bool at(const parser *p, const char *word)
{
    return p->in.token == LIMB64_TOKEN_WORD && limb64_text_equal(p->in.word, word);
}

static bool accept(parser *p, const char *word)
{
    if (!at(p, word))
        return false;
    limb64_lexer_advance(&p->in);
    return true;
}

static void skip_blank_lines(parser *p)
{
    while (p->in.token == LIMB64_TOKEN_NEWLINE)
        limb64_lexer_advance(&p->in);
}

static bool end_line(parser *p, limb64_profile_cause cause)
{
    if (p->in.token != LIMB64_TOKEN_NEWLINE)
        return fail(p, cause);
    skip_blank_lines(p);
    return true;
}

static bool parse_version(parser *p)
{
    skip_blank_lines(p);
    if (p->in.token == LIMB64_TOKEN_INVALID && limb64_text_equal(p->in.word, LIMB64_PROFILE_MAGIC))
        return fail(p, LIMB64_PROFILE_BAD_CHARACTER);
    if (!accept(p, LIMB64_PROFILE_MAGIC))
        return report(p->error, LIMB64_PROFILE_NOT_A_PROFILE, p->in.line, "");
    if (accept(p, LIMB64_TEXT_OF(LIMB64_PROFILE_VERSION)))
        return end_line(p, LIMB64_PROFILE_BAD_LINE);

    const char *c = p->in.word;
    while (*c >= '0' && *c <= '9')
        c++;
    if (*c == '\0' && p->in.word[0] > '0')
        return report(p->error, LIMB64_PROFILE_NEWER_VERSION, p->in.line, p->in.word);
    return fail(p, LIMB64_PROFILE_NOT_A_PROFILE);
}

/* The place of the current word in the list of fields, or the list's length. */
static unsigned listed_field(const parser *p)
{
    limb64_lexer list = p->field_list;
    unsigned i = 0;
    for (; i < p->field_count && !at(p, list.word); i++)
        limb64_lexer_advance(&list);
    return i;
}

static bool is_field_name(const parser *p)
{
    return p->in.token == LIMB64_TOKEN_WORD && p->in.word[0] >= 'a' && p->in.word[0] <= 'z' &&
           !at(p, "end");
}

static bool parse_field_list(parser *p)
{
    if (!accept(p, "fields"))
        return fail(p, LIMB64_PROFILE_BAD_FIELD_LIST);
    p->field_list = p->in;
    do {
        if (!is_field_name(p) || p->field_count == MAX_FIELDS)
            return fail(p, LIMB64_PROFILE_BAD_FIELD_LIST);
        if (listed_field(p) < p->field_count)
            return fail(p, LIMB64_PROFILE_REPEATED_FIELD);
        p->field_count++;
        limb64_lexer_advance(&p->in);
    } while (p->in.token == LIMB64_TOKEN_WORD);
    return end_line(p, LIMB64_PROFILE_BAD_FIELD_LIST);
}

/* "FIELD = STRATEGY". A field of a later release may have a strategy of that release too. */
static bool parse_choice(parser *p, bool wanted, uint64_t *seen)
{
    unsigned place = listed_field(p), field = 0;

    if (place == p->field_count)
        return fail(p, LIMB64_PROFILE_UNLISTED_FIELD);
    if (*seen >> place & 1)
        return fail(p, LIMB64_PROFILE_REPEATED_FIELD);
    *seen |= (uint64_t)1 << place;
    while (field < LIMB64_FIELD_COUNT && !at(p, limb64_field_label((limb64_field_id)field)))
        field++;
    limb64_lexer_advance(&p->in);
    if (!accept(p, "=") || p->in.token != LIMB64_TOKEN_WORD)
        return fail(p, LIMB64_PROFILE_BAD_LINE);

    if (field < LIMB64_FIELD_COUNT) {
        limb64_strategy_id strategy = limb64_strategy_find(p->in.word);
        if (strategy == 0 && !at(p, "auto"))
            return fail(p, LIMB64_PROFILE_UNKNOWN_STRATEGY);
        if (wanted) {
            p->choices[field] = strategy;
            p->lines[field] = p->in.line;
        }
    }
    limb64_lexer_advance(&p->in);
    return end_line(p, LIMB64_PROFILE_BAD_LINE);
}

static bool parse_section(parser *p)
{
    size_t line = p->in.line;
    uint64_t seen = 0;

    if (!accept(p, "[") || !is_section(p->in.word))
        return fail(p, LIMB64_PROFILE_BAD_CORE);
    bool wanted = at(p, p->wanted);
    if (wanted && p->found)
        return fail(p, LIMB64_PROFILE_REPEATED_CORE);
    p->found |= wanted;
    limb64_lexer_advance(&p->in);
    if (!accept(p, "]"))
        return fail(p, LIMB64_PROFILE_BAD_CORE);
    if (!end_line(p, LIMB64_PROFILE_BAD_LINE))
        return false;

    while (!at(p, "[") && !at(p, "end"))
        if (!parse_choice(p, wanted, &seen))
            return false;

    limb64_lexer list = p->field_list;
    for (unsigned i = 0; i < p->field_count; i++, limb64_lexer_advance(&list))
        if (!(seen >> i & 1))
            return report(p->error, LIMB64_PROFILE_MISSING_FIELD, line, list.word);
    return true;
}

static bool parse(parser *p, const unsigned char *buf, size_t len, uint32_t midr,
                  limb64_profile_error *error)
{
    *p = (parser){.error = error};
    *error = (limb64_profile_error){.cause = LIMB64_PROFILE_OK};
    if (!buf)
        return report(error, LIMB64_PROFILE_NO_BUFFER, 0, "");
    limb64_profile_section(p->wanted, midr);
    limb64_lexer_start(&p->in, buf, len);

    if (!parse_version(p) || !parse_field_list(p))
        return false;
    while (!accept(p, "end"))
        if (!parse_section(p))
            return false;
    skip_blank_lines(p);
    if (p->in.token == LIMB64_TOKEN_INVALID)
        return report(error, LIMB64_PROFILE_BAD_CHARACTER, p->in.line, p->in.word);
    if (p->in.token != LIMB64_TOKEN_END)
        return report(error, LIMB64_PROFILE_TEXT_AFTER_END, p->in.line, p->in.word);
    return p->found || report(error, LIMB64_PROFILE_OTHER_CORE, 0, p->wanted);
}

static int error_code(limb64_profile_cause cause)
{
    switch (cause) {
    case LIMB64_PROFILE_NO_BUFFER:
        return LIMB64_ERR_BAD_INPUT_DATA;
    case LIMB64_PROFILE_NEWER_VERSION:
        return LIMB64_ERR_PROFILE_VERSION;
    case LIMB64_PROFILE_OTHER_CORE:
        return LIMB64_ERR_PROFILE_OTHER_CORE;
    case LIMB64_PROFILE_UNKNOWN_STRATEGY:
        return LIMB64_ERR_UNKNOWN_STRATEGY;
    case LIMB64_PROFILE_STRATEGY_UNAVAILABLE:
        return LIMB64_ERR_STRATEGY_UNAVAILABLE;
    default:
        return LIMB64_ERR_PROFILE_INVALID;
    }
}

int limb64_profile_parse(const unsigned char *buf, size_t len, uint32_t midr,
                         limb64_strategy_id choices[LIMB64_FIELD_COUNT],
                         limb64_profile_error *error)
{
    parser p;
    if (!parse(&p, buf, len, midr, error))
        return error_code(error->cause);
    limb64_memcpy(choices, p.choices, sizeof p.choices);
    return 0;
}

int limb64_profile_load(const unsigned char *buf, size_t len, limb64_profile_error *error)
{
    parser p;
    uint32_t midr, features;

    limb64_cpu_get(&midr, &features);
    if (!parse(&p, buf, len, midr, error))
        return error_code(error->cause);
    for (unsigned i = 0; i < LIMB64_FIELD_COUNT; i++) {
        limb64_field_id field = (limb64_field_id)i;
        if (p.choices[i] != 0 && limb64_choice_is_open(field) &&
            !limb64_choice_available(field, p.choices[i])) {
            report(error, LIMB64_PROFILE_STRATEGY_UNAVAILABLE, p.lines[i],
                   limb64_strategy_label(p.choices[i]));
            return error_code(error->cause);
        }
    }
    limb64_choice_adopt(p.choices);
    return 0;
}

int limb64_profile_read(const unsigned char *buf, size_t len)
{
    limb64_profile_error error;
    return limb64_profile_load(buf, len, &error);
}
