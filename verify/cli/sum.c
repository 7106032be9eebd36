#include "calculation.h"
#include "formats/reader.h"

enum status command_sum(int argc, char **argv)
{
    struct calculation calculation = calculation_parse(
        argc, argv, 1, "Print the exact sum of the numbers in FILE, rounded once.\v" FILE_HELP);
    samesum_acc total;
    samesum_acc_init(&total);

    struct reader reader;
    reader_open(&reader, calculation.files[0]);
    double terms[CALCULATION_BLOCK];
    for (size_t count; (count = reader_values(&reader, terms, CALCULATION_BLOCK)) > 0;)
        samesum_acc_add_sum_f64(&total, terms, count);

    enum status status = calculation_report(&calculation, &total, reader_error(&reader));
    reader_close(&reader);
    return status;
}
