#include "command.h"
#include "locate.h"

#include <argp.h>
#include <mpfr.h>
#include <samesum.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum status command_info(int argc, char **argv)
{
    static const struct argp argp = {.doc = "Print facts about this build and this CPU."};
    argp_parse(&argp, argc, argv, 0, NULL, NULL);

    printf("version: %s\n", samesum_version());
    printf("compiler: %s%s\n", strstr(__VERSION__, "Clang") ? "" : "GCC ", __VERSION__);
    printf("kernels in use: %s\n", samesum_isa());
    printf("kernels available:");
    for (size_t i = 0; samesum_isa_available(i); i++)
        printf(" %s", samesum_isa_available(i));
    printf("\noracle: MPFR %s, GMP %s\n", mpfr_get_version(), gmp_version);
#ifdef NETCDF_LIBRARY
    puts("netCDF-C: " NETCDF_LIBRARY);
#else
    puts("netCDF-C: none, built without it");
#endif
#ifdef HAVE_MPI
    char *worker = locate_worker(), *drop_in = locate_drop_in();
    printf("MPI launcher: %s\nMPI worker: %s\ndrop-in: %s\n", MPIEXEC, worker, drop_in);
    free(drop_in);
    free(worker);
#else
    puts("MPI launcher: none, built without MPI");
#endif
    return STATUS_OK;
}
