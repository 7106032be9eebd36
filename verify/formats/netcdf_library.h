/* netCDF-C, loaded when a file needs it. Linking it would load some forty libraries at every start
 * of samesum, and with a parallel netCDF an MPI among them. */
#ifndef FORMATS_NETCDF_LIBRARY_H
#define FORMATS_NETCDF_LIBRARY_H

#include "reader.h"

#include <netcdf.h>

// clang-format off
#define NETCDF_FUNCTIONS(X) \
    X(open) X(close) X(strerror) X(inq) X(inq_format) X(inq_grps) X(inq_grpname) X(inq_dim) \
    X(inq_var) X(inq_var_fill) X(inq_type) X(inq_att) X(inq_attname) \
    X(get_att_double) X(get_att_text) X(get_vara_double)
// clang-format on

struct netcdf {
#define DECLARE(name) __typeof__(nc_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    NETCDF_FUNCTIONS(DECLARE)
#undef DECLARE
    struct input *input;
    bool is_open;
    int file;
    uint64_t file_size;
};

struct netcdf_variable {
    int group, id, rank;
    nc_type type;
    int dimensions[NC_MAX_VAR_DIMS];
};

/* Opens the input as netCDF or HDF5, and refuses a file that is cut short. */
bool netcdf_open(struct netcdf *nc, struct input *input);

/* The numeric variable with this name, such as "t" or "ocean/t". With no name, the only one that is
 * not a coordinate. */
bool netcdf_find(struct netcdf *nc, const char *name, struct netcdf_variable *variable);

/* Whether a call succeeded. If not, records why. */
bool netcdf_check(const struct netcdf *nc, int status);

#endif
