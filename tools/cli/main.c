/* The limb64 command. docs/command.md is its manual. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include <limb64/limb64.h>

#include "tools/cli/commands.h"
#include "tools/cli/io/text.h"
#include "tools/cli/measure/choices.h"

/* A command whose library this build lacks is only a name, and a summary that says so. */
#define WITHOUT(word, library)                                                                     \
    &(const command)                                                                               \
    {                                                                                              \
        .name = #word, .summary = "needs " library                                                 \
    }
#if LIMB64_HAVE_JANSSON
#define WITH_JANSSON(word) &word##_command
#else
#define WITH_JANSSON(word) WITHOUT(word, "Jansson (the package libjansson-dev)")
#endif
#if LIMB64_HAVE_MBEDTLS
#define WITH_MBEDTLS(word) &word##_command
#else
#define WITH_MBEDTLS(word) WITHOUT(word, "Mbed TLS 2.28 or 3 (the package libmbedtls-dev)")
#endif

static const command *const commands[] = {
    &compare_command,    WITH_JANSSON(report), &info_command,           &selftest_command,
    &timing_command,     &scale_command,       WITH_MBEDTLS(keygen),    WITH_MBEDTLS(pubkey),
    WITH_MBEDTLS(sign),  WITH_MBEDTLS(verify), WITH_MBEDTLS(aggregate), WITH_MBEDTLS(encaps),
    WITH_MBEDTLS(decaps)};

static void print_help(FILE *out)
{
    fputs("Usage: limb64 COMMAND [OPTION]...\n\n", out);
    paragraph(out, "",
              "No one way to multiply is fastest on every core, so limb64 carries several "
              "strategies. This command finds the fastest on your board. It also makes keys, and "
              "signs files and firmware images.");
    fputs("\nCommands:\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n"
          "  --help     Show this help; after a command, show that command's.\n"
          "  --version  Show the version.\n"
          "\nStart with 'limb64 compare'. It takes less than a minute.\n",
          out);
}

static const command *find_command(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i]->name) == 0)
            return commands[i];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (options_resemble(word, commands[i]->name)) {
            complain(STATUS_USAGE, "unknown command '%s'; did you mean '%s'?", word,
                     commands[i]->name);
            return NULL;
        }
    }
    complain(STATUS_USAGE, "unknown %s '%s'; see 'limb64 --help'",
             word[0] == '-' ? "option" : "command", word);
    return NULL;
}

/* `info` runs no kernel, so it can describe a build that this CPU cannot run, before it fails too.
 */
static int run_if_possible(const command *cmd, const arguments *args)
{
    const int status = cmd == &info_command ? STATUS_OK : choices_check_fixed();
    return status != STATUS_OK ? status : cmd->run(args);
}

static int run_command(const command *cmd, int count, char **words)
{
    arguments args;
    int status = options_parse(&args, cmd, count, words);
    if (status == STATUS_OK && args.help)
        options_help(stdout, cmd);
    else if (status == STATUS_OK)
        status = run_if_possible(cmd, &args);
    options_free(&args);
    return status;
}

static int dispatch(int count, char **words)
{
    if (count < 1) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    const char *first = words[0];
    bool help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    bool version = strcmp(first, "--version") == 0;
    if ((help && count > 2) || (version && count > 1))
        return complain(STATUS_USAGE, "unexpected argument '%s'", words[count - 1]);
    if (version) {
        printf("limb64 %s\n", limb64_version());
        return STATUS_OK;
    }
    if (help && count == 1) {
        print_help(stdout);
        return STATUS_OK;
    }
    const command *cmd = find_command(words[help ? 1 : 0]);
    if (cmd == NULL)
        return STATUS_USAGE;
    if (cmd->run == NULL)
        return complain(STATUS_FAILED,
                        "'%s' %s, which this limb64 was built without; install it and build again",
                        cmd->name, cmd->summary);
    if (!help)
        return run_command(cmd, count, words);
    options_help(stdout, cmd);
    return STATUS_OK;
}

/* A file of ours, such as a secret's, would otherwise get a closed descriptor and all that is
 * printed to it. One that is open for reading refuses writes just as well. */
static void occupy_if_closed(int fd)
{
    const int spare = fcntl(fd, F_GETFD) < 0 ? open("/dev/null", O_RDONLY) : fd;
    if (spare >= 0 && spare != fd) {
        dup2(spare, fd);
        close(spare);
    }
}

int main(int argc, char **argv)
{
    occupy_if_closed(STDOUT_FILENO);
    occupy_if_closed(STDERR_FILENO);
    /* A failed write is then an error to report, not a silent death that leaves files behind. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain(STATUS_FAILED, "cannot write to standard output: %s", strerror(errno));
    return status;
}
