#include "calculation.h"
#include "formats/pairs.h"

static void add_real_products(struct calculation *calculation, struct pairs *pairs)
{
    double x[CALCULATION_BLOCK], y[CALCULATION_BLOCK];
    size_t count;
    do {
        struct entry a, b;
        for (count = 0; count < CALCULATION_BLOCK && pairs_next(pairs, &a, &b); count++)
            x[count] = a.value, y[count] = b.value;
        samesum_acc_add_dot_f64(&calculation->real, x, y, count);
    } while (count == CALCULATION_BLOCK);
}

/* A real file has no imaginary parts, not zero ones that would make NaNs of infinities. */
static void add_complex_products(struct calculation *calculation, struct pairs *pairs)
{
    bool x_is_complex = pairs->sides[0].reader.shape.is_complex;
    bool y_is_complex = pairs->sides[1].reader.shape.is_complex;
    for (struct entry x, y; pairs_next(pairs, &x, &y);) {
        if (calculation->conjugate)
            x.imaginary = -x.imaginary;
        samesum_acc_add_product_f64(&calculation->real, x.value, y.value);
        if (x_is_complex && y_is_complex)
            samesum_acc_add_product_f64(&calculation->real, -x.imaginary, y.imaginary);
        if (x_is_complex)
            samesum_acc_add_product_f64(&calculation->imaginary, x.imaginary, y.value);
        if (y_is_complex)
            samesum_acc_add_product_f64(&calculation->imaginary, x.value, y.imaginary);
    }
}

enum status command_dot(int argc, char **argv)
{
    struct calculation calculation;
    calculation_start(&calculation, argc, argv, 2,
                      "Print the exact dot product of two vectors, or of two arrays of one shape, "
                      "rounded once.\v" FILE_HELP " An option for reading a FILE holds for both "
                      "if given once, and for each in turn if given twice.");
    struct pairs pairs;
    const struct reader *x = &pairs.sides[0].reader, *y = &pairs.sides[1].reader;
    pairs_open(&pairs, calculation.files, calculation.input.files);
    enum status status = STATUS_TROUBLE;
    if (input_check(&calculation.input, x, y)) {
        if (x->shape.is_complex || y->shape.is_complex)
            add_complex_products(&calculation, &pairs);
        else
            add_real_products(&calculation, &pairs);
        status = calculation_report(&calculation, x, y);
    }
    pairs_close(&pairs);
    return status;
}
