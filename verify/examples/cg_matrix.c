#include "cg_matrix.h"

#include "formats/reader.h"

#include <err.h>
#include <limits.h>
#include <stdlib.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        errx(EXIT_FAILURE, "out of memory");
    return memory;
}

int first_row(int order, int rank, int ranks)
{
    return (int)((long long)order * rank / ranks);
}

static struct matrix empty_matrix(int order, int rank, int ranks)
{
    int first = first_row(order, rank, ranks), rows = first_row(order, rank + 1, ranks) - first;
    return (struct matrix){order, first, rows, allocate((size_t)order, sizeof(double)),
                           .starts = allocate((size_t)rows + 1, sizeof(size_t))};
}

static void add_element(struct matrix *a, int row, int column, double value)
{
    if (row == column)
        a->diagonal[row] += value;
    if (row < a->first || row >= a->first + a->rows)
        return;
    if (a->count == a->capacity) {
        a->capacity = 2 * a->capacity + 1024;
        struct element *grown = realloc(a->elements, a->capacity * sizeof *grown);
        if (!grown)
            errx(EXIT_FAILURE, "out of memory");
        a->elements = grown;
    }
    a->elements[a->count++] = (struct element){row, column, value};
    a->starts[row - a->first + 1]++;
}

static void find_starts(struct matrix *a)
{
    for (int i = 0; i < a->rows; i++)
        a->starts[i + 1] += a->starts[i];
}

struct matrix stencil_matrix(int side, int rank, int ranks)
{
    struct matrix a = empty_matrix(side * side * side, rank, ranks);
    for (int row = a.first; row < a.first + a.rows; row++)
        for (int point = 0; point < 27; point++) {
            int x = row % side + point % 3 - 1;
            int y = row / side % side + point / 3 % 3 - 1;
            int z = row / side / side + point / 9 - 1;
            int column = (z * side + y) * side + x;
            if (x >= 0 && x < side && y >= 0 && y < side && z >= 0 && z < side)
                add_element(&a, row, column, column == row ? 26 : -1);
        }
    find_starts(&a);
    return a;
}

/* A file may give one position twice, so the value breaks ties. */
static int by_position(const void *left, const void *right)
{
    const struct element *a = left, *b = right;
    if (a->row != b->row)
        return a->row - b->row;
    return a->column != b->column ? a->column - b->column
                                  : (a->value > b->value) - (a->value < b->value);
}

struct matrix read_matrix(const char *path, int rank, int ranks)
{
    struct reader reader;
    if (!reader_open(&reader, path))
        errx(EXIT_FAILURE, "%s", reader_error(&reader));
    struct shape shape = reader.shape;
    if (!shape.declared || shape.is_complex || shape.rows != shape.columns || shape.rows > INT_MAX)
        errx(EXIT_FAILURE, "%s: this is not a real square matrix of under 2^31 rows", path);
    struct matrix a = empty_matrix((int)shape.rows, rank, ranks);
    for (struct entry entry; reader_next(&reader, &entry);)
        add_element(&a, (int)entry_row(&shape, &entry), (int)entry_column(&shape, &entry),
                    entry.value);
    if (reader_error(&reader))
        errx(EXIT_FAILURE, "%s", reader_error(&reader));
    reader_close(&reader);
    for (int row = 0; row < a.order; row++)
        if (!(a.diagonal[row] > 0))
            errx(EXIT_FAILURE, "%s: not positive definite: row %d has %g on the diagonal", path,
                 row + 1, a.diagonal[row]);
    if (a.count > 0)
        qsort(a.elements, a.count, sizeof *a.elements, by_position);
    find_starts(&a);
    return a;
}

void free_matrix(struct matrix *a)
{
    free(a->diagonal);
    free(a->starts);
    free(a->elements);
}
