/* A variable of a netCDF or HDF5 file, unpacked and without its missing values, as in
 * sections 2.5.1 and 8.1 of the CF conventions. */
#include "format.h"

static bool recognises(const struct input *input)
{
    /* HDF5's signature may follow a user block. */
    for (size_t offset = 0; offset < INPUT_BUFFER_SIZE; offset = offset ? 2 * offset : 512)
        if (input_holds(input, offset, "\x89HDF\r\n\x1a\n"))
            return true;
    return input_holds(input, 0, "CDF\1") || input_holds(input, 0, "CDF\2") ||
           input_holds(input, 0, "CDF\5");
}

#ifdef NETCDF_LIBRARY
#include "netcdf_library.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { SLAB_SIZE = 1 << 19 };

static const struct {
    double default_fill; /* bytes have none: any of their values may be data */
    double modulus;      /* of a signed type that _Unsigned can apply to */
} types[] = {[NC_BYTE] = {NAN, 0x1p8},
             [NC_UBYTE] = {NAN, 0},
             [NC_SHORT] = {NC_FILL_SHORT, 0x1p16},
             [NC_USHORT] = {NC_FILL_USHORT, 0},
             [NC_INT] = {NC_FILL_INT, 0x1p32},
             [NC_UINT] = {NC_FILL_UINT, 0},
             [NC_INT64] = {(double)NC_FILL_INT64, 0},
             [NC_UINT64] = {(double)NC_FILL_UINT64, 0},
             [NC_FLOAT] = {NC_FILL_FLOAT, 0},
             [NC_DOUBLE] = {NC_FILL_DOUBLE, 0}};

struct numbers {
    double *values;
    size_t count;
};

struct field {
    struct netcdf nc;
    struct netcdf_variable variable;
    struct numbers markers, scale, offset; /* markers of missing values, as stored */
    double modulus;                        /* added to a value that is stored as negative */
    uint64_t position;
    size_t next, end;
    double slab[SLAB_SIZE];
};

static double *append(struct field *field, struct numbers *numbers, size_t count)
{
    double *grown = reallocarray(numbers->values, numbers->count + count, sizeof *grown);
    if (!netcdf_check(&field->nc, grown ? NC_NOERR : NC_ENOMEM) || !grown)
        return NULL;
    numbers->values = grown;
    numbers->count += count;
    return grown + numbers->count - count;
}

static bool append_attribute(struct field *field, const char *name, struct numbers *numbers)
{
    const struct netcdf *nc = &field->nc;
    int group = field->variable.group, id = field->variable.id;
    size_t length;
    if (nc->inq_att(group, id, name, NULL, &length) != NC_NOERR || length == 0)
        return true;
    double *values = append(field, numbers, length);
    return values && (nc->get_att_double(group, id, name, values) == NC_NOERR ||
                      input_fail(nc->input, "the attribute %s is not a number", name));
}

static bool read_attributes(struct field *field)
{
    const struct netcdf *nc = &field->nc;
    const struct netcdf_variable *v = &field->variable;
    struct numbers *markers = &field->markers;
    int is_unfilled = 0;
    if (!append_attribute(field, "_FillValue", markers) ||
        !netcdf_check(nc, nc->inq_var_fill(v->group, v->id, &is_unfilled, NULL)))
        return false;
    if (markers->count == 0 && !is_unfilled && !isnan(types[v->type].default_fill)) {
        if (!append(field, markers, 1))
            return false;
        markers->values[0] = types[v->type].default_fill;
    }
    if (!append_attribute(field, "missing_value", markers) ||
        !append_attribute(field, "scale_factor", &field->scale) ||
        !append_attribute(field, "add_offset", &field->offset))
        return false;

    char text[sizeof "false"] = "";
    size_t length;
    if (nc->inq_att(v->group, v->id, "_Unsigned", NULL, &length) == NC_NOERR &&
        length < sizeof text && nc->get_att_text(v->group, v->id, "_Unsigned", text) == NC_NOERR &&
        strcasecmp(text, "true") == 0)
        field->modulus = types[v->type].modulus;
    for (size_t i = 0; i < markers->count; i++) {
        double *marker = &markers->values[i];
        if (v->type == NC_FLOAT) /* a float variable often has a double 1e20 as its marker */
            *marker = (float)*marker;
        if (field->modulus > 0 && *marker >= field->modulus / 2)
            *marker -= field->modulus;
    }
    return (field->scale.count <= 1 && field->offset.count <= 1) ||
           input_fail(nc->input, "scale_factor or add_offset has several values");
}

