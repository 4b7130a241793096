#include "tools/cli/io/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/io/text.h"

bool options_resemble(const char *typed, const char *known)
{
    size_t a = strlen(typed), b = strlen(known), head = 0, tail = 0;
    size_t shorter = a < b ? a : b;
    while (head < shorter && typed[head] == known[head])
        head++;
    while (head + tail < shorter && typed[a - 1 - tail] == known[b - 1 - tail])
        tail++;
    /* One starts the other, or they differ in one place by at most two letters. */
    size_t shared = head + tail;
    return shared >= 2 && (head == shorter || (a - shared <= 2 && b - shared <= 2));
}

/* What getopt_long returns for the first option of a table. It is above every letter. */
enum { FIRST_OPTION = 0x100 };

static int unknown_option(const command *cmd, const char *word)
{
    const char *bare = word + strspn(word, "-");
    char name[64];
    text_format(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    for (size_t i = 0; i < cmd->option_count; i++)
        if (options_resemble(name, cmd->options[i].name))
            return complain(STATUS_USAGE, "unknown option '%s'; did you mean --%s?", word,
                            cmd->options[i].name);
    return complain(STATUS_USAGE, "unknown option '%s'; see 'limb64 %s --help'", word, cmd->name);
}

static int store(arguments *args, size_t index, const option *opt, const char *value)
{
    const bool is_second = opt->repeats == OPTION_TWICE && args->values[index] != NULL;
    char **slot = is_second ? &args->again[index] : &args->values[index];
    const bool join = *slot != NULL && opt->repeats == OPTION_LIST;
    if (*slot != NULL && opt->value != NULL && !join)
        return complain(STATUS_USAGE, "--%s is given %s", opt->name,
                        is_second ? "more than twice" : "twice");
    size_t size = (join ? strlen(*slot) + 1 : 0) + strlen(value) + 1;
    char *copy = allocate(size, 1);
    text_format(copy, size, "%s%s%s", join ? *slot : "", join ? "," : "", value);
    free(*slot);
    *slot = copy;
    return STATUS_OK;
}

/* `code` is what getopt_long made of `word`. Two things that it allows are refused: a shortened
 * name, which a later release's new option could make ambiguous, and an option as the value of
 * another, as in "--save --json". */
static int take_option(arguments *args, const command *cmd, const char *word, int code)
{
    const bool refused = code == '?' || code == ':';
    const size_t index = (size_t)((refused ? optopt : code) - FIRST_OPTION);
    if (index >= cmd->option_count || strcspn(word, "=") != 2 + strlen(cmd->options[index].name))
        return unknown_option(cmd, word);

    const option *opt = &cmd->options[index];
    if (opt->value == NULL)
        return refused ? complain(STATUS_USAGE, "--%s takes no value", opt->name)
                       : store(args, index, opt, "");
    if (refused || optarg[0] == '\0' ||
        (strchr(word, '=') == NULL && text_starts_with(optarg, "--")))
        return complain(STATUS_USAGE, "--%s needs a value: --%s %s", opt->name, opt->name,
                        opt->value);
    return store(args, index, opt, optarg);
}

int options_parse(arguments *args, const command *cmd, int count, char **words)
{
    struct option table[OPTIONS_MAX + 2] = {{"help", no_argument, NULL, 'h'}};
    for (size_t i = 0; i < cmd->option_count; i++)
        table[i + 1] = (struct option){
            cmd->options[i].name, cmd->options[i].value != NULL ? required_argument : no_argument,
            NULL, FIRST_OPTION + (int)i};
    *args = (arguments){.operands = allocate((size_t)count, sizeof(char *))};

    /* With "+" it stops at each operand, whatever POSIXLY_CORRECT says; with ":" it is silent. */
    for (bool ended = false; optind < count && !args->help;) {
        char *word = words[optind];
        const int code = ended ? -1 : getopt_long(count, words, "+:h", table, NULL);
        if (code == 'h') {
            args->help = true;
        } else if (code != -1) {
            if (take_option(args, cmd, word, code) != STATUS_OK)
                return STATUS_USAGE;
        } else if (!ended && strcmp(word, "--") == 0) {
            ended = true;
        } else if (cmd->operands != NULL) {
            args->operands[args->operand_count++] = words[optind++];
        } else {
            return complain(STATUS_USAGE, "unexpected argument '%s'; see 'limb64 %s --help'", word,
                            cmd->name);
        }
    }
    return STATUS_OK;
}

void options_free(arguments *args)
{
    for (size_t i = 0; i < OPTIONS_MAX; i++) {
        free(args->values[i]);
        free(args->again[i]);
    }
    free(args->operands);
}

static void describe(FILE *out, const option *opt)
{
    char usage[32], lead[40];
    text_format(usage, sizeof usage, "--%s %s", opt->name, opt->value != NULL ? opt->value : "");
    text_format(lead, sizeof lead, "  %-18s ", usage);
    paragraph(out, lead, "%s", opt->help);
}

void options_help(FILE *out, const command *cmd)
{
    static const option help = {"help", NULL, "Show this help.", OPTION_ONCE};
    fprintf(out, "Usage: limb64 %s [OPTION]...%s%s\n\n", cmd->name,
            cmd->operands != NULL ? " " : "", cmd->operands != NULL ? cmd->operands : "");
    paragraph(out, "", "%s", cmd->description);
    fputs("\nOptions:\n", out);
    for (size_t i = 0; i < cmd->option_count; i++)
        describe(out, &cmd->options[i]);
    describe(out, &help);
    fprintf(out, "\nExamples:\n%s", cmd->examples);
}

bool options_next_item(const char **list, char *item, size_t size)
{
    if (*list == NULL)
        return false;
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] == ',' ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ')
        length--;
    text_format(item, size, "%.*s", (int)length, start);
    return true;
}
