#include "site.h"

#include "trace/values.h"

#include <inttypes.h>

/* Fewer than a trace may hold, so that the depth of the wrappers does not matter. */
enum { MOST_FRAMES_NAMED = 8 };

struct address_entry {
    uint64_t key;
    struct site *site;
};

static uint64_t hash_kind(const struct trace_site *recorded)
{
    const struct trace_subject *subject = &recorded->subject;
    const unsigned char kind[] = {(unsigned char)subject->level, (unsigned char)subject->type.real,
                                  (unsigned char)subject->type.shape,
                                  (unsigned char)subject->operation,
                                  (unsigned char)subject->delivery};
    return trace_hash_text(trace_hash(0, kind, sizeof kind), recorded->label);
}

static void add_place(struct site *site, const char *function, const char *file, int line,
                      const char *address)
{
    struct place *place = APPEND(site->places, site->place_count);
    *place = (struct place){text_printable(function), text_printable(file), line, NULL};
    place->name = *file && line > 0 ? text_printf("%s:%d", text_file_name(place->file), line)
                                    : copy_text(address);
    char *inner = site->path;
    site->path = inner ? text_printf("%s/%s", place->name, inner) : copy_text(place->name);
    free(inner);
    if (!*site->label)
        site->key = trace_hash_text(trace_hash_text(site->key, place->function), place->name);
}

static void add_frame(struct site *site, const json_t *places, const struct module *module,
                      uint64_t offset)
{
    char *address = text_printf("%s+%#" PRIx64, module->name, offset);
    if (!places)
        add_place(site, "", "", 0, address);
    for (size_t i = 0; i < json_array_size(places); i++) {
        const char *function = "", *file = "";
        int line = 0;
        json_unpack(json_array_get(places, i), "{sssssi}", "function", &function, "file", &file,
                    "line", &line);
        add_place(site, function, file, line, address);
    }
    free(address);
}

static struct site describe(struct names *names, const struct trace_site *recorded,
                            struct module *const *modules)
{
    struct site site = {.key = hash_kind(recorded),
                        .subject = recorded->subject,
                        .label = text_printable(recorded->label)};
    site.subject.name = text_printable(recorded->subject.name);
    size_t first = 0; /* past the outermost frame of a library that was linked statically */
    const json_t *places[TRACE_MOST_FRAMES];
    for (size_t i = 0; i < recorded->frame_count; i++) {
        const struct trace_frame *frame = &recorded->frames[i];
        places[i] = names_frame(names, modules[frame->module], frame->offset);
        if (places[i] && json_array_size(places[i]) == 0)
            first = i + 1;
    }
    for (size_t i = first; i < recorded->frame_count && i < first + MOST_FRAMES_NAMED; i++)
        add_frame(&site, places[i], modules[recorded->frames[i].module],
                  recorded->frames[i].offset);
    if (*recorded->script_file || site.place_count == 0)
        add_place(&site, recorded->script_function, recorded->script_file,
                  (int)recorded->script_line, "unknown");
    return site;
}

struct site site_copy(const struct site *site)
{
    struct site copy = *site;
    copy.subject.name = copy_text(site->subject.name);
    copy.label = copy_text(site->label);
    copy.path = copy_text(site->path);
    copy.places = resize(NULL, site->place_count, sizeof *copy.places);
    for (size_t i = 0; i < site->place_count; i++) {
        const struct place *place = &site->places[i];
        copy.places[i] = (struct place){copy_text(place->function), copy_text(place->file),
                                        place->line, copy_text(place->name)};
    }
    return copy;
}

void site_release(struct site *site)
{
    for (size_t i = 0; i < site->place_count; i++) {
        free(site->places[i].function);
        free(site->places[i].file);
        free(site->places[i].name);
    }
    free(site->places);
    free(site->label);
    free(site->path);
    free((char *)site->subject.name);
}

struct site *site_table_add(struct site_table *table, const struct trace_site *recorded,
                            struct module *const *modules)
{
    uint64_t key =
        trace_hash_text(hash_kind(recorded) ^ recorded->script_line, recorded->script_file);
    for (size_t i = 0; i < recorded->frame_count; i++)
        key = trace_mix(trace_mix(key ^ modules[recorded->frames[i].module]->key) ^
                        recorded->frames[i].offset);
    const struct address_entry *known = ssum_keyed_find(&table->by_address, key);
    if (known)
        return known->site;

    /* A compiler may emit one line's call several times. */
    struct site fresh = describe(table->names, recorded, modules);
    fresh.number = table->by_name.count;
    struct site *site = ssum_keyed_find(&table->by_name, fresh.key);
    if (site)
        site_release(&fresh);
    else
        site = keyed_insert(&table->by_name, &fresh, sizeof fresh);
    keyed_insert(&table->by_address, &(struct address_entry){key, site}, sizeof *known);
    return site;
}

static void free_site(void *site)
{
    site_release(site);
    free(site);
}

void site_table_free(struct site_table *table)
{
    ssum_keyed_free(&table->by_address, free);
    ssum_keyed_free(&table->by_name, free_site);
}
