/* The Matrix Market exchange format: https://math.nist.gov/MatrixMarket/formats.html
 * Yields the full matrix, so an entry below the diagonal of a symmetric one comes out twice. */
#include "format.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum storage { COORDINATE, ARRAY };
enum field { REAL, DOUBLE, INTEGER, PATTERN, COMPLEX };
enum symmetry { GENERAL, SYMMETRIC, SKEW_SYMMETRIC, HERMITIAN };

static const char banner[] = "%%MatrixMarket";
static const char *const storages[] = {"coordinate", "array", NULL};
static const char *const fields[] = {"real", "double", "integer", "pattern", "complex", NULL};
static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", "hermitian",
                                         NULL};

struct matrix {
    enum storage storage;
    enum field field;
    enum symmetry symmetry;
    uint64_t entries_declared, entries_read;
    uint64_t row, column; /* of the entry being read, from 0 */
    bool mirror_due;
    struct entry mirror;
};

static bool recognises(const struct input *input)
{
    return input_starts_with(input, banner);
}

static int find_word(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (strcasecmp(word, words[i]) == 0)
            return i;
    return -1;
}

static bool read_banner(struct input *input, struct matrix *matrix)
{
    char *words[5];
    if (input_fields(input, '\0', words, 5) != 5 || strcasecmp(words[0], banner) != 0 ||
        strcasecmp(words[1], "matrix") != 0)
        return input_fail(input, "expected '%s matrix FORMAT FIELD SYMMETRY'", banner);
    int storage = find_word(words[2], storages);
    int field = find_word(words[3], fields);
    int symmetry = find_word(words[4], symmetries);
    if (storage < 0)
        return input_fail_field(input, words[2], "is not coordinate or array");
    if (field < 0)
        return input_fail_field(input, words[3], "is not real, integer, complex or pattern");
    if (symmetry < 0 || (symmetry == HERMITIAN && field != COMPLEX))
        return input_fail_field(input, words[4],
                                "is not general, symmetric, skew-symmetric or complex hermitian");
    if (field == PATTERN && (storage == ARRAY || symmetry == SKEW_SYMMETRIC))
        return input_fail(input, "a pattern matrix cannot be an array or skew-symmetric");
    matrix->storage = (enum storage)storage;
    matrix->field = (enum field)field;
    matrix->symmetry = (enum symmetry)symmetry;
    return true;
}

/* The first row that is stored in a column. */
static uint64_t top_row(const struct matrix *matrix, uint64_t column)
{
    return matrix->symmetry == GENERAL ? 0 : column + (matrix->symmetry == SKEW_SYMMETRIC);
}

static bool read_size(struct reader *reader)
{
    struct input *input = &reader->input;
    struct matrix *matrix = reader->state;
    struct shape *shape = &reader->shape;
    bool sparse = matrix->storage == COORDINATE;
    char *words[3];
    if (input_fields(input, '%', words, 3) != (sparse ? 3U : 2U))
        return input_fail(input, "expected the size, as 'ROWS COLUMNS%s'",
                          sparse ? " ENTRIES" : "");
    for (size_t i = 0; i < 2; i++) {
        uint64_t extent;
        if (!format_count(input, words[i], &extent) || !format_add_extent(reader, extent))
            return false;
    }
    if (matrix->symmetry != GENERAL && shape->rows != shape->columns)
        return input_fail(input, "a %s matrix must be square", symmetries[matrix->symmetry]);
    shape->is_complex = matrix->field == COMPLEX;
    shape->scattered = sparse || matrix->symmetry != GENERAL;
    if (sparse)
        return format_count(input, words[2], &matrix->entries_declared);

    uint64_t cells = shape->rows * shape->columns;
    uint64_t diagonal = matrix->symmetry == SKEW_SYMMETRIC ? 0 : shape->rows;
    matrix->entries_declared =
        matrix->symmetry == GENERAL ? cells : (cells - shape->rows) / 2 + diagonal;
    matrix->row = top_row(matrix, 0);
    return true;
}

static bool read_header(struct reader *reader)
{
    struct matrix *matrix = reader->state;
    if (!read_banner(&reader->input, matrix) || !read_size(reader))
        return false;
    return matrix->entries_declared <= input_bytes_left(&reader->input) ||
           input_fail(&reader->input, "the file is too short for %" PRIu64 " entries",
                      matrix->entries_declared);
}

