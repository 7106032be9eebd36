#include "device_memory.h"

#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The memory ends where its pages do, before one more page that is never within reach. */
static struct block {
    struct block *next;
    char *pages, *memory;
    size_t page_bytes;
} * blocks;

void *device_allocate(size_t bytes)
{
    size_t page = (size_t)getpagesize(), page_bytes = (bytes + page - 1) / page * page;
    char *pages = mmap(NULL, page_bytes + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct block *block = malloc(sizeof *block);
    if (pages == MAP_FAILED || !block)
        err(EXIT_FAILURE, "cannot allocate device memory");
    *block = (struct block){blocks, pages, pages + page_bytes - bytes, page_bytes};
    blocks = block;
    return block->memory;
}

void device_free(void *memory)
{
    struct block **link = &blocks;
    while (*link && (*link)->memory != memory)
        link = &(*link)->next;
    struct block *block = *link;
    if (!block)
        errx(EXIT_FAILURE, "%p is not device memory, and cannot be freed", memory);
    *link = block->next;
    munmap(block->pages, block->page_bytes + (size_t)getpagesize());
    free(block);
}

bool device_holds(const void *address)
{
    for (const struct block *block = blocks; block; block = block->next)
        if ((uintptr_t)address - (uintptr_t)block->pages < block->page_bytes)
            return true;
    return false;
}

void device_set_working(bool working)
{
    for (const struct block *block = blocks; block; block = block->next)
        if (mprotect(block->pages, block->page_bytes, working ? PROT_READ | PROT_WRITE : PROT_NONE))
            err(EXIT_FAILURE, "cannot protect device memory");
}
