/* The samesum command: picks a subcommand and hands it the remaining arguments. */
#include "command.h"

#include <argp.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct command {
    const char *name;
    enum status (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"sum", command_sum, "Print the correctly rounded sum of a file"},
    {"dot", command_dot, "Print the correctly rounded dot product"},
    {"run", command_run, "Run an MPI program with reproducible reductions"},
    {"verify", command_verify, "Check a sum or a program on several rank counts"},
    {"diff", command_diff, "Find the first difference between traced runs"},
    {"study", command_study, "Measure the error of ordinary sums"},
    {"info", command_info, "Print facts about this build and this CPU"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

struct choice {
    const struct command *command;
    int index; /* of its name in argv */
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct choice *choice = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP ^ ARGP_HELP_EXIT_OK ^ ARGP_HELP_EXIT_ERR);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argument, commands[i].name) == 0)
            choice->command = &commands[i];
    if (!choice->command)
        argp_error(state, "unknown command '%s'", argument);
    choice->index = state->next - 1;
    state->next = state->argc;
    return 0;
}

/* Runs at exit, so that it covers argp's --help and --version too. */
static void check_output(void)
{
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("standard output: %s", errno ? strerror(errno) : "write error");
        _exit(STATUS_TROUBLE);
    }
}

int main(int argc, char **argv)
{
    argp_program_version = PACKAGE_STRING;
    argp_err_exit_status = STATUS_TROUBLE;
    atexit(check_output);

    struct argp_option help[1 + COMMAND_COUNT + 2] = {{.doc = "Commands:"}};
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        help[1 + i] = (struct argp_option){.name = commands[i].name,
                                           .flags = OPTION_DOC | OPTION_NO_USAGE,
                                           .doc = commands[i].summary};
    help[1 + COMMAND_COUNT] = (struct argp_option){.doc = "Options:", .group = -1};
    const struct argp argp = {.options = help,
                              .parser = parse_option,
                              .args_doc = "COMMAND [ARGUMENT...]",
                              .doc = "Sums that have the same bits on any number of MPI ranks.\v"
                                     "Run 'samesum COMMAND --help' for a command's options."};
    struct choice choice = {0};
    if (argp_parse(&argp, argc, argv, ARGP_IN_ORDER, NULL, &choice) != 0 || !choice.command)
        return STATUS_TROUBLE;

    char name[32];
    snprintf(name, sizeof name, "samesum %s", choice.command->name);
    argv[choice.index] = name;
    return (int)choice.command->run(argc - choice.index, argv + choice.index);
}
