#include "parts.h"
#include "error.h"

#include <stdlib.h>

enum { PARTS_ON_STACK = 256 };

int ssum_total_parts(const char *name, const struct enclosure *own, struct enclosure *totals,
                     size_t count, MPI_Comm comm)
{
    int size;
    RETURN_IF_ERROR(MPI_Comm_size(comm, &size));
    size_t ranks = (size_t)size, width = ranks < PARTS_ON_STACK ? PARTS_ON_STACK / ranks : 1;
    struct enclosure on_stack[PARTS_ON_STACK], *on_heap = NULL, *parts = on_stack;
    if (ranks > PARTS_ON_STACK)
        parts = on_heap = malloc(ranks * sizeof *parts);
    if (!parts)
        return ssum_raise(comm, MPI_ERR_NO_MEM, name, "cannot allocate a part for each rank");
    int code = MPI_SUCCESS;
    for (size_t first = 0; first < count && code == MPI_SUCCESS; first += width) {
        width = count - first < width ? count - first : width;
        int bytes = (int)(width * sizeof *own);
        code = MPI_Allgather(own + first, bytes, MPI_BYTE, parts, bytes, MPI_BYTE, comm);
        samesum_private_partial_add(&(struct matrix){parts, ranks, width, width}, totals + first);
    }
    free(on_heap);
    return code;
}
