#include "linkage.h"
#include "mpi/fate.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_BAD_LINKAGE = 2 };

/* The binary interfaces, each told by the first of these symbols that a library exports. */
static const struct family {
    const char *name, *symbol;
} families[] = {{"Open MPI", "ompi_mpi_comm_world"},
                {"MPICH", "MPIR_Dup_fn"},
                {"the standard MPI ABI", "MPI_Abi_get_version"},
                {"an MPI library of another kind", "PMPI_Finalize"}};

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

/* That of the MPI library which a loaded object is or needs, or else NULL. */
static const struct family *family_of(const char *path)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle)
        return NULL;
    const struct family *found = NULL;
    for (size_t i = 0; !found && i < sizeof families / sizeof *families; i++)
        found = dlsym(handle, families[i].symbol) ? &families[i] : NULL;
    dlclose(handle);
    return found;
}

/* Looks object by object, as a Python module's MPI library is not in the global scope. Calling
 * dlopen from within the iteration could deadlock with another thread's. */
static const struct family *find_family_other_than(const struct family *ours)
{
    for (size_t index = 1;; index++) { /* the first is the program, whose scope holds them all */
        struct search search = {.skip = index};
        if (!dl_iterate_phdr(copy_path, &search))
            return NULL;
        const struct family *family = family_of(search.path);
        if (family && family != ours)
            return family;
    }
}

static Dl_info drop_in(void)
{
    Dl_info self = {0};
    dladdr(families, &self);
    return self;
}

const char *ssum_drop_in_path(void)
{
    return drop_in().dli_fname;
}

static bool bypasses_drop_in(const char *function)
{
    const void *address = dlsym(RTLD_DEFAULT, function);
    Dl_info holder;
    return address && dladdr(address, &holder) && holder.dli_fbase != drop_in().dli_fbase;
}

void ssum_check_linkage(void)
{
    const struct family *ours = family_of(ssum_drop_in_path());
    const struct family *other = ours ? find_family_other_than(ours) : NULL;
    if (other) {
        fprintf(stderr,
                "samesum: this program uses %s, but the drop-in was built for %s. Configure "
                "samesum with MPICC set to the program's MPI compiler.\n",
                other->name, ours->name);
        exit(EXIT_BAD_LINKAGE);
    }
    /* A function whose address no program takes, since that could move it into the program. */
    if (bypasses_drop_in("PMPI_Reduce_scatter_block")) {
        fputs("samesum: the MPI library comes before the drop-in, so reductions would bypass it. "
              "Link to a shared MPI library, with -lsamesum_pmpi ahead of it.\n",
              stderr);
        exit(EXIT_BAD_LINKAGE);
    }
}

void ssum_warn_of_newer_mpi(void)
{
    static const char *const added[] = {"PMPI_Allreduce_init", "PMPI_Allreduce_c",
                                        "PMPI_Request_get_status_all"};
    for (size_t i = 0; i < sizeof added / sizeof *added; i++)
        if (bypasses_drop_in(added[i]))
            fprintf(stderr,
                    "samesum: this MPI library is newer than the drop-in's, and %s and its kin "
                    "bypass the drop-in. If the program calls them, rebuild samesum.\n",
                    added[i] + 1);
}

static struct segment {
    uintptr_t start, size;
} own_code;

static int match_own_code(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size, (void)data;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &object->dlpi_phdr[i];
        struct segment segment = {object->dlpi_addr + header->p_vaddr, header->p_memsz};
        if (header->p_type == PT_LOAD &&
            (uintptr_t)samesum_private_fate_of_passed - segment.start < segment.size)
            own_code = segment;
    }
    return own_code.size > 0;
}

static void find_own_code(void)
{
    dl_iterate_phdr(match_own_code, NULL);
}

bool ssum_is_own_code(const void *address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_own_code);
    return (uintptr_t)address - own_code.start < own_code.size;
}
