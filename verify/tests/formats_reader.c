#include "formats/pairs.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define MATRIX "%%MatrixMarket matrix "
#define SPARSE MATRIX "coordinate real general\n"
#define DENSE MATRIX "array real general\n"

/* An unlinked temporary file that can still be opened by a path. */
struct file {
    FILE *stream;
    char path[32];
};

static struct file file_of(const char *bytes, size_t size)
{
    struct file file = {.stream = tmpfile()};
    assert_non_null(file.stream);
    assert_int_equal(fwrite(bytes, 1, size, file.stream), size);
    rewind(file.stream);
    snprintf(file.path, sizeof file.path, "/dev/fd/%d", fileno(file.stream));
    return file;
}

/* `expected` is all the values, or else begins with ':' and is how the error starts after the path.
 */
static void check_outcome(const char *values, const char *error, const char *expected)
{
    if (!error)
        assert_string_equal(values, expected);
    else if (*expected != ':' || strncmp(strchr(error, ':'), expected, strlen(expected)) != 0)
        fail_msg("got \"%s\", expected \"%s\"", error, expected);
}

/* Entries are written as position=value. */
static void check_file(const char *bytes, size_t size, struct reader_options options,
                       const char *expected)
{
    struct file file = file_of(bytes, size);
    char values[256] = "";
    struct reader reader;
    reader_open_with(&reader, file.path, &options);
    for (struct entry entry; reader_next(&reader, &entry);) {
        size_t used = strlen(values);
        snprintf(values + used, sizeof values - used, "%s%" PRIu64 "=%g", used ? " " : "",
                 entry.position, entry.value);
        if (reader.shape.is_complex)
            snprintf(strchr(values, '\0'), 16, "%+gi", entry.imaginary);
    }
    check_outcome(values, reader_error(&reader), expected);
    reader_close(&reader);
    fclose(file.stream);
}

static void check_bytes(const char *bytes, size_t size, const char *expected)
{
    check_file(bytes, size, (struct reader_options){0}, expected);
}

static void check_with(const char *text, struct reader_options options, const char *expected)
{
    check_file(text, strlen(text), options, expected);
}

#define OPTIONS(...) ((struct reader_options){{__VA_ARGS__}})
#define COLUMN(choice) OPTIONS([READER_COLUMN] = (choice))

static void check(const char *text, const char *expected)
{
    check_bytes(text, strlen(text), expected);
}

/* Pairs are written as x*y. */
static void check_pairs(const char *x_text, const char *y_text, const char *expected)
{
    struct file x_file = file_of(x_text, strlen(x_text)), y_file = file_of(y_text, strlen(y_text));
    char values[256] = "";
    struct pairs pairs;
    pairs_open(&pairs, (char *[]){x_file.path, y_file.path}, (struct reader_options[2]){0});
    for (struct entry x, y; pairs_next(&pairs, &x, &y);) {
        size_t used = strlen(values);
        snprintf(values + used, sizeof values - used, "%s%g*%g", used ? " " : "", x.value, y.value);
    }
    check_outcome(values, pairs_error(&pairs), expected);
    pairs_close(&pairs);
    fclose(x_file.stream);
    fclose(y_file.stream);
}

static void reads_text_as_it_is_saved(void **state)
{
    (void)state;
    check("1\n2", "0=1 1=2");
    check("\u22121.5\n\u2212inf\n", "0=-1.5 1=-inf");
    check("1\n\u2212-2\n", ":2: ");
    check("\xef\xbb\xbf"
          "1\r\n\r\n2\r\n",
          "0=1 1=2");
    check("# title\r1\r2\r", "0=1 1=2");
    check(" \t1\t # one\n  # none\n\n2 \n\n", "0=1 1=2");
}

static void refuses_bad_text(void **state)
{
    (void)state;
    check("", ": no numbers");
    check("# title\n\n", ":2: no numbers");
    check("1\r\n2 3\r\n4", ":2: 2 fields");
    check("1\n\n1,234\n5", ":3: '1,234' has a comma");
    check("1,234\n", ":1: several columns, and none is chosen");
    check("1\n#N/A\n", ":2: '#N/A' is not a number");
    check("flux\nabout 5\n1\n2\n", ":2: 2 fields");
    check("flux\n", ":1: 'flux' is not a number");
    static const char *const not_headings[] = {"NA",   "1.5x",    "$3",   "(2)",
                                               "****", "#DIV/0!", "1e999"};
    for (size_t i = 0; i < sizeof not_headings / sizeof *not_headings; i++) {
        char text[32];
        snprintf(text, sizeof text, "%s\n1\n2\n", not_headings[i]);
        check(text, ":1: '");
    }
    check("1\xc2\xa0\n", ":1: '1\\xc2\\xa0' is not a number");
    check_bytes("1\n2\0003\n", 6, ":2: a NUL byte");
    check_bytes("1\n\0", 3, ":2: a NUL byte");
    check_bytes("\xff\xfe\x31\0\n\0", 6, ":1: a NUL byte");
}

