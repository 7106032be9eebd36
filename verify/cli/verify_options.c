#include "verify_options.h"

#include "command.h"
#include "deal.h"
#include "formats/number.h"

#include <argp.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_RANKS "1,2,3,7"
#define DEFAULT_TIME_LIMIT "120"
#ifndef MPIEXEC
#define MPIEXEC "mpiexec"
#endif

/* Far above any real job; it keeps a mistyped range from filling memory. */
enum { MAX_RANKS = 1 << 24 };

static bool parse_rank_count(const char *text, uint64_t *ranks)
{
    return !number_parse_count(text, ranks) && *ranks >= 1 && *ranks <= MAX_RANKS;
}

static bool add_rank_counts(struct verify_options *options, char *item)
{
    uint64_t first, last;
    const char *start = strsep(&item, "-");
    if (!parse_rank_count(start, &first) || !parse_rank_count(item ? item : start, &last) ||
        last < first)
        return false;
    options->rank_counts =
        resize(options->rank_counts, options->rank_count_total + (last - first + 1), sizeof(int));
    while (first <= last)
        options->rank_counts[options->rank_count_total++] = (int)first++;
    return true;
}

static bool add_deal(struct verify_options *options, char *item)
{
    for (enum deal deal = 0; deal < DEAL_COUNT; deal++) {
        if (strcmp(item, deal_name(deal)) == 0) {
            options->deals |= 1U << deal;
            return true;
        }
    }
    return false;
}

static bool add_each(struct verify_options *options, const char *list,
                     bool (*add)(struct verify_options *, char *))
{
    char *copy = copy_text(list);
    bool valid = true;
    for (char *rest = copy; valid && rest;)
        valid = add(options, strsep(&rest, ","));
    free(copy);
    return valid;
}

static void set_launcher(struct argp_state *state, const char *command)
{
    wordexp_t *words = &((struct verify_options *)state->input)->launcher;
    wordfree(words);
    if (wordexp(command, words, WRDE_NOCMD) != 0 || words->we_wordc == 0)
        argp_error(state, "the launcher '%s' is not a simple command", command);
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct verify_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        return 0;
    case 'n':
        if (!add_each(options, argument, add_rank_counts))
            argp_error(state, "'%s' is not a list of rank counts, such as 1-4,7,16", argument);
        return 0;
    case 'd':
        if (!add_each(options, argument, add_deal))
            argp_error(state, "'%s' is not a list of deals, such as blocks,uneven", argument);
        return 0;
    case 'l':
        set_launcher(state, argument);
        return 0;
    case 't':
        if (number_parse_real(argument, &options->time_limit) || !(options->time_limit > 0))
            argp_error(state, "'%s' is not a positive number of seconds", argument);
        return 0;
    case ARGP_KEY_ARG:
        if (options->file)
            return ARGP_ERR_UNKNOWN;
        options->file = argument;
        return 0;
    case ARGP_KEY_END:
        if (!options->file)
            argp_error(state, "a FILE is missing");
        if (options->rank_count_total == 0)
            add_each(options, DEFAULT_RANKS, add_rank_counts);
        if (options->deals == 0)
            options->deals = (1U << DEAL_COUNT) - 1;
        if (options->launcher.we_wordc == 0)
            set_launcher(state, MPIEXEC);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

void verify_options_parse(struct verify_options *options, int argc, char **argv)
{
    static const struct argp_option table[] = {
        {"ranks", 'n', "LIST", 0, "Rank counts, such as 1-4,7,16 (default " DEFAULT_RANKS ")", 0},
        {"deals", 'd', "LIST", 0, "Any of blocks, cyclic, shuffled, uneven (default all)", 0},
        {"launcher", 'l', "COMMAND", 0,
         "Start jobs with 'COMMAND -n RANKS PROGRAM' (default " MPIEXEC ")", 0},
        {"timeout", 't', "SECONDS", 0, "Limit for each launch (default " DEFAULT_TIME_LIMIT ")", 0},
        {0}};
    static const struct argp argp = {
        .options = table,
        .parser = parse_option,
        .children = input_options_children,
        .args_doc = "FILE",
        .doc = "Sum FILE under MPI on several rank counts, with its terms dealt out in several "
               "ways, and compare every rank's result with MPFR's.\v" FILE_HELP
               "\n\nExit status: 0 all match, 1 a mismatch, 2 could not tell."};
    *options = (struct verify_options){.time_limit = strtod(DEFAULT_TIME_LIMIT, NULL)};
    argp_parse(&argp, argc, argv, 0, NULL, options);
}

void verify_options_free(struct verify_options *options)
{
    free(options->rank_counts);
    wordfree(&options->launcher);
}
