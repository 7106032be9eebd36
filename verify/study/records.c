#include "records.h"

#include "cli/bits.h"
#include "traces/support.h"

#include <math.h>

json_t *cell_of_number(double value)
{
    if (!isfinite(value))
        return json_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    return value == trunc(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value)
                                                         : json_real(value);
}

json_t *cell_of_text(char *text)
{
    char *printable = text_printable(text);
    json_t *cell = json_string(printable);
    free(printable);
    free(text);
    return cell;
}

char *cell_text(const json_t *cell, bool for_people)
{
    double value = json_number_value(cell);
    if (!json_is_number(cell))
        return copy_text(json_is_string(cell) ? json_string_value(cell) : "");
    if (json_is_integer(cell) && (!for_people || value < 1e10))
        return text_printf("%" JSON_INTEGER_FORMAT, json_integer_value(cell));
    return for_people ? text_printf("%.3g", value) : copy_text(decimal_of(value).text);
}

bool cell_is_number(const json_t *cell)
{
    const char *text = json_string_value(cell);
    char *end = NULL;
    if (text && *text)
        (void)strtod(text, &end);
    return !text || (end && !*end);
}

char *key_text(const char *key)
{
    char *text = copy_text(key);
    for (char *at = text; (at = strchr(at, '_'));)
        *at = ' ';
    return text;
}

/* The apostrophe keeps a spreadsheet from running a label as a formula. */
static void print_csv_cell(FILE *out, const json_t *cell)
{
    char *text = cell_text(cell, false);
    if (cell_is_number(cell)) {
        fputs(text, out);
    } else {
        fputs(strspn(text + strspn(text, " "), "=+-@") > 0 ? "\"'" : "\"", out);
        for (const char *at = text; *at; at++)
            fprintf(out, *at == '"' ? "\"%c" : "%c", *at);
        fputc('"', out);
    }
    free(text);
}

void records_print_csv(FILE *out, json_t *table)
{
    for (size_t line = 0; line <= json_array_size(table); line++) {
        const char *key, *separator = "";
        json_t *cell, *record = json_array_get(table, line > 0 ? line - 1 : 0);
        json_object_foreach (record, key, cell) {
            fprintf(out, "%s%s", separator, line > 0 ? "" : key);
            if (line > 0)
                print_csv_cell(out, cell);
            separator = ",";
        }
        fputc('\n', out);
    }
}

/* As for printf: negative for text, which goes to the left. */
static int column_width(const json_t *table, size_t rows, const char *key)
{
    size_t width = strlen(key);
    bool is_numeric = true;
    for (size_t row = 0; row < rows; row++) {
        const json_t *cell = json_object_get(json_array_get(table, row), key);
        char *text = cell_text(cell, true);
        width = strlen(text) > width ? strlen(text) : width;
        is_numeric &= cell_is_number(cell);
        free(text);
    }
    return is_numeric ? (int)width : -(int)width;
}

void records_print_text(FILE *out, json_t *table, size_t most_rows)
{
    size_t rows = json_array_size(table) < most_rows ? json_array_size(table) : most_rows;
    for (size_t line = 0; line <= rows && rows > 0; line++) {
        const char *key, *separator = "";
        json_t *cell, *record = json_array_get(table, line > 0 ? line - 1 : 0);
        json_object_foreach (record, key, cell) {
            char *text = line > 0 ? cell_text(cell, true) : key_text(key);
            int width = column_width(table, rows, key);
            bool is_last = !json_object_iter_next(record, json_object_key_to_iter(key));
            fprintf(out, "%s%*s", separator, is_last && width < 0 ? 0 : width, text);
            free(text);
            separator = "  ";
        }
        fputc('\n', out);
    }
    if (rows < json_array_size(table))
        fprintf(out, "and %zu more\n", json_array_size(table) - rows);
}
