#include "core/strategy/profile_lexer.h"

#include "core/libc.h"

static long step(limb64_lexer *lexer)
{
    return limb64_text_step(&lexer->text);
}

static bool is_punctuation(long c)
{
    return c == '[' || c == ']' || c == '=';
}

static bool is_letter(long c)
{
    return c > ' ' && c <= '~' && c != '#' && !is_punctuation(c);
}

/* Only ASCII matters outside comments, so nothing is decoded. */
static limb64_token scan(limb64_lexer *lexer)
{
    long c = limb64_text_peek(&lexer->text);

    while (c == ' ' || c == '\t')
        c = step(lexer);
    if (c == '#')
        while (c >= ' ' || c == '\t')
            c = step(lexer);
    if (c == '\r' || c == '\n') {
        if (step(lexer) == '\n' && c == '\r')
            step(lexer);
        return LIMB64_TOKEN_NEWLINE;
    }
    if (is_punctuation(c)) {
        lexer->word[0] = (char)c;
        step(lexer);
        return LIMB64_TOKEN_WORD;
    }
    if (is_letter(c)) {
        for (size_t len = 0; is_letter(c) && len < sizeof lexer->word - 1; c = step(lexer))
            lexer->word[len++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
        return is_letter(c) || c > '~' ? LIMB64_TOKEN_INVALID : LIMB64_TOKEN_WORD;
    }
    while (c == '\0') /* allowed at the very end only */
        c = step(lexer);
    return c == LIMB64_TEXT_END ? LIMB64_TOKEN_END : LIMB64_TOKEN_INVALID;
}

void limb64_lexer_advance(limb64_lexer *lexer)
{
    if (lexer->token == LIMB64_TOKEN_NEWLINE)
        lexer->line++;
    limb64_memset(lexer->word, 0, sizeof lexer->word);
    lexer->token = scan(lexer);
}

void limb64_lexer_start(limb64_lexer *lexer, const unsigned char *buf, size_t len)
{
    *lexer = (limb64_lexer){.text = {.next = buf, .left = len}, .token = LIMB64_TOKEN_NEWLINE};
    limb64_text_take_mark(&lexer->text);
    limb64_lexer_advance(lexer);
}