static void reads_tables(void **state)
{
    (void)state;
    check("Run 42, second try\n\nflux\n1\n2\n", "0=1 1=2");
    check("flux,\n1,\n2,\n,\n", "0=1 1=2");
    check_with("Rows:,2\nt,Flux \ns,W m-2\n7, 1\n8, 2\n", COLUMN("flux"), "0=1 1=2");
    check_with("sep=;\na;b\nx, y;1\nz;2\n", COLUMN("2"), "0=1 1=2");
    check_with("# t flux\n 7  1.0D+00\n 8  2 # last\n", COLUMN("flux"), "0=1 1=2");
    check_with("site\t2020\nNew York\t1\n", COLUMN("2020"), "0=1");
    check_with("T,t\n1,2\n", COLUMN("t"), "0=2");
    check_with("1 2 3\n4\n", COLUMN("all"), "0=1 1=2 2=3 3=4");
    check_with("a:1\n", OPTIONS([READER_COLUMN] = "2", [READER_DELIMITER] = ":"), "0=1");
    check_with("9\n1\n2\nend\n", OPTIONS([READER_LINES] = "2-3"), "0=1 1=2");
    check_with("1,5\n1.234,5\n", OPTIONS([READER_DECIMAL] = ","), "0=1.5 1=1234.5");
    check_with("1,234\n", OPTIONS([READER_DECIMAL] = "."), "0=1234");
    check_with("a,b\n1,NA\n2,\n3,-9.0\n4,5\n",
               OPTIONS([READER_COLUMN] = "b", [READER_MISSING] = "na,-9"), "3=5");
#ifdef HAVE_LIBCSV
    check_with("a,b\n\"x,\"\"y\"\"\n9\",\"1\"\nz,2\n", COLUMN("b"), "0=1 1=2");
    check_with("a,b\r\n\"x\r\n\r\ny\",1\r\nz,2\r\n", COLUMN("2"), "0=1 1=2");
    check_with("a,\"b\n(m)\"\nx,1\nz,2\n", COLUMN("2"), "0=1 1=2");
    check_with("\"a title\na,b\n\"x\",1\nz,2\n", COLUMN("b"), "0=1 1=2");
    check_with("a,b\nx,1\n\"y,2\nz,3\n", COLUMN("b"), ":3: a quote is not closed");
#endif
}

static void refuses_doubtful_tables(void **state)
{
    (void)state;
    check("a,b\n1,2\n", ":1: several columns, and none is chosen. Pass --column with one of 1 'a'");
    check_with("a,b\n1,2\n", COLUMN("3"), ":1: no column is named '3'");
    check_with("a,a\n1,2\n", COLUMN("a"), ":1: 2 columns are named 'a'");
    check_with("a\n1,5\n2,5\n", COLUMN("a"), ":1: these names do not line up");
    check_with("a,b\nx,1,234\ny,2\nz,3\n", COLUMN("b"), ":2: 3 fields");
    check_with("a,b\nx,1,234\ny,2\nz,3\n", COLUMN("2"), ":2: 3 fields");
    check_with("a,b\nx,\ny,2\n", COLUMN("b"), ":2: an empty cell");
    check_with("a,b\nx,n/a\ny,2\n", COLUMN("b"), ":2: 'n/a' is not a number");
    check_with("a;b\nx;1,5\n", COLUMN("b"), ":2: '1,5' has a comma");
    check_with("a,b\nx,1\nTotal,1\n", COLUMN("b"), ":3: 'Total' looks like a row of totals");
    check_with(",0\n0,5\n1,6\n", COLUMN("2"), ":1: this may be a heading or data");
    check_with("a,b\n#ff0000,1\nred,2\n", COLUMN("b"), ":2: '#ff0000,1' may be a comment or a row");
    check_with("x;1\n#7;2\n", COLUMN("2"), ":2: '#7;2' may be a comment or a row");
    check_with("6 1\n#7 2\n", COLUMN("2"), "0=1");
    check_with("#a,b\nx,1\n# y,5\n#z\nw,2\n", COLUMN("b"), "0=1 1=2");
    check_with("Flux by site\nsite year flux\n1 2 3\n", COLUMN("flux"), ":2: this line and line 1");
    check_with("# plot v here\n# t x v\n1 2 3\n", COLUMN("v"), ":2: this line and line 1");
    check_with("1,5 2,5\n3,5 4,5\n", COLUMN("1"), ":1: these commas may mark decimals");
    check_with("1.5\n", OPTIONS([READER_DECIMAL] = ","), ":1: '1.5' is not a number with");
    check_with("1\n", OPTIONS([READER_LINES] = "3-2"), ": '3-2' is not a range");
}

