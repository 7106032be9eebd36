#include "names.h"

#include "symbols.h"
#include "trace/values.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { NAMES_VERSION = 1 };

struct module *names_module(struct names *names, const struct trace_module *seen)
{
    uint64_t key = trace_hash_text(0, seen->build_id);
    struct module *module = ssum_keyed_find(&names->modules, key);
    if (!module)
        module = keyed_insert(&names->modules,
                              &(struct module){.key = key,
                                               .name = text_printable(text_file_name(seen->path)),
                                               .build_id = text_printable(seen->build_id)},
                              sizeof *module);
    bool repeated =
        module->path_count > 0 && strcmp(module->paths[module->path_count - 1], seen->path) == 0;
    if (!module->symbols && !repeated)
        *APPEND(module->paths, module->path_count) = copy_text(seen->path);
    return module;
}

static bool find_symbols(struct module *module)
{
    while (!module->symbols && module->path_count > 0) {
        char *path = module->paths[--module->path_count];
        module->symbols = symbols_open(path, module->build_id);
        free(path);
    }
    return module->symbols;
}

const json_t *names_frame(struct names *names, struct module *module, uint64_t offset)
{
    names->frames = names->frames ? names->frames : json_object();
    char *key = text_printf("%s+%#" PRIx64, module->build_id, offset);
    if (!json_object_get(names->frames, key) && find_symbols(module))
        json_object_set_new(names->frames, key, symbols_look_up(module->symbols, offset));
    const json_t *places = json_object_get(names->frames, key);
    names->missing = places ? names->missing : module;
    free(key);
    return places;
}

bool names_load(struct names *names, const char *folder)
{
    char *path = text_printf("%s/names.json", folder);
    bool absent = access(path, F_OK) != 0;
    json_error_t error;
    json_t *file = absent ? NULL : json_load_file(path, 0, &error), *frames = NULL;
    int version = 0;
    names->frames = names->frames ? names->frames : json_object();
    bool loaded = file &&
                  json_unpack(file, "{siso}", "version", &version, "frames", &frames) == 0 &&
                  version == NAMES_VERSION && json_object_update(names->frames, frames) == 0;
    if (!absent && !loaded)
        complain("%s is damaged, or from another version of samesum; delete it", path);
    json_decref(file);
    free(path);
    return absent || loaded;
}

bool names_store(const struct names *names, const char *folder)
{
    char *path = text_printf("%s/names.json", folder), *draft = text_printf("%s.new", path);
    json_t *file = json_pack("{sisO}", "version", NAMES_VERSION, "frames", names->frames);
    bool stored = json_dump_file(file, draft, JSON_INDENT(1) | JSON_SORT_KEYS) == 0 &&
                  rename(draft, path) == 0;
    if (!stored) {
        complain("%s: %s", path, strerror(errno));
        unlink(draft);
    }
    json_decref(file);
    free(draft);
    free(path);
    return stored;
}

static void free_module(void *item)
{
    struct module *module = item;
    while (module->path_count > 0)
        free(module->paths[--module->path_count]);
    symbols_close(module->symbols);
    free(module->paths);
    free(module->name);
    free(module->build_id);
    free(module);
}

void names_free(struct names *names)
{
    ssum_keyed_free(&names->modules, free_module);
    json_decref(names->frames);
}
