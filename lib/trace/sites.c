/* A frame is stored as a module and an offset, which address randomisation does not change. */
#include "sites.h"
#include "keyed.h"
#include "stamp.h"
#include "values.h"

#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>

enum { MOST_BUILD_ID_BYTES = 64 };
_Static_assert(2 * MOST_BUILD_ID_BYTES >= TRACE_STAMP_SIZE, "a stamp must fit in its place");

struct known_module {
    uint64_t key, number;
};

static struct keyed_set sites, modules;

struct search {
    uintptr_t address, base;
    const char *path;
    char build_id[2 * MOST_BUILD_ID_BYTES + 1];
};

static void read_build_id(const char *notes, const ElfW(Phdr) * segment, char *hex)
{
    size_t mask = segment->p_align == 8 ? 7 : 3;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        size_t contents = (at + sizeof *note + note->n_namesz + mask) & ~mask;
        at = (contents + note->n_descsz + mask) & ~mask;
        if (at > segment->p_memsz || note->n_type != NT_GNU_BUILD_ID ||
            note->n_namesz != sizeof "GNU" || memcmp(note + 1, "GNU", sizeof "GNU") != 0)
            continue;
        for (size_t i = 0; i < note->n_descsz && i < MOST_BUILD_ID_BYTES; i++)
            snprintf(hex + 2 * i, 3, "%02x", (unsigned char)notes[contents + i]);
    }
}

static int find_module(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    const ElfW(Phdr) *segments = module->dlpi_phdr, *end = segments + module->dlpi_phnum;
    for (const ElfW(Phdr) *segment = segments; segment < end; segment++)
        if (segment->p_type == PT_LOAD &&
            search->address - module->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            search->path = *module->dlpi_name ? module->dlpi_name : "/proc/self/exe";
    if (!search->path)
        return false;
    search->base = module->dlpi_addr;
    for (const ElfW(Phdr) *segment = segments; segment < end; segment++)
        if (segment->p_type == PT_NOTE) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            read_build_id((const char *)(search->base + segment->p_vaddr), segment,
                          search->build_id);
    return true;
}

static bool is_one_of(const char *path, const char *const *patterns)
{
    const char *slash = strrchr(path, '/');
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, slash ? slash + 1 : path, 0) == 0)
            return true;
    return false;
}

/* Between the program and this code. */
static const char *const wrappers[] = {"libsamesum*", "libmpi.*",  "libmpi_*",
                                       "libmpifort*", "libmpich*", "libmpicxx*",
                                       "libfmpich*",  "MPI.*.so",  NULL};
/* Above the program. Which thread runs a region must not change its site. */
static const char *const runtimes[] = {"libc.so*", "libpthread*", "libgomp*", "libomp*",
                                       "libiomp*", "libpython*",  NULL};

static bool number_module(struct trace_writer *writer, struct search *search, uint64_t *number)
{
    struct known_module fresh = {trace_hash_text(search->base, search->path), modules.count};
    const struct known_module *known = ssum_keyed_find(&modules, fresh.key);
    *number = known ? known->number : fresh.number;
    if (known)
        return true;
    char path[PATH_MAX];
    if (!*search->build_id)
        trace_stamp(search->path, search->build_id);
    ssum_trace_put_module(writer,
                          &(struct trace_module){realpath(search->path, path) ? path : search->path,
                                                 search->build_id});
    return ssum_keyed_add(&modules, &fresh, sizeof fresh);
}

static bool add_frames(struct trace_writer *writer, const struct stack *stack,
                       struct trace_site *site)
{
    for (size_t i = 0; i < stack->depth && site->frame_count < TRACE_MOST_FRAMES; i++) {
        struct search search = {.address = (uintptr_t)stack->returns[i]};
        if (!dl_iterate_phdr(find_module, &search) || is_one_of(search.path, runtimes))
            break;
        /* The interpreter's own frames say nothing that its line does not. */
        if (stack->script_file && strcmp(search.path, "/proc/self/exe") == 0)
            break;
        if (is_one_of(search.path, wrappers))
            continue;
        struct trace_frame *frame = &site->frames[site->frame_count++];
        frame->offset = search.address - search.base;
        if (!number_module(writer, &search, &frame->module))
            return false;
    }
    return true;
}

struct known_site *ssum_trace_site(struct trace_writer *writer, const struct trace_subject *subject,
                                   const char *label, const struct stack *stack,
                                   uint64_t value_budget)
{
    const char *file = stack->script_file ? stack->script_file : "";
    const unsigned kind[] = {subject->level, subject->type.real, subject->type.shape,
                             subject->operation, subject->delivery};
    uint64_t key = trace_hash((uint64_t)stack->script_line, kind, sizeof kind);
    key = trace_hash_text(trace_hash_text(trace_hash_text(key, subject->name), label), file);
    key = trace_hash(key, stack->returns, stack->depth * sizeof *stack->returns);
    struct known_site *known = ssum_keyed_find(&sites, key);
    if (known)
        return known;

    struct trace_site site = {.subject = *subject,
                              .label = label,
                              .script_file = file,
                              .script_function =
                                  stack->script_function ? stack->script_function : "",
                              .script_line = (uint64_t)stack->script_line};
    if (!add_frames(writer, stack, &site))
        return NULL;
    ssum_trace_put_site(writer, &site);
    return ssum_keyed_add(&sites, &(struct known_site){key, sites.count, value_budget},
                          sizeof *known);
}
