#include "verify_options.h"

#include "command.h"
#include "deal.h"
#include "formats/number.h"

#include <argp.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_RANKS "1,2,3,7"
#define SIMULATED_RANKS "64,256,1024,4096"
#define VARIED_RANKS "5"
#define DEFAULT_TIME_LIMIT "120"
#ifndef MPIEXEC
#define MPIEXEC "mpiexec"
#endif

/* Far above any real job; it keeps a mistyped range from filling memory. */
enum { MAX_RANKS = 1 << 24, MAX_SIMULATED_RANKS = 4096 };
enum { KEY_SIMULATE = 0x300, KEY_VARY, KEY_NO_CONTROL };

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

static void check_subject(struct argp_state *state)
{
    const struct verify_options *options = state->input;
    bool is_for_file = options->file || options->deals || options->simulates;
    for (size_t i = 0; i < READER_OPTION_COUNT; i++)
        is_for_file |= options->input.times_given[i] > 0;
    bool is_for_program = options->verdict.any_given || options->variants.count > 0 ||
                          options->output_count > 0 || options->keep || options->skips_control;
    if (options->program ? !options->program[0] : !options->file)
        argp_error(state, "a FILE, or -- and a PROGRAM, is missing");
    if (options->program && is_for_file)
        argp_error(state,
                   "a FILE and its options, --simulate among them, do not go with a PROGRAM");
    if (!options->program && is_for_program)
        argp_error(state, "some of these options are for a PROGRAM, which comes after --");
}

static void check_simulation(struct argp_state *state)
{
    struct verify_options *options = state->input;
    if (options->launcher.we_wordc > 0)
        argp_error(state, "--simulate has a launcher of its own");
    for (size_t i = 0; i < options->rank_count_total; i++)
        if (options->rank_counts[i] > MAX_SIMULATED_RANKS)
            argp_error(state, "--simulate takes up to %d nodes", MAX_SIMULATED_RANKS);
}

static void set_defaults(struct argp_state *state)
{
    struct verify_options *options = state->input;
    if (options->rank_count_total == 0)
        add_each(options,
                 options->simulates            ? SIMULATED_RANKS
                 : options->variants.count > 0 ? VARIED_RANKS
                                               : DEFAULT_RANKS,
                 add_rank_counts);
    if (options->deals == 0)
        options->deals = (1U << DEAL_COUNT) - 1;
    if (options->launcher.we_wordc == 0)
        set_launcher(state, MPIEXEC);
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct verify_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->verdict;
        state->child_inputs[1] = &options->input;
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
    case KEY_SIMULATE:
        options->simulates = true;
        return 0;
    case KEY_VARY: {
        const char *problem = variants_add(&options->variants, argument);
        if (problem)
            argp_error(state, "--vary %s: %s", argument, problem);
        return 0;
    }
    case KEY_NO_CONTROL:
        options->skips_control = true;
        return 0;
    case 'o':
        *APPEND(options->outputs, options->output_count) = argument;
        return 0;
    case 'k':
        options->keep = argument;
        return 0;
    case ARGP_KEY_ARG:
        if (options->file)
            argp_error(state, "too many arguments; a PROGRAM comes after --");
        options->file = argument;
        return 0;
    case ARGP_KEY_END:
        check_subject(state);
        if (options->simulates)
            check_simulation(state);
        set_defaults(state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

void verify_options_parse(struct verify_options *options, int argc, char **argv)
{
    static const struct argp_option table[] = {
        {"ranks", 'n', "LIST", 0, "Rank counts, such as 1-4,7,16 (default " DEFAULT_RANKS ")", 0},
        {"launcher", 'l', "COMMAND", 0,
         "Start jobs with 'COMMAND -n RANKS PROGRAM' (default " MPIEXEC ")", 0},
        {"timeout", 't', "SECONDS", 0, "Limit for each launch (default " DEFAULT_TIME_LIMIT ")", 0},
        {.doc = "For a FILE:", .group = 3},
        {"deals", 'd', "LIST", 0, "Any of blocks, cyclic, shuffled, uneven (default all)", 0},
        {"simulate", KEY_SIMULATE, NULL, 0, "Use simulated nodes (default -n " SIMULATED_RANKS ")",
         0},
        {.doc = "For a PROGRAM:", .group = 1},
        {"vary", KEY_VARY, "WHAT", 0,
         "Any of threads, isa, transport, algorithm, or NAME=VALUE,VALUE, on the largest rank "
         "count (default -n " VARIED_RANKS ")",
         0},
        {"output", 'o', "FILE", 0, "Also compare a file that it writes; - is what it prints", 0},
        {"keep", 'k', "FOLDER", 0, "Keep each run's trace and output in this new folder", 0},
        {"no-control", KEY_NO_CONTROL, NULL, 0, "Skip the runs with MPI's own reductions", 0},
        {0}};
    const struct argp_child children[] = {
        {.argp = &verdict_argp, .group = 2},
        {input_options_children->argp, 0, input_options_children->header, 4},
        {0}};
    const struct argp argp = {
        .options = table,
        .parser = parse_option,
        .children = children,
        .args_doc = "FILE\n-- PROGRAM [ARGUMENT...]",
        .doc = "Sum FILE under MPI on several rank counts, with its terms dealt out in several "
               "ways, and compare every rank's result with MPFR's. Or run PROGRAM on several rank "
               "counts, and prove that its reductions match or name the first that does "
               "not.\v" FILE_HELP "\n\nExit status: 0 all match, 1 a mismatch, 2 could not tell."};
    *options = (struct verify_options){.time_limit = strtod(DEFAULT_TIME_LIMIT, NULL)};
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0)
        own++;
    options->program = own < argc ? argv + own + 1 : NULL;
    argp_parse(&argp, own, argv, 0, NULL, options);
}

void verify_options_free(struct verify_options *options)
{
    free(options->rank_counts);
    free(options->outputs);
    variants_free(&options->variants);
    wordfree(&options->launcher);
}
