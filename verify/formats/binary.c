#include "binary.h"

#include <byteswap.h>
#include <endian.h>
#include <float.h>
#include <inttypes.h>
#include <string.h>

const struct binary_type binary_types[] = {
    {"float64", "f8", 'f', 8},     {"f64", "f8", 'f', 8},
    {"float32", "f4", 'f', 4},     {"f32", "f4", 'f', 4},
    {"complex128", "c16", 'c', 8}, {"complex64", "c8", 'c', 4},
    {"int64", "i8", 'i', 8},       {"int32", "i4", 'i', 4},
    {"int16", "i2", 'i', 2},       {"int8", "i1", 'i', 1},
    {"uint64", "u8", 'u', 8},      {"uint32", "u4", 'u', 4},
    {"uint16", "u2", 'u', 2},      {"uint8", "u1", 'u', 1},
    {"bool", "b1", 'u', 1},        {0}};

enum { HOST_IS_LITTLE_ENDIAN = BYTE_ORDER == LITTLE_ENDIAN };

void binary_set_type(struct reader *reader, const struct binary_type *type, char order)
{
    struct binary *binary = reader->state;
    binary->type = type;
    binary->swapped = order == (HOST_IS_LITTLE_ENDIAN ? '>' : '<');
    reader->shape.is_complex = type->kind == 'c';
}

static bool widen_integer(struct input *input, const struct binary *binary,
                          const unsigned char *bytes, double *value)
{
    size_t size = binary->type->size;
    bool little_endian = HOST_IS_LITTLE_ENDIAN != binary->swapped;
    bool negative = binary->type->kind == 'i' && bytes[little_endian ? size - 1 : 0] >> 7;
    uint64_t bits = negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | bytes[little_endian ? size - 1 - i : i];
    uint64_t magnitude = negative ? -bits : bits;
    *value = negative ? -(double)magnitude : (double)magnitude;
    return magnitude == 0 || !(magnitude >> __builtin_ctzll(magnitude) >> DBL_MANT_DIG) ||
           input_fail(input, "no double is equal to the integer %s%" PRIu64, negative ? "-" : "",
                      magnitude);
}

/* Turns the packed numbers at the start of values into doubles: last first, as they grow. */
static bool widen(struct input *input, const struct binary *binary, double *values, size_t count)
{
    const unsigned char *bytes = (unsigned char *)values;
    size_t size = binary->type->size;
    if (binary->type->kind == 'i' || binary->type->kind == 'u') {
        while (count-- > 0)
            if (!widen_integer(input, binary, bytes + count * size, &values[count]))
                return false;
    } else if (size == sizeof(float)) {
        while (count-- > 0) {
            union {
                uint32_t bits;
                float value;
            } number;
            memcpy(&number, bytes + count * sizeof number, sizeof number);
            number.bits = binary->swapped ? bswap_32(number.bits) : number.bits;
            values[count] = number.value;
        }
    } else if (binary->swapped) {
        for (uint64_t bits; count-- > 0;) {
            memcpy(&bits, &values[count], sizeof bits);
            bits = bswap_64(bits);
            memcpy(&values[count], &bits, sizeof bits);
        }
    }
    return true;
}

/* A complex entry takes two places in values. */
size_t binary_read_run(struct reader *reader, double *values, size_t capacity)
{
    struct input *input = &reader->input;
    struct shape *shape = &reader->shape;
    struct binary *binary = reader->state;
    size_t parts = binary->type->kind == 'c' ? 2 : 1, entry_size = parts * binary->type->size;
    uint64_t declared = shape->rows * shape->columns;
    if (shape->declared && capacity > declared - binary->entries_read)
        capacity = declared - binary->entries_read;
    if (capacity == 0 && input_read(input, values, 1) > 0)
        return input_fail(input, "more data follows the %" PRIu64 " values declared", declared);

    size_t bytes = input_read(input, values, capacity * entry_size), count = bytes / entry_size;
    binary->entries_read += count;
    if (shape->declared && count < capacity)
        return input_fail(input, "the file ends after %" PRIu64 " of %" PRIu64 " values",
                          binary->entries_read, declared);
    if (bytes % entry_size != 0)
        return input_fail(input, "the size is not a multiple of %zu bytes, so this is not just %s",
                          entry_size, binary->type->name);
    if (!shape->declared)
        shape->rows = binary->entries_read;
    return widen(input, binary, values, count * parts) ? count : 0;
}

bool binary_read_entry(struct reader *reader, struct entry *entry)
{
    double parts[2] = {0};
    uint64_t position = ((struct binary *)reader->state)->entries_read;
    if (binary_read_run(reader, parts, 1) == 0)
        return false;
    *entry = (struct entry){position, parts[0], parts[1]};
    return true;
}
