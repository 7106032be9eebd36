#include "calculation.h"
#include "formats/pairs.h"

enum status command_dot(int argc, char **argv)
{
    struct calculation calculation = calculation_parse(
        argc, argv, 2,
        "Print the exact dot product of two vectors, or of two matrices of one shape, rounded "
        "once.\v" FILE_HELP);
    samesum_acc total;
    samesum_acc_init(&total);

    struct pairs pairs;
    pairs_open(&pairs, calculation.files[0], calculation.files[1]);
    double x[CALCULATION_BLOCK], y[CALCULATION_BLOCK];
    size_t count;
    do {
        count = 0;
        while (count < CALCULATION_BLOCK && pairs_next(&pairs, &x[count], &y[count]))
            count++;
        samesum_acc_add_dot_f64(&total, x, y, count);
    } while (count == CALCULATION_BLOCK);

    enum status status = calculation_report(&calculation, &total, pairs_error(&pairs));
    pairs_close(&pairs);
    return status;
}