static bool read_index(struct input *input, const char *word, const char *axis, uint64_t extent,
                       uint64_t *index)
{
    if (!format_count(input, word, index))
        return false;
    if (*index < 1 || *index > extent)
        return input_fail(input, "%s %" PRIu64 " is outside 1 to %" PRIu64, axis, *index, extent);
    --*index;
    return true;
}

static bool read_coordinates(struct reader *reader, char *const *words)
{
    struct input *input = &reader->input;
    struct matrix *matrix = reader->state;
    if (!read_index(input, words[0], "row", reader->shape.rows, &matrix->row) ||
        !read_index(input, words[1], "column", reader->shape.columns, &matrix->column))
        return false;
    /* A file that stores both triangles would otherwise have them counted twice. */
    if (matrix->row < top_row(matrix, matrix->column))
        return input_fail(input, "a %s matrix stores only entries %sbelow the diagonal",
                          symmetries[matrix->symmetry],
                          matrix->symmetry == SKEW_SYMMETRIC ? "" : "on or ");
    return true;
}

/* Whether the whole number that was rounded from a word has the word's significant digits. */
static bool has_same_digits(const char *word, double value)
{
    char digits[DBL_MAX_10_EXP + 2];
    snprintf(digits, sizeof digits, "%.0f", fabs(value));
    const char *digit = digits;
    for (word += strcspn(word, "123456789"); *word && strchr(".0123456789", *word); word++)
        if (*word != '.' && *word != (*digit ? *digit++ : '0'))
            return false;
    return digit[strspn(digit, "0")] == '\0';
}

static bool read_value(struct input *input, enum field field, const char *word, double *value)
{
    if (!format_real(input, word, value))
        return false;
    if (field == INTEGER && !(isfinite(*value) && *value == trunc(*value)))
        return input_fail_field(input, word, "is not an integer, as the first line says it is");
    if (field == INTEGER && fabs(*value) >= 0x1p53 && !has_same_digits(word, *value))
        return input_fail_field(input, word, "is not a decimal integer that a double equals");
    return true;
}

/* Parses the next data line into the matrix's row and column, and a value. */
static bool read_stored(struct reader *reader, struct entry *entry)
{
    struct input *input = &reader->input;
    struct matrix *matrix = reader->state;
    char *words[4];
    size_t count = input_fields(input, '%', words, 4);
    if (matrix->entries_read == matrix->entries_declared)
        return count > 0 && input_fail(input, "more entries than the %" PRIu64 " declared",
                                       matrix->entries_declared);
    if (count == 0)
        return input_fail(input, "the file ends after %" PRIu64 " of %" PRIu64 " entries",
                          matrix->entries_read, matrix->entries_declared);
    matrix->entries_read++;

    size_t indices = matrix->storage == ARRAY ? 0 : 2;
    size_t parts = matrix->field == PATTERN ? 0 : matrix->field == COMPLEX ? 2 : 1;
    if (count != indices + parts)
        return input_fail(input, "expected an entry of %zu fields, not %zu", indices + parts,
                          count);
    if (matrix->storage == COORDINATE && !read_coordinates(reader, words))
        return false;
    entry->value = 1;
    return (parts < 1 || read_value(input, matrix->field, words[indices], &entry->value)) &&
           (parts < 2 || format_real(input, words[indices + 1], &entry->imaginary));
}

static bool read_entry(struct reader *reader, struct entry *entry)
{
    struct matrix *matrix = reader->state;
    if (matrix->mirror_due) {
        matrix->mirror_due = false;
        *entry = matrix->mirror;
        return true;
    }
    if (!read_stored(reader, entry))
        return false;

    uint64_t rows = reader->shape.rows;
    entry->position = matrix->column * rows + matrix->row;
    if (matrix->symmetry != GENERAL && matrix->row != matrix->column) {
        matrix->mirror_due = true;
        matrix->mirror.position = matrix->row * rows + matrix->column;
        matrix->mirror.value = matrix->symmetry == SKEW_SYMMETRIC ? -entry->value : entry->value;
        matrix->mirror.imaginary =
            matrix->symmetry == SYMMETRIC ? entry->imaginary : -entry->imaginary;
    }
    if (matrix->storage == ARRAY && ++matrix->row == rows)
        matrix->row = top_row(matrix, ++matrix->column);
    return true;
}

const struct format matrix_market_format = {.recognises = recognises,
                                            .state_size = sizeof(struct matrix),
                                            .read_header = read_header,
                                            .read_entry = read_entry};
