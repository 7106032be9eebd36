#include "reader.h"

#include "format.h"

#include <stdlib.h>
#include <string.h>

static const struct format *recognise(const struct reader *reader)
{
    static const struct format *const formats[] = {&matrix_market_format, &npy_format,
                                                   &netcdf_format, NULL};
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->recognises(&reader->input))
            return *format;
    return reader->options.given[READER_TYPE] ? &raw_format : &text_format;
}

static bool choose_part(struct reader *reader)
{
    const char **part = &reader->options.given[READER_PART];
    if (*part && strcmp(*part, "real") != 0 && strcmp(*part, "imag") != 0)
        return input_fail_file(&reader->input, "--part takes real or imag");
    if (!reader->shape.is_complex)
        *part = NULL;
    else if (*part)
        reader->shape.is_complex = false;
    return true;
}

bool reader_open_with(struct reader *reader, const char *path, const struct reader_options *options)
{
    reader->shape = (struct shape){.columns = 1};
    reader->options = *options;
    reader->missing_count = 0;
    reader->state = NULL;
    if (!input_open(&reader->input, path))
        return false;
    reader->format = recognise(reader);
    reader->state = calloc(1, reader->format->state_size);
    if (!reader->state)
        return input_fail(&reader->input, "out of memory");
    return reader->format->read_header(reader) && choose_part(reader);
}

bool reader_open(struct reader *reader, const char *path)
{
    return reader_open_with(reader, path, &(struct reader_options){0});
}

void reader_close(struct reader *reader)
{
    if (reader->state && reader->format->close)
        reader->format->close(reader);
    free(reader->state);
    reader->state = NULL;
    input_close(&reader->input);
}

bool reader_next(struct reader *reader, struct entry *entry)
{
    entry->imaginary = 0;
    if (input_failed(&reader->input) || !reader->format->read_entry(reader, entry))
        return false;
    const char *part = reader->options.given[READER_PART];
    if (part) {
        entry->value = *part == 'i' ? entry->imaginary : entry->value;
        entry->imaginary = 0;
    }
    return true;
}

size_t reader_values(struct reader *reader, double *values, size_t capacity)
{
    if (reader->shape.is_complex)
        input_fail_file(&reader->input, "complex numbers: pass --part real or --part imag");
    size_t count = 0;
    while (count < capacity && !input_failed(&reader->input)) {
        if (reader->format->read_run && !reader->options.given[READER_PART])
            count += reader->format->read_run(reader, values + count, capacity - count);
        struct entry entry;
        if (count == capacity || !reader_next(reader, &entry))
            break;
        values[count++] = entry.value;
    }
    return count;
}

bool reader_takes(const struct reader *reader, enum reader_option option)
{
    if (option == READER_PART)
        return reader->options.given[READER_PART] != NULL;
    return reader->format->options >> option & 1;
}

const char *reader_error(const struct reader *reader)
{
    return input_failed(&reader->input) ? reader->input.error : NULL;
}
