/* NumPy's .npy, versions 1 to 3: a Python dictionary that describes the array, then its bytes.
 * https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html */
#include "binary.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, MAX_HEADER = 10000 /* numpy.load's own limit */ };

static bool recognises(const struct input *input)
{
    return input_holds(input, 0, magic);
}

static bool skip(char **text, const char *token)
{
    *text += strspn(*text, " \t\r\n");
    if (strncmp(*text, token, strlen(token)) != 0)
        return false;
    *text += strlen(token);
    return true;
}

static const char *take_string(char **text)
{
    if (!skip(text, "'") && !skip(text, "\""))
        return NULL;
    char *string = *text, *end = strchr(string, string[-1]);
    if (!end)
        return NULL;
    *end = '\0';
    *text = end + 1;
    return string;
}

static bool parse_type(struct reader *reader, char **text)
{
    const char *code = take_string(text);
    if (!code)
        return input_fail(&reader->input, "a structured array: save one field of it");
    for (const struct binary_type *type = binary_types; type->name; type++) {
        if (*code && strchr("<>=|", *code) && strcmp(code + 1, type->numpy_code) == 0) {
            binary_set_type(reader, type, *code);
            return true;
        }
    }
    return input_fail_field(&reader->input, code,
                            "is not float32, float64, complex64, complex128 or an integer type");
}

static bool parse_order(struct reader *reader, char **text)
{
    reader->shape.row_major = skip(text, "False");
    return reader->shape.row_major || skip(text, "True");
}

static bool parse_shape(struct reader *reader, char **text)
{
    if (!skip(text, "("))
        return false;
    for (bool more = true; !skip(text, ")"); more = skip(text, ",")) {
        if (!more || !isdigit((unsigned char)**text))
            return false;
        uint64_t extent = strtoumax(*text, text, 10); /* saturates, and then cannot fit the file */
        skip(text, "L");                              /* from Python 2 */
        if (!format_add_extent(reader, extent))
            return false;
    }
    return reader->shape.declared || format_add_extent(reader, 1);
}

static bool parse_dictionary(struct reader *reader, char *text)
{
    static const struct {
        const char *name;
        bool (*parse)(struct reader *reader, char **text);
    } keys[] = {{"descr", parse_type}, {"fortran_order", parse_order}, {"shape", parse_shape}};
    enum { KEY_COUNT = sizeof keys / sizeof *keys };
    bool seen[KEY_COUNT] = {0};
    if (!skip(&text, "{"))
        return false;
    for (size_t i = 0; i < KEY_COUNT; i++) {
        const char *name = take_string(&text);
        size_t key = 0;
        while (name && key < KEY_COUNT && strcmp(name, keys[key].name) != 0)
            key++;
        if (!name || key == KEY_COUNT || seen[key] || !skip(&text, ":") ||
            !keys[key].parse(reader, &text))
            return false;
        seen[key] = true;
        skip(&text, ",");
    }
    return skip(&text, "}");
}

static bool check_size(struct reader *reader)
{
    const struct binary_type *type = ((struct binary *)reader->state)->type;
    uint64_t declared = reader->shape.rows * reader->shape.columns;
    uint64_t room = input_bytes_left(&reader->input) / type->size / (type->kind == 'c' ? 2 : 1);
    return declared <= room ||
           input_fail(&reader->input,
                      "the header declares %" PRIu64 " values, but there is room for only %" PRIu64,
                      declared, room);
}

static bool read_header(struct reader *reader)
{
    static const char cut_short[] = "the .npy header is cut short";
    struct input *input = &reader->input;
    unsigned char start[MAGIC_SIZE + 2], length[4] = {0};
    if (input_read(input, start, sizeof start) < sizeof start)
        return input_fail(input, cut_short);
    int version = start[MAGIC_SIZE];
    if (version < 1 || version > 3)
        return input_fail(input, ".npy version %d is not 1, 2 or 3", version);
    input_read(input, length, version == 1 ? 2 : 4);
    size_t size = length[0] | (size_t)length[1] << 8;
    if (size > MAX_HEADER || length[2] || length[3])
        return input_fail(input, "a .npy header of over %d bytes", MAX_HEADER);

    char text[MAX_HEADER + 1];
    if (input_read(input, text, size) < size)
        return input_fail(input, cut_short);
    text[size] = '\0';
    if (!parse_dictionary(reader, text))
        return input_fail(input, "the .npy header is malformed");
    return check_size(reader);
}

const struct format npy_format = {.recognises = recognises,
                                  .state_size = sizeof(struct binary),
                                  .read_header = read_header,
                                  .read_entry = binary_read_entry,
                                  .read_run = binary_read_run};
