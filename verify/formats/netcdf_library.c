#include "netcdf_library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool netcdf_check(const struct netcdf *nc, int status)
{
    return status == NC_NOERR || input_fail(nc->input, "%s", nc->strerror(status));
}

/* Never unloaded, as HDF5 cleans up at exit. */
static bool load(struct netcdf *nc)
{
    void *library = dlopen(NETCDF_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) &&(*(void **)&nc->name = dlsym(library, "nc_" #name))
    return (library NETCDF_FUNCTIONS(FIND)) ||
           input_fail(nc->input, "cannot load netCDF-C: %s", dlerror());
#undef FIND
}

/* The library must seek, so a pipe is copied to a file, which loses its name once it is open. */
static bool open_copy(struct netcdf *nc)
{
    const char *directory = getenv("TMPDIR");
    char path[PATH_MAX], block[1 << 16];
    snprintf(path, sizeof path, "%s/samesum-XXXXXX", directory && *directory ? directory : "/tmp");
    int file = mkstemp(path);
    FILE *copy = file < 0 ? NULL : fdopen(file, "w");
    bool copied = copy;
    nc->file_size = 0;
    for (size_t size; copied && (size = input_read(nc->input, block, sizeof block)) > 0;) {
        copied = fwrite(block, 1, size, copy) == size;
        nc->file_size += size;
    }
    if (!copy || fclose(copy) != 0 || !copied)
        input_fail(nc->input, "cannot copy it to %s: %s", path, strerror(errno));
    bool opened =
        !input_failed(nc->input) && netcdf_check(nc, nc->open(path, NC_NOWRITE, &nc->file));
    if (file >= 0)
        unlink(path);
    return opened;
}

/* Sizes are doubles so that no claim overflows them. They are exact for any real file. */
static double padded(double size)
{
    return 4 * __builtin_ceil(size / 4);
}

static double type_size(const struct netcdf *nc, nc_type type)
{
    size_t size = 0;
    nc->inq_type(nc->file, type, NULL, &size);
    return (double)size;
}

static double attributes_size(const struct netcdf *nc, int variable, int count, double word)
{
    double size = 4 + word;
    for (int i = 0; i < count; i++) {
        char name[NC_MAX_NAME + 1] = "";
        nc_type type = NC_BYTE;
        size_t length = 0;
        nc->inq_attname(nc->file, variable, i, name);
        nc->inq_att(nc->file, variable, name, &type, &length);
        size += 2 * word + 4 + padded((double)strlen(name)) +
                padded((double)length * type_size(nc, type));
    }
    return size;
}

/* The least that a classic file with this header takes, by the grammar in netCDF's "File Format
 * Specifications". The library would read what is cut off as zeros. */
static double classic_size(const struct netcdf *nc, int format)
{
    double word = format == NC_FORMAT_CDF5 ? 8 : 4, offset = format == NC_FORMAT_CLASSIC ? 4 : 8;
    int dimension_count = 0, variable_count = 0, attribute_count = 0, unlimited = -1;
    nc->inq(nc->file, &dimension_count, &variable_count, &attribute_count, &unlimited);
    double size = 12 + 3 * word + attributes_size(nc, NC_GLOBAL, attribute_count, word);
    char name[NC_MAX_NAME + 1] = "";
    for (int i = 0; i < dimension_count; i++) {
        nc->inq_dim(nc->file, i, name, NULL);
        size += 2 * word + padded((double)strlen(name));
    }
    size_t records = 0, record_variables = 0;
    double record_size = 0, unpadded_record_size = 0;
    for (int i = 0; i < variable_count; i++) {
        struct netcdf_variable v = {0};
        nc->inq_var(nc->file, i, name, &v.type, &v.rank, v.dimensions, &attribute_count);
        size += (3 + v.rank) * word + 4 + offset + padded((double)strlen(name)) +
                attributes_size(nc, i, attribute_count, word);
        bool is_record = v.rank > 0 && v.dimensions[0] == unlimited;
        double data = type_size(nc, v.type);
        for (int axis = is_record; axis < v.rank; axis++) {
            size_t extent = 0;
            nc->inq_dim(nc->file, v.dimensions[axis], NULL, &extent);
            data *= (double)extent;
        }
        *(is_record ? &record_size : &size) += padded(data);
        if (is_record) {
            nc->inq_dim(nc->file, unlimited, NULL, &records);
            unpadded_record_size = data;
            record_variables++;
        }
    }
    return size + (double)records * (record_variables == 1 ? unpadded_record_size : record_size);
}

bool netcdf_open(struct netcdf *nc, struct input *input)
{
    nc->input = input;
    if (!load(nc))
        return false;
    /* An absolute path also keeps the library from taking the name for a URL. */
    char link[32], path[PATH_MAX];
    snprintf(link, sizeof link, "/dev/fd/%d", fileno(input->stream));
    nc->file_size = input_bytes_left(input);
    nc->is_open = nc->file_size < INT64_MAX && realpath(link, path)
                      ? netcdf_check(nc, nc->open(path, NC_NOWRITE, &nc->file))
                      : open_copy(nc);
    int format;
    if (!nc->is_open || !netcdf_check(nc, nc->inq_format(nc->file, &format)))
        return false;
    if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC)
        return true;
    double needed = classic_size(nc, format);
    return needed <= (double)nc->file_size ||
           input_fail(input, "the file is cut short: its header declares %.0f bytes, not %.0f",
                      needed, (double)nc->file_size);
}

struct search {
    const char *name;
    struct netcdf_variable *found;
    size_t matches;
    char list[2048]; /* of the candidates, for a message */
};

static bool is_coordinate(const struct netcdf *nc, const struct netcdf_variable *variable,
                          const char *name)
{
    char dimension[NC_MAX_NAME + 1];
    return variable->rank == 1 &&
           nc->inq_dim(variable->group, variable->dimensions[0], dimension, NULL) == NC_NOERR &&
           strcmp(name, dimension) == 0;
}

static bool search_variables(const struct netcdf *nc, int group, const char *prefix,
                             struct search *search)
{
    int count = 0;
    nc->inq(group, NULL, &count, NULL, NULL);
    for (int id = 0; id < count; id++) {
        struct netcdf_variable v = {.group = group, .id = id};
        char name[NC_MAX_NAME + 1], path[PATH_MAX];
        if (!netcdf_check(nc, nc->inq_var(group, id, name, &v.type, &v.rank, v.dimensions, NULL)))
            return false;
        if (v.type == NC_CHAR || v.type > NC_UINT64)
            continue;
        snprintf(path, sizeof path, "%s%s", prefix, name);
        size_t used = strlen(search->list);
        snprintf(search->list + used, sizeof search->list - used, "%s'%s'", used ? ", " : "",
                 excerpt_of(path).text);
        if (search->name ? strcmp(path, search->name) == 0 : !is_coordinate(nc, &v, name)) {
            *search->found = v;
            search->matches++;
        }
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the groups */
static bool search_group(const struct netcdf *nc, int group, const char *prefix,
                         struct search *search)
{
    int count = 0;
    if (!search_variables(nc, group, prefix, search) ||
        !netcdf_check(nc, nc->inq_grps(group, &count, NULL)))
        return false;
    int *children = calloc((size_t)count + 1, sizeof *children);
    bool searched = netcdf_check(nc, children ? nc->inq_grps(group, NULL, children) : NC_ENOMEM);
    for (int i = 0; searched && children && i < count; i++) {
        char name[NC_MAX_NAME + 1] = "", path[PATH_MAX];
        nc->inq_grpname(children[i], name);
        snprintf(path, sizeof path, "%s%s/", prefix, name);
        searched = search_group(nc, children[i], path, search);
    }
    free(children);
    return searched;
}

bool netcdf_find(struct netcdf *nc, const char *name, struct netcdf_variable *variable)
{
    struct search search = {.name = name && *name == '/' ? name + 1 : name, .found = variable};
    if (!search_group(nc, nc->file, "", &search) || search.matches == 1)
        return !input_failed(nc->input);
    if (!*search.list)
        return input_fail(nc->input, "no variable of real numbers or integers in the file");
    if (name)
        return input_fail(nc->input, "no numeric variable '%s'. Pass --variable with one of %s",
                          excerpt_of(name).text, search.list);
    return input_fail(nc->input, "no variable is chosen. Pass --variable with one of %s",
                      search.list);
}