static void keeps_an_empty_first_column(void **state)
{
    (void)state;
    check_with("a\tb\n\t1\n\t2\n", COLUMN("b"), "0=1 1=2");
    check_with("a\tb\n\t1\n\t2\n", COLUMN("2"), "0=1 1=2");
    check_with("a\tb\n\t1\n\t2\n", COLUMN("1"), ":2: an empty cell");
    check_with("\t1\n\t2\nx\t3\n", COLUMN("2"), "0=1 1=2 2=3");
    check_with("\t1\t\n\t2\t\n", COLUMN("2"), "0=1 1=2");
    check_with("\t1\t8\n\t2\t9\n", COLUMN("2"), "0=1 1=2");
    check_with("\t1\n\t2\n", COLUMN("1"), ": the tab before each row");
    check_with("\t1,5\n\t2,5\n", COLUMN("2"), ": the tab before each row");
    check_with("\t1\n", OPTIONS([READER_COLUMN] = "1", [READER_DELIMITER] = " "), "0=1");
    check_with("\t1 8\n\t2 9\n", COLUMN("2"), "0=8 1=9");
    check("\t1\n\t2\n", "0=1 1=2");
}

static void tells_narrow_cells_from_banners(void **state)
{
    (void)state;
    check("1\n########\n2\n", ":2: '########' may be a comment or a spreadsheet cell");
    check("flux\r\n1\r\n ### \r\n", ":3: ' ### ' may be");
    check("1,\n###,\n", ":2: '###,' may be");
    check_with("a,b\n###,1\n2,3\n", COLUMN("a"), ":2: '###,1' may be");
    check_with("1 2\n### 3\n", COLUMN("1"), ":2: '### 3' may be");
    check_with("1\n####\n2\n", OPTIONS([READER_MISSING] = "####"), "0=1 2=2");
    check_with("1 2 3\n4 #### 6\n", COLUMN("all"), ":2: '####'");
    check_with("1 2 3\n4 5 ### remark\n", COLUMN("all"), "0=1 1=2 2=3 3=4 4=5");
    check("########\n1\n2\n", "0=1 1=2");
    check("########\n# Run 4\n########\nflux\n########\n1\n#\n### part 2\n2\n", "0=1 1=2");
    check_with("####,\na,b\n1,2\n####\n3,4\n", COLUMN("1"), "0=1 1=3");

    static const char first_cell[] = "flux\n####\n1\n";
    struct file file = file_of(first_cell, strlen(first_cell));
    struct reader reader;
    reader_open_with(&reader, file.path, &(struct reader_options){0});
    assert_non_null(strstr(reader.input.note, "took the hashes down to line 2"));
    reader_close(&reader);
    fclose(file.stream);
}

static void refuses_summary_rows(void **state)
{
    (void)state;
    check_with("a,b\nx,1\nMean,1\n", COLUMN("b"), ":3: 'Mean' looks like");
    check_with("a,b\nx,1\nGrand Total,1\n", COLUMN("b"), ":3: 'Grand Total' looks like");
    check_with("a,b\n1,x\n1,Total\n", COLUMN("a"), ":3: 'Total' looks like");
    check_with("1 x\n1 AVERAGE:\n", COLUMN("1"), ":2: 'AVERAGE:' looks like");
    check_with("mean,total\n1,Meander\n", COLUMN("mean"), "0=1");
    check_with("1,x\n2,Mean\n", OPTIONS([READER_COLUMN] = "1", [READER_LINES] = "-2"), "0=1 1=2");
}

