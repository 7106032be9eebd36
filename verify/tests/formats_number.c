#include "cli/bits.h"
#include "formats/number.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void check_reads(const char *field, double expected)
{
    double value = 42;
    const char *refusal = number_parse_real(field, &value);
    if (refusal)
        fail_msg("'%s' %s", field, refusal);
    if (isnan(expected) ? !isnan(value) : bits_of(value) != bits_of(expected))
        fail_msg("'%s' read as %a, not %a", field, value, expected);
}

static void check_refused(const char *cause, const char *const *fields)
{
    for (; *fields; fields++) {
        double value;
        const char *refusal = number_parse_real(*fields, &value);
        if (!refusal || !strstr(refusal, cause))
            fail_msg("'%s' %s", *fields, refusal ? refusal : "was accepted");
    }
}

static void rounds_to_nearest(void **state)
{
    (void)state;
    check_reads("0.1", 0x1.999999999999ap-4);
    check_reads("-0", -0.0);
    check_reads("+.5", 0.5);
    check_reads("9007199254740993", 0x1p53);
    check_reads("9007199254740993.000000000000000000001", 0x1.0000000000001p53);
    check_reads("1.7976931348623158e308", DBL_MAX);
    check_reads("3e-324", DBL_TRUE_MIN);
    check_reads("0e-999", 0);
    check_reads("-0x1.dP+1", -3.625);
}

static void reads_fortran_exponents(void **state)
{
    (void)state;
    check_reads("1.0D+00", 1);
    check_reads("-2.5d-1", -0.25);
    check_reads("1Q2", 100);
    check_reads("0.15+101", 0.15e101);
    check_reads("-0.15-101", -0.15e-101);
}

static void reads_infinities_and_nans(void **state)
{
    (void)state;
    static const char *const infinities[] = {"inf", "+Infinity", "1.#INF", "1.#INF00", ".Inf"};
    static const char *const nans[] = {"NaN", "-nan(ind)", "-1.#IND00", "1.#QNAN0", "NaNQ", "sNaN"};
    for (size_t i = 0; i < sizeof infinities / sizeof *infinities; i++)
        check_reads(infinities[i], INFINITY);
    for (size_t i = 0; i < sizeof nans / sizeof *nans; i++)
        check_reads(nans[i], NAN);
    check_reads("-1.#INF", -INFINITY);
}

static void refuses_what_it_could_misread(void **state)
{
    (void)state;
    check_refused("comma", (const char *[]){"1,234", "1,5", "1.5,", "1,234.5", NULL});
    check_refused("range", (const char *[]){"1.8e308", "-1D999", "1e-400", "0x1p1024", NULL});
    check_refused("not a number", (const char *[]){"", "-", "1e", "1D", "D1", "1e2D3", "1+100",
                                                   "1.5+10", "1.2.3", "0x", "1_000", "5%", "1;2",
                                                   "1#2", "NA", "info", "2024-001", "****", NULL});
}

static void reads_counts(void **state)
{
    (void)state;
    uint64_t count;
    assert_null(number_parse_count("010", &count));
    assert_int_equal(count, 10);
    static const char *const refused[] = {"", "-1", "1.0", "0x1", "18446744073709551616"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_non_null(number_parse_count(refused[i], &count));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_to_nearest), cmocka_unit_test(reads_fortran_exponents),
        cmocka_unit_test(reads_infinities_and_nans),
        cmocka_unit_test(refuses_what_it_could_misread), cmocka_unit_test(reads_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
