/* The saved form of an accumulator. */
#include "tests/core/support.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TERMS = 300 };

static void any_order_saves_the_same_bytes_and_carries_on(void **state)
{
    (void)state;
    for (int trial = 0; trial < 100; trial++) {
        double x[TERMS], y[TERMS];
        int top = random_between(-1074, 1023), bottom = random_between(-1074, top);
        for (size_t i = 0; i < TERMS; i++) {
            x[i] = trial == 0 ? -0.0 : random_value(53, bottom, top);
            y[i] = trial == 0 ? 1 : random_value(53, bottom, top);
        }
        x[0] = trial == 1 ? -INFINITY : trial == 2 ? NAN : x[0];
        size_t saved = (size_t)random_between(0, TERMS);
        samesum_acc whole, singly, restored;
        samesum_acc_init(&whole);
        singly = whole;
        samesum_acc_add_dot_f64(&whole, x, y, saved);
        shuffle(x, y, saved);
        samesum_acc_add_f64(&singly, DBL_MAX);
        for (size_t i = 0; i < saved; i++)
            samesum_acc_add_product_f64(&singly, x[i], y[i]);
        samesum_acc_subtract_f64(&singly, DBL_MAX);

        unsigned char bytes[SAMESUM_ACC_BYTES], again[SAMESUM_ACC_BYTES];
        samesum_acc_save(&whole, bytes);
        samesum_acc_save(&singly, again);
        assert_memory_equal(bytes, again, sizeof bytes);
        memset(&restored, 0x5a, sizeof restored);
        assert_int_equal(samesum_acc_restore(&restored, bytes, sizeof bytes), SAMESUM_SUCCESS);
        samesum_acc_add_dot_f64(&restored, x + saved, y + saved, TERMS - saved);
        assert_same_bits(samesum_acc_round_f64(&restored), oracle_f64(ORACLE_DOT, x, y, TERMS));
    }
}

static void read_golden(unsigned char bytes[SAMESUM_ACC_BYTES])
{
    char path[4096], pair[3];
    const char *source = getenv("top_srcdir");
    snprintf(path, sizeof path, "%s/verify/tests/parallel/saved-1.hex", source ? source : ".");
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (size_t i = 0; i < SAMESUM_ACC_BYTES; i++) {
        assert_int_equal(fscanf(file, "%2s", pair), 1);
        bytes[i] = (unsigned char)strtoul(pair, NULL, 16);
    }
    assert_int_equal(fscanf(file, "%2s", pair), EOF);
    fclose(file);
}

static void version_1_is_unchanged(void **state)
{
    (void)state;
    const double specials[] = {-0.0, NAN, NAN, INFINITY, INFINITY, INFINITY};
    unsigned char golden[SAMESUM_ACC_BYTES], bytes[SAMESUM_ACC_BYTES];
    read_golden(golden);
    samesum_acc acc;
    samesum_acc_init(&acc);
    samesum_acc_add_sum_f64(&acc, specials, LENGTH(specials));
    samesum_acc_add_f64(&acc, -0.1);
    samesum_acc_add_product_f64(&acc, DBL_TRUE_MIN, DBL_TRUE_MIN);
    samesum_acc_save(&acc, bytes);
    assert_memory_equal(bytes, golden, sizeof bytes);

    assert_int_equal(samesum_acc_restore(&acc, golden, sizeof golden), SAMESUM_SUCCESS);
    for (size_t i = 0; i < LENGTH(specials); i++)
        samesum_acc_subtract_f64(&acc, specials[i]);
    assert_same_bits(samesum_acc_round_f64(&acc), -0.1);
}

static void damaged_and_newer_forms_are_refused(void **state)
{
    (void)state;
    unsigned char bytes[SAMESUM_ACC_BYTES + 1] = {0};
    read_golden(bytes);
    samesum_acc acc, before;
    samesum_acc_init(&acc);
    samesum_acc_add_f64(&acc, 7);
    before = acc;
    for (size_t bit = 0; bit < 8 * (size_t)SAMESUM_ACC_BYTES; bit++) {
        bool raises_version = bit > 64 && bit < 96;
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        assert_int_equal(samesum_acc_restore(&acc, bytes, SAMESUM_ACC_BYTES),
                         raises_version ? SAMESUM_ERR_NEWER : SAMESUM_ERR_DAMAGED);
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    for (size_t size = 0; size <= sizeof bytes; size++)
        if (size != SAMESUM_ACC_BYTES)
            assert_int_equal(samesum_acc_restore(&acc, bytes, size), SAMESUM_ERR_DAMAGED);
    assert_int_equal(samesum_acc_restore(&acc, NULL, SAMESUM_ACC_BYTES), SAMESUM_ERR_NULL);
    assert_int_equal(samesum_acc_restore(&acc, "samesumA\2\0\0\0", 12), SAMESUM_ERR_NEWER);
    assert_memory_equal(&acc, &before, sizeof acc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_saves_the_same_bytes_and_carries_on),
        cmocka_unit_test(version_1_is_unchanged),
        cmocka_unit_test(damaged_and_newer_forms_are_refused)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