static void keeps_matrix_integers_exact(void **state)
{
    (void)state;
#define INTEGERS MATRIX "array integer general\n"
    check(INTEGERS "3 1\n9007199254740992\n-09007199254740994\n1.0e22\n",
          "0=9.0072e+15 1=-9.0072e+15 2=1e+22");
    check(INTEGERS "1 1\n9007199254740993\n", ":3: '9007199254740993' is not a decimal integer");
    check(INTEGERS "1 1\n-18446744073709551617\n", ":3: '-18446744073709551617' is not a decimal");
    check(INTEGERS "1 1\n1e23\n", ":3: '1e23' is not a decimal integer");
    check(DENSE "1 1\n9007199254740993\n", "0=9.0072e+15");
}

static void check_npy(const char *header, const char *data, const char *expected)
{
    char bytes[256];
    int size = snprintf(bytes, sizeof bytes, "\x93NUMPY\1%c%c%c%s%s", 0, (int)strlen(header), 0,
                        header, data);
    check_bytes(bytes, (size_t)size, expected);
}

#define NPY(type, shape) "{'descr': " type ", 'fortran_order': False, 'shape': " shape ", }\n"

static void refuses_bad_binary_files(void **state)
{
    (void)state;
    check_npy(NPY("'|i1'", "(2L,)"), "\1\xff", "0=1 1=-1");
    check_npy(NPY("'|i1'", "(1,)"), "\1\2", ": more data follows");
    check_npy(NPY("'<f8'", "(1000000000000000,)"), "", ": the header declares 1000000000000000");
    check_npy(NPY("'<f8'", "(4294967296, 4294967296)"), "", ": an array of 2^64");
    check_npy(NPY("'<f8'", "(-1,)"), "", ": the .npy header is malformed");
    check_npy(NPY("'|O'", "()"), "", ": '|O' is not");
    check_npy(NPY("[('a', '<f8')]", "()"), "", ": a structured array");
    check_npy(NPY("'<u8'", "()"), "\1\1\1\1\1\1\1\1", ": no double is equal");
    check_bytes("\x93NUMPY\2\0\xff\xff\xff\xff", 12, ": a .npy header of over");
    check_with("12345", OPTIONS([READER_TYPE] = "f32"), ": the size is not a multiple of 4");
    check_with("1234", OPTIONS([READER_TYPE] = "real"), ": 'real' is not a --type");
    check_file("\10\0\0\0abcdefgh\10\0\0\0", 16, OPTIONS([READER_TYPE] = "f64le"),
               ": this has the record markers");
}

static void lines_cross_the_buffer_end(void **state)
{
    (void)state;
    static char text[2 * INPUT_BUFFER_SIZE];
    for (size_t blanks = INPUT_BUFFER_SIZE - 12; blanks <= INPUT_BUFFER_SIZE + 1; blanks++) {
        memset(text, '\n', blanks);
        snprintf(text + blanks, sizeof text - blanks, "125\r\n375");
        check(text, "0=125 1=375");

        char error[32];
        snprintf(error, sizeof error, ":%zu: 'x'", blanks + 2);
        snprintf(text + blanks, sizeof text - blanks, "125\r\nx\r\n");
        check(text, error);
    }
    memset(text, '0', sizeof text);
    check_bytes(text, sizeof text, ":1: a line of 64 KiB");
}

static void reads_full_matrices(void **state)
{
    (void)state;
    check(SPARSE "% note\n\n2 3 2\n2 3 1.5\n1 1 -1D0\n", "5=1.5 0=-1");
    check(SPARSE "2 2 0\n", "");
    check(MATRIX "coordinate integer symmetric\n2 2 2\n1 1 7\n2 1 3\n", "0=7 1=3 2=3");
    check(MATRIX "coordinate real skew-symmetric\n2 2 1\n2 1 3\n", "1=3 2=-3");
    check(MATRIX "Coordinate PATTERN Symmetric\r\n2 2 2\r\n2 1\r\n2 2", "1=1 2=1 3=1");
    check(MATRIX "coordinate complex hermitian\n2 2 1\n2 1 3 4\n", "1=3+4i 2=3-4i");
    check(MATRIX "array complex skew-symmetric\n2 2\n3 4\n", "1=3+4i 2=-3-4i");
    check(DENSE "2 2\n1\n2\n3\n4\n", "0=1 1=2 2=3 3=4");
    check(MATRIX "array real symmetric\n3 3\n1\n2\n3\n4\n5\n6\n",
          "0=1 1=2 3=2 2=3 6=3 4=4 5=5 7=5 8=6");
    check(MATRIX "array real skew-symmetric\n3 3\n1\n2\n3\n", "1=1 3=-1 2=2 6=-2 5=3 7=-3");
}

