#include "calculation.h"

#include "bits.h"

#include <argp.h>
#include <stdio.h>

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct calculation *calculation = state->input;
    switch (key) {
    case 'x':
        calculation->hex = true;
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num >= calculation->file_count)
            return ARGP_ERR_UNKNOWN;
        if (state->arg_num > 0 && !strcmp(argument, "-") && !strcmp(calculation->files[0], "-"))
            argp_error(state, "only one FILE can be standard input");
        calculation->files[state->arg_num] = argument;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num < calculation->file_count)
            argp_error(state, "a FILE is missing");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

struct calculation calculation_parse(int argc, char **argv, unsigned file_count, const char *help)
{
    static const struct argp_option options[] = {
        {.name = "hex", .key = 'x', .doc = "Print the result in C's hexadecimal notation"}, {0}};
    const struct argp argp = {.options = options,
                              .parser = parse_option,
                              .args_doc = file_count == 1 ? "FILE" : "FILE FILE",
                              .doc = help};
    struct calculation calculation = {.file_count = file_count};
    argp_parse(&argp, argc, argv, 0, NULL, &calculation);
    return calculation;
}

enum status calculation_report(const struct calculation *calculation, const samesum_acc *total,
                               const char *error)
{
    if (error) {
        complain("%s", error);
        return STATUS_TROUBLE;
    }
    double result = samesum_acc_round_f64(total);
    if (calculation->hex)
        printf("%a\n", result);
    else
        puts(decimal_of(result).text);
    return STATUS_OK;
}
