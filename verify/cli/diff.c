/* samesum diff: compares traces that were recorded earlier. */
#include "traces/trace.h"
#include "verdict_options.h"

enum { KEY_KEEP_NAMES = 0x100 };

struct diff_options {
    struct verdict_options verdict;
    const char *repeat;
    char **folders;
    int folder_count;
    bool keeps_names;
};

// NOLINTNEXTLINE(readability-non-const-parameter): argp's signature
static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct diff_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->verdict;
        return 0;
    case 'r':
        options->repeat = argument;
        return 0;
    case KEY_KEEP_NAMES:
        options->keeps_names = true;
        return 0;
    case ARGP_KEY_ARGS:
        options->folders = state->argv + state->next;
        options->folder_count = state->argc - state->next;
        return 0;
    case ARGP_KEY_END:
        if (options->keeps_names && (options->repeat || options->verdict.any_given))
            argp_error(state, "--keep-names compares nothing, and takes no other option");
        if (options->folder_count < (options->keeps_names || options->repeat ? 1 : 2))
            argp_error(state, "a trace folder is missing");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool keep_names(const char *folder)
{
    struct names names = {0};
    struct trace trace;
    trace_open(&trace, folder, &names);
    for (struct reduction *each; (each = trace_next(&trace));)
        reduction_free(each);
    if (trace.problem)
        complain("%s", trace.problem);
    else if (names.missing)
        complain("%s: the build of %s that was traced is gone, so its lines cannot be named",
                 trace.folder, names.missing->name);
    bool kept = !trace.problem && names_store(&names, folder) && !names.missing;
    trace_close(&trace);
    names_free(&names);
    return kept;
}

enum status command_diff(int argc, char **argv)
{
    static const struct argp_option table[] = {
        {"repeat", 'r', "FOLDER", 0, "A second run with A's settings, to tell timers and races", 0},
        {"keep-names", KEY_KEEP_NAMES, NULL, 0,
         "Only store each trace's source lines in it, so that it outlives the program's build", 0},
        {0}};
    static const struct argp_child children[] = {{.argp = &verdict_argp}, {0}};
    static const struct argp argp = {
        .options = table,
        .parser = parse_option,
        .children = children,
        .args_doc = "A B...\n--keep-names A...",
        .doc = "Compare traces with A, and name the first reduction that differs.\v"
               "Record a trace with: mpirun -n 4 samesum run --trace A ./app\n\n"
               "Exit status: 0 all match, 1 a mismatch, 2 could not tell."};
    struct diff_options options = {0};
    argp_parse(&argp, argc, argv, 0, NULL, &options);
    if (options.keeps_names) {
        bool kept = true;
        for (int i = 0; i < options.folder_count; i++)
            kept &= keep_names(options.folders[i]);
        return kept ? STATUS_OK : STATUS_TROUBLE;
    }

    verdict_options_open(&options.verdict);
    struct verdict verdict = {.waivers = &options.verdict.waivers};
    verdict_add_run(&verdict, ROLE_REFERENCE, options.folders[0], options.folders[0]);
    for (int i = options.repeat ? 0 : 1; i < options.folder_count; i++) {
        const char *folder = i == 0 ? options.repeat : options.folders[i];
        verdict_add_run(&verdict, i == 0 ? ROLE_REPEAT : ROLE_VARIANT, folder, folder);
        verdict_compare(&verdict);
    }
    return verdict_deliver(&verdict, &options.verdict);
}