static void refuses_bad_matrix_headers(void **state)
{
    (void)state;
    check(SPARSE "9 9 1000000000000\n1 1 1\n", ":2: the file is too short");
    check(MATRIX "coordinate real\n", ":1: expected '%%MatrixMarket matrix");
    check(MATRIX "packed real general\n", ":1: 'packed' is not");
    check(MATRIX "array rational general\n", ":1: 'rational' is not");
    check(MATRIX "array real hermitian\n", ":1: 'hermitian' is not");
    check(MATRIX "array pattern general\n", ":1: a pattern matrix cannot");
    check(SPARSE, ":1: expected the size");
    check(DENSE "2 2 4\n", ":2: expected the size");
    check(SPARSE "2 -2 1\n", ":2: '-2' is not a whole number");
    check(MATRIX "array real symmetric\n2 3\n", ":2: a symmetric matrix must be square");
    check(DENSE "4294967296 4294967296\n", ":2: an array of 2^64 cells");
}

static void refuses_bad_matrix_entries(void **state)
{
    (void)state;
    check(SPARSE "2 2 2\n1 1 1\n", ":3: the file ends after 1 of 2 entries");
    check(DENSE "1 1\n1\n2\n", ":4: more entries than the 1 declared");
    check(SPARSE "2 3 1\n3 1 1\n", ":3: row 3 is outside 1 to 2");
    check(SPARSE "2 3 1\n1 0 1\n", ":3: column 0 is outside 1 to 3");
    check(SPARSE "2 2 1\n1 1\n", ":3: expected an entry");
    check(SPARSE "2 2 1\n1 1 1 0\n", ":3: expected an entry");
    check(MATRIX "array integer general\n1 1\n1.5\n", ":3: '1.5' is not an integer");
    check(MATRIX "coordinate real symmetric\n2 2 1\n1 2 1\n", ":3: a symmetric matrix stores");
    check(MATRIX "coordinate real skew-symmetric\n2 2 1\n1 1 1\n", ":3: a skew-symmetric matrix");
}

static void pairs_by_position(void **state)
{
    (void)state;
    check_pairs("1\n# note\n2\n", "3\n4\n", "1*3 2*4");
    check_pairs(SPARSE "2 2 2\n2 2 5\n1 1 6\n", SPARSE "2 2 2\n1 2 7\n2 2 8\n", "6*0 0*7 5*8");
    check_pairs(MATRIX "array real symmetric\n2 2\n1\n2\n3\n", DENSE "2 2\n4\n5\n6\n7\n",
                "1*4 2*5 2*6 3*7");
    check_pairs("1\n2\n3\n", SPARSE "1 3 1\n1 2 9\n", "1*0 2*9 3*0");
    check_pairs(DENSE "2 1\n1\n2\n", DENSE "1 2\n3\n4\n", "1*3 2*4");
}

static void refuses_what_does_not_pair(void **state)
{
    (void)state;
    check_pairs("1\n2\n3\n", "1\n", ": length 3 differs from length 1");
    check_pairs("1\n2\n", SPARSE "3 1 0\n", ": length 2 differs from length 3");
    check_pairs("1\n2\n", "1\nx\n", ":2: 'x'");
    check_pairs(SPARSE "2 3 0\n", SPARSE "3 2 0\n", ": a 2 x 3 array pairs only");
    check_pairs("1\n2\n3\n4\n", SPARSE "2 2 0\n", ": a 2 x 2 array pairs only");
    check_pairs(SPARSE "2 1 2\n2 1 1\n2 1 1\n", "1\n2\n", ": row 2, column 1 is given twice");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_text_as_it_is_saved),
                                       cmocka_unit_test(refuses_bad_text),
                                       cmocka_unit_test(lines_cross_the_buffer_end),
                                       cmocka_unit_test(reads_full_matrices),
                                       cmocka_unit_test(refuses_bad_matrix_headers),
                                       cmocka_unit_test(refuses_bad_matrix_entries),
                                       cmocka_unit_test(reads_tables),
                                       cmocka_unit_test(refuses_doubtful_tables),
                                       cmocka_unit_test(keeps_an_empty_first_column),
                                       cmocka_unit_test(tells_narrow_cells_from_banners),
                                       cmocka_unit_test(refuses_summary_rows),
                                       cmocka_unit_test(keeps_matrix_integers_exact),
                                       cmocka_unit_test(refuses_bad_binary_files),
                                       cmocka_unit_test(pairs_by_position),
                                       cmocka_unit_test(refuses_what_does_not_pair)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
