#include "calculation.h"

#include "bits.h"

#include <argp.h>
#include <stdio.h>

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct calculation *calculation = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &calculation->input;
        return 0;
    case 'C':
        calculation->conjugate = true;
        return 0;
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

void calculation_start(struct calculation *calculation, int argc, char **argv, unsigned file_count,
                       const char *help)
{
    static const struct argp_option options[] = {
        {.name = "conjugate", .key = 'C', .doc = "Conjugate the first FILE, as numpy.vdot does"},
        {.name = "hex", .key = 'x', .doc = "Print the result in C's hexadecimal notation"},
        {0}};
    const struct argp argp = {.options = file_count == 1 ? options + 1 : options,
                              .parser = parse_option,
                              .args_doc = file_count == 1 ? "FILE" : "FILE FILE",
                              .doc = help,
                              .children = input_options_children};
    *calculation =
        (struct calculation){.file_count = file_count, .input.has_two_files = file_count == 2};
    argp_parse(&argp, argc, argv, 0, NULL, calculation);
    samesum_acc_init(&calculation->real);
    samesum_acc_init(&calculation->imaginary);
}

static void print_rounded(const samesum_acc *total, bool hex)
{
    double result = samesum_acc_round_f64(total);
    if (hex)
        printf("%a", result);
    else
        fputs(decimal_of(result).text, stdout);
}

enum status calculation_report(const struct calculation *calculation, const struct reader *first,
                               const struct reader *second)
{
    if (!input_check(&calculation->input, first, second))
        return STATUS_TROUBLE;
    input_tell_omissions(first);
    if (second)
        input_tell_omissions(second);
    print_rounded(&calculation->real, calculation->hex);
    if (first->shape.is_complex || (second && second->shape.is_complex)) {
        putchar(' ');
        print_rounded(&calculation->imaginary, calculation->hex);
    }
    putchar('\n');
    return STATUS_OK;
}
