#include "formats_fuzz.h"

#include "cli/bits.h"
#include "formats/decimal.h"
#include "formats/pairs.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const struct reader_options choices[] = {
    {{0}},
    {{[READER_COLUMN] = "2"}},
    {{[READER_COLUMN] = "b", [READER_MISSING] = "NA,-9"}},
    {{[READER_COLUMN] = "all", [READER_DECIMAL] = "."}},
    {{[READER_COLUMN] = "1", [READER_DECIMAL] = ",", [READER_LINES] = "2-9"}},
    {{[READER_COLUMN] = "2", [READER_DELIMITER] = " "}},
    {{[READER_PART] = "imag", [READER_TYPE] = "complex64be"}},
    {{[READER_TYPE] = "int64"}}};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void compare_with_strtod(const char *text)
{
    double value;
    const char *end = decimal_convert(text, &value);
    if (!end)
        return;
    char *number = strndup(text, (size_t)(end - text)), *letter = strpbrk(number, "dD");
    if (letter)
        *letter = 'e';
    require(bits_of(value) == bits_of(strtod(number, NULL)));
    free(number);
}

/* A file gives the same values in blocks as one at a time, or fails both ways. */
static void compare_ways_to_read(const char *path, const struct reader_options *options)
{
    static struct reader by_entry, by_block;
    reader_open_with(&by_entry, path, options);
    reader_open_with(&by_block, path, options);
    compare_with_strtod(by_entry.input.buffer);
    struct entry entry;
    double values[7];
    for (size_t count; (count = reader_values(&by_block, values, 7)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            require(reader_next(&by_entry, &entry));
            require(bits_of(entry.value) == bits_of(values[i]));
            require(entry.position < by_entry.shape.rows * by_entry.shape.columns);
        }
    }
    size_t more = 0;
    while (reader_next(&by_entry, &entry))
        more++;
    if (!by_block.shape.is_complex)
        require(reader_error(&by_block) ? reader_error(&by_entry) != NULL
                                        : more == 0 && !reader_error(&by_entry));
    reader_close(&by_entry);
    reader_close(&by_block);
}

static void pair_with_itself(char *path, const struct reader_options *options)
{
    static struct pairs pairs;
    pairs_open(&pairs, (char *[]){path, path}, (struct reader_options[]){*options, *options});
    for (struct entry x, y; pairs_next(&pairs, &x, &y);)
        require(bits_of(x.value) == bits_of(y.value));
    pairs_close(&pairs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || memmem(data, size, "CDF", 3) || memmem(data, size, "HDF", 3))
        return 0; /* netCDF-C parses those */
    const struct reader_options *options = &choices[data[0] % (sizeof choices / sizeof *choices)];
    int file = memfd_create("fuzz", 0);
    require(write(file, data + 1, size - 1) == (ssize_t)size - 1);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    compare_ways_to_read(path, options);
    pair_with_itself(path, options);
    close(file);
    return 0;
}