static bool read_header(struct reader *reader)
{
    struct field *field = reader->state;
    struct netcdf *nc = &field->nc;
    struct netcdf_variable *v = &field->variable;
    if (!netcdf_open(nc, &reader->input) ||
        !netcdf_find(nc, reader->options.given[READER_VARIABLE], v))
        return false;
    reader->shape.row_major = true;
    for (int axis = 0; axis < v->rank || axis == 0; axis++) {
        size_t extent = 1;
        if ((v->rank > 0 &&
             !netcdf_check(nc, nc->inq_dim(v->group, v->dimensions[axis], NULL, &extent))) ||
            !format_add_extent(reader, extent))
            return false;
    }
    /* Chunks that were never written take no room, and reading through them could take years. */
    uint64_t cells = reader->shape.rows * reader->shape.columns;
    if (cells >> 28 > 0 && cells >> 14 > nc->file_size)
        return input_fail(&reader->input,
                          "the header declares %" PRIu64 " values, in a file of %" PRIu64 " bytes",
                          cells, nc->file_size);
    return read_attributes(field);
}

/* Reads the largest block from the current position that is contiguous and fits. */
static bool read_slab(struct field *field, const struct shape *shape)
{
    size_t start[SHAPE_MAX_RANK], count[SHAPE_MAX_RANK], size = 1;
    uint64_t rest = field->position;
    bool whole = true; /* along every faster axis */
    for (size_t axis = shape->rank; axis-- > 0; rest /= shape->extents[axis]) {
        start[axis] = rest % shape->extents[axis];
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): start is within the extent, so size > 0
        size_t left = shape->extents[axis] - start[axis], room = whole ? SLAB_SIZE / size : 1;
        count[axis] = left < room ? left : room;
        whole = whole && count[axis] == shape->extents[axis];
        size *= count[axis];
    }
    field->next = 0;
    field->end = size;
    const struct netcdf_variable *v = &field->variable;
    return netcdf_check(&field->nc,
                        field->nc.get_vara_double(v->group, v->id, start, count, field->slab));
}

static bool is_marker(const struct numbers *markers, double value)
{
    for (size_t i = 0; i < markers->count; i++)
        if (value == markers->values[i] || (isnan(value) && isnan(markers->values[i])))
            return true;
    return false;
}

static bool read_entry(struct reader *reader, struct entry *entry)
{
    struct field *field = reader->state;
    while (field->position < reader->shape.rows * reader->shape.columns) {
        if (field->next == field->end && !read_slab(field, &reader->shape))
            return false;
        entry->position = field->position++;
        double value = field->slab[field->next++];
        if (is_marker(&field->markers, value)) {
            reader->missing_count++;
            continue;
        }
        if (field->variable.type >= NC_INT64 && fabs(value) >= 0x1p53)
            return input_fail(&reader->input, "an integer near %g is too long for a double", value);
        if (value < 0)
            value += field->modulus;
        if (field->scale.count > 0)
            value *= field->scale.values[0];
        entry->value = field->offset.count > 0 ? value + field->offset.values[0] : value;
        return true;
    }
    return false;
}

static void close_field(struct reader *reader)
{
    struct field *field = reader->state;
    if (field->nc.is_open)
        field->nc.close(field->nc.file);
    free(field->markers.values);
    free(field->scale.values);
    free(field->offset.values);
}

const struct format netcdf_format = {.recognises = recognises,
                                     .options = 1U << READER_VARIABLE,
                                     .state_size = sizeof(struct field),
                                     .read_header = read_header,
                                     .read_entry = read_entry,
                                     .close = close_field};
#else
static bool refuse(struct reader *reader)
{
    return input_fail(&reader->input,
                      "netCDF or HDF5, and this samesum was built without netCDF-C");
}

const struct format netcdf_format = {
    .recognises = recognises, .state_size = 1, .read_header = refuse};
#endif
