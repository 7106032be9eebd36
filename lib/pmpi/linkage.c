#include "linkage.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_BAD_LINKAGE = 2 };

/* A symbol that every library of the other binary interface exports. */
#ifdef OPEN_MPI
#define OUR_MPI "Open MPI"
#define OTHER_MPI "MPICH or an MPI derived from it"
#define OTHER_SYMBOL "MPIR_Dup_fn"
#else
#define OUR_MPI "MPICH"
#define OTHER_MPI "Open MPI"
#define OTHER_SYMBOL "ompi_mpi_comm_world"
#endif

struct search {
    size_t skip;
    char path[PATH_MAX];
};

static int copy_path(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    if (search->skip-- > 0)
        return false;
    snprintf(search->path, sizeof search->path, "%s", object->dlpi_name);
    return true;
}

/* Looks object by object, as a Python module's MPI library is not in the global scope. Calling
 * dlopen from within the iteration could deadlock with another thread's. */
static bool other_mpi_is_loaded(void)
{
    bool found = false;
    for (size_t index = 0; !found; index++) {
        struct search search = {.skip = index};
        if (!dl_iterate_phdr(copy_path, &search))
            break;
        void *handle = dlopen(*search.path ? search.path : NULL, RTLD_LAZY | RTLD_NOLOAD);
        if (handle) {
            found = dlsym(handle, OTHER_SYMBOL) != NULL;
            dlclose(handle);
        }
    }
    return found;
}

static bool is_in_drop_in(const void *address)
{
    static const char anchor;
    Dl_info theirs, ours;
    return dladdr(address, &theirs) && dladdr(&anchor, &ours) && theirs.dli_fbase == ours.dli_fbase;
}

static _Noreturn void refuse(const char *cause)
{
    fprintf(stderr, "samesum: %s\n", cause);
    exit(EXIT_BAD_LINKAGE);
}

void ssum_check_linkage(void)
{
    if (other_mpi_is_loaded())
        refuse("this program uses " OTHER_MPI ", but the drop-in was built for " OUR_MPI
               ". Configure samesum with MPICC set to the program's MPI compiler.");
    /* A function whose address no program takes, since that could move it into the program. */
    if (!is_in_drop_in(dlsym(RTLD_DEFAULT, "PMPI_Reduce_scatter_block")))
        refuse("the MPI library comes before the drop-in, so reductions would bypass it. Link to "
               "a shared MPI library, with -lsamesum_pmpi ahead of it.");
}
