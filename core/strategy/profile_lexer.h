/* Splits a profile into words, whatever encoding, line endings and case an editor left it in. */
#ifndef LIMB64_CORE_STRATEGY_PROFILE_LEXER_H
#define LIMB64_CORE_STRATEGY_PROFILE_LEXER_H

#include "core/strategy/profile.h"
#include "core/text_file.h"

typedef enum {
    LIMB64_TOKEN_WORD, /* a run of printable ASCII, or one of [ ] = alone */
    LIMB64_TOKEN_NEWLINE,
    LIMB64_TOKEN_END,
    LIMB64_TOKEN_INVALID /* a character that has no place there, or a word that is too long */
} limb64_token;

/* A copy goes on from the same place. */
typedef struct {
    limb64_text_file text;
    limb64_token token;
    size_t line;                         /* of the token, from 1 */
    char word[LIMB64_PROFILE_WORD_SIZE]; /* in lower case; "" for another token */
} limb64_lexer;

/* Each leaves a token in `lexer`: the first, or the next. */
void limb64_lexer_start(limb64_lexer *lexer, const unsigned char *buf, size_t len);
void limb64_lexer_advance(limb64_lexer *lexer);

#endif
