#include "calculation.h"

static void add_terms(struct calculation *calculation, struct reader *reader)
{
    if (reader->shape.is_complex) {
        for (struct entry entry; reader_next(reader, &entry);) {
            samesum_acc_add_f64(&calculation->real, entry.value);
            samesum_acc_add_f64(&calculation->imaginary, entry.imaginary);
        }
        return;
    }
    double terms[CALCULATION_BLOCK];
    for (size_t count; (count = reader_values(reader, terms, CALCULATION_BLOCK)) > 0;)
        samesum_acc_add_sum_f64(&calculation->real, terms, count);
}

enum status command_sum(int argc, char **argv)
{
    struct calculation calculation;
    calculation_start(&calculation, argc, argv, 1,
                      "Print the exact sum of the numbers in FILE, rounded once.\v" FILE_HELP);
    struct reader reader;
    reader_open_with(&reader, calculation.files[0], &calculation.input.files[0]);
    enum status status = STATUS_TROUBLE;
    if (input_check(&calculation.input, &reader, NULL)) {
        add_terms(&calculation, &reader);
        status = calculation_report(&calculation, &reader, NULL);
    }
    reader_close(&reader);
    return status;
}
