/* Seeded properties of the parsers. SAMESUM_TEST_SEED replaces the seed. */
#include "formats_fuzz.h"

#include "cli/bits.h"
#include "formats/decimal.h"
#include "formats/number.h"
#include "formats/reader.h"

#include <inttypes.h>
#include <math.h>
#include <mpfr.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define PICK(...)                                                                                  \
    (((const char *[]){__VA_ARGS__})[below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static uint64_t random_bits(void)
{
    return (uint64_t)mrand48() << 32 | (uint32_t)mrand48();
}

static size_t below(size_t limit)
{
    return random_bits() % limit;
}

static double random_value(void)
{
    return ldexp((double)(int64_t)random_bits(), (int)below(1800) - 950);
}

/* Returns whether the fast path took the text, which must be in the normal range. */
static bool check_against_mpfr(const char *text)
{
    MPFR_DECL_INIT(expected, 53);
    mpfr_set_str(expected, text, 10, MPFR_RNDN);
    double value;
    if (number_parse_real(text, &value) ||
        bits_of(value) != bits_of(mpfr_get_d(expected, MPFR_RNDN)))
        fail_msg("%s read as %a", text, value);
    return decimal_convert(text, &value);
}

static void decimals_round_as_in_mpfr(void **state)
{
    (void)state;
    int fast = 0, total = 0;
    for (int power = -307; power <= 288; power++) {
        for (int i = 0; i < 200; i++, total++) {
            char text[64];
            snprintf(text, sizeof text, "%s%" PRIu64 "e%d", PICK("", "-", "+000"),
                     random_bits() >> below(64), power);
            fast += check_against_mpfr(text);
        }
    }
    assert_in_range(fast, total * 9 / 10, total - 1);
}

static void midpoints_fail_over(void **state)
{
    (void)state;
    MPFR_DECL_INIT(midpoint, 54);
    int fast = 0, total = 100000;
    for (int i = 0; i < total; i++) {
        char text[64];
        mpfr_set_d(midpoint, random_value(), MPFR_RNDN);
        mpfr_nextabove(midpoint);
        mpfr_snprintf(text, sizeof text, "%.*R*e", 17 + i % 2, i & 2 ? MPFR_RNDU : MPFR_RNDD,
                      midpoint);
        fast += check_against_mpfr(text);
        snprintf(text, sizeof text, "%" PRIu64 ".5", UINT64_C(1) << 52 | random_bits() >> 12);
        assert_false(check_against_mpfr(text));
    }
    assert_in_range(fast, total / 10, total * 9 / 10);
}

static void check_reads_back(FILE *file, const struct reader_options *options,
                             const double *expected, size_t count)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    fflush(file);
    struct reader reader;
    reader_open_with(&reader, path, options);
    size_t seen = 0;
    for (struct entry entry; reader_next(&reader, &entry); seen++) {
        assert_in_range(entry.position, 0, count - 1);
        assert_int_equal(bits_of(entry.value), bits_of(expected[entry.position]));
    }
    if (reader_error(&reader))
        fail_msg("%s", reader_error(&reader));
    assert_int_equal(seen, count);
    reader_close(&reader);
    fclose(file);
}

static void tables_read_back(void **state)
{
    (void)state;
    static double values[4000];
    for (int trial = 0; trial < 600; trial++) {
        const char *delimiter = PICK(",", ", ", ";", "\t", "  ", " | "), *quote = "";
        const char *end = PICK("\n", "\r\n", "\r", "\n\n");
#ifdef HAVE_LIBCSV
        quote = PICK("", "", "\"");
#endif
        size_t width = 1 + below(4), column = below(width),
               count = 1 + below(trial % 50 ? 5 : 4000);
        bool named = below(2);
        FILE *file = tmpfile();
        fputs(PICK("", "\xef\xbb\xbf"), file);
        fprintf(file, "%s%s", PICK("", "# 1, 2", "Heat flux; by site"), end);
        for (size_t j = 0; named && j < width; j++)
            fprintf(file, "%sc%zu%s%s", quote, j + 1, quote, j + 1 < width ? delimiter : end);
        for (size_t i = 0; i < count; i++) {
            for (size_t j = 0; j < width; j++) {
                double value = random_value();
                values[i] = j == column ? value : values[i];
                fputs(quote, file);
                fprintf(file, below(9) ? "%.17g" : below(2) ? "%a" : "%+.24E", value);
                fprintf(file, "%s%s", quote, j + 1 < width ? delimiter : end);
            }
        }
        char name[32];
        snprintf(name, sizeof name, "c%zu", column + 1);
        const char *choice = width == 1 && below(2) ? NULL : name + (named ? below(2) : 1);
        check_reads_back(file, &(struct reader_options){{[READER_COLUMN] = choice}}, values, count);
    }
}

static void symmetric_matrices_read_back(void **state)
{
    (void)state;
    for (int trial = 0; trial < 100; trial++) {
        double values[9 * 9];
        size_t n = 1 + below(9);
        bool sparse = below(2);
        FILE *file = tmpfile();
        fprintf(file, "%%%%MatrixMarket matrix %s real symmetric\n%zu %zu ",
                sparse ? "coordinate" : "array", n, n);
        if (sparse)
            fprintf(file, "%zu", n * (n + 1) / 2);
        for (size_t j = 0; j < n; j++) {
            for (size_t i = j; i < n; i++) {
                fputs(PICK("\n", "\r\n", "\n% note\n"), file);
                if (sparse)
                    fprintf(file, "%zu\t%zu ", i + 1, j + 1);
                fprintf(file, "%.17g", values[i * n + j] = values[j * n + i] = random_value());
            }
        }
        check_reads_back(file, &(struct reader_options){0}, values, n * n);
    }
}

static void damaged_files_do_no_harm(void **state)
{
    (void)state;
    static const char samples[][96] = {
        "\0001.5\n-2e-3\r\n1.0D+00\n", "\2t\na,b\n\"x\ny\",1\nz,NA\n", "\4\n1.234,5;2\n3;4\n",
        "\0%%MatrixMarket matrix coordinate complex hermitian\n2 2 1\n2 1 3 4\n",
        "\0\x93NUMPY\1\0\x32\0{'descr':'>f4','fortran_order':True,'shape':(2,2)}0123456789abcdef"};
    for (size_t trial = 0; trial < 2000; trial++) {
        uint8_t bytes[sizeof *samples];
        size_t size = sizeof bytes;
        memcpy(bytes, samples[trial % (sizeof samples / sizeof *samples)], size);
        while (bytes[size - 1] == 0)
            size--;
        for (size_t changes = below(3); changes-- > 0;)
            bytes[below(size)] = below(2) ? bytes[below(size)] : (uint8_t)random_bits();
        assert_int_equal(LLVMFuzzerTestOneInput(bytes, below(4) ? size : below(size)), 0);
    }
}

int main(void)
{
    const char *chosen = getenv("SAMESUM_TEST_SEED");
    long seed = chosen ? strtol(chosen, NULL, 0) : 1;
    printf("SAMESUM_TEST_SEED=%ld\n", seed);
    srand48(seed);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_round_as_in_mpfr), cmocka_unit_test(midpoints_fail_over),
        cmocka_unit_test(tables_read_back), cmocka_unit_test(symmetric_matrices_read_back),
        cmocka_unit_test(damaged_files_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
