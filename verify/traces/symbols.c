#include "symbols.h"

#include "support.h"
#include "trace/stamp.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fnmatch.h>
#include <stdbool.h>

struct symbols {
    Dwfl *session;
    Dwfl_Module *module;
};

static bool has_build_id(Dwfl_Module *module, const char *hex)
{
    const unsigned char *bytes;
    GElf_Addr address;
    int length = dwfl_module_build_id(module, &bytes, &address);
    bool same = length > 0 && strlen(hex) == 2 * (size_t)length;
    for (int i = 0; same && i < length; i++, hex += 2) {
        char digits[3];
        snprintf(digits, sizeof digits, "%02x", bytes[i]);
        same = memcmp(digits, hex, 2) == 0;
    }
    return same;
}

struct symbols *symbols_open(const char *path, const char *build_id)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    char stamp[TRACE_STAMP_SIZE];
    if (!trace_stamp(path, stamp))
        return NULL;
    struct symbols *symbols = resize(NULL, 1, sizeof *symbols);
    symbols->session = dwfl_begin(&callbacks);
    symbols->module = dwfl_report_elf(symbols->session, "", path, -1, 0, true);
    dwfl_report_end(symbols->session, NULL, NULL);
    if (symbols->module &&
        (strcmp(stamp, build_id) == 0 || has_build_id(symbols->module, build_id)))
        return symbols;
    symbols_close(symbols);
    return NULL;
}

void symbols_close(struct symbols *symbols)
{
    if (symbols)
        dwfl_end(symbols->session);
    free(symbols);
}

/* Where there is a C++ program there is its library, so the command need not link to it. */
static char *demangle(const char *symbol)
{
    void *library = strncmp(symbol, "_Z", 2) == 0 ? dlopen("libstdc++.so.6", RTLD_LAZY) : NULL;
    void *address = library ? dlsym(library, "__cxa_demangle") : NULL;
    char *(*function)(const char *, char *, size_t *, int *);
    memcpy(&function, &address, sizeof function);
    char *name = function ? function(symbol, NULL, NULL, NULL) : NULL;
    if (!name)
        return copy_text(symbol);
    char *parameters = strrchr(name, ')');
    for (int depth = 0; parameters && parameters > name; parameters--) {
        depth += (*parameters == ')') - (*parameters == '(');
        if (depth == 0) {
            *parameters = '\0';
            break;
        }
    }
    return name;
}

static json_t *new_place(const char *function, const char *file, int line)
{
    char *texts[] = {text_printable(function ? function : ""), text_printable(file ? file : "")};
    json_t *place = json_pack("{sssssi}", "function", texts[0], "file", texts[1], "line", line);
    free(texts[0]);
    free(texts[1]);
    return place;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

struct walk {
    Dwarf_Addr address;
    Dwarf_Files *files;
    const char *file;
    int line;
    json_t *places;
};

/* dwarf_getscopes misses the procedures of Fortran modules, and contained ones. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's scopes
static bool add_scopes(struct walk *walk, Dwarf_Die *parent)
{
    Dwarf_Die scope;
    for (int end = dwarf_child(parent, &scope); !end; end = dwarf_siblingof(&scope, &scope)) {
        int tag = dwarf_tag(&scope);
        if (dwarf_haspc(&scope, walk->address) != 1) {
            if (add_scopes(walk, &scope))
                return true;
            continue;
        }
        add_scopes(walk, &scope);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
            json_array_append_new(walk->places,
                                  new_place(dwarf_diename(&scope), walk->file, walk->line));
            walk->file = dwarf_filesrc(walk->files, number_of(&scope, DW_AT_call_file), NULL, NULL);
            walk->line = (int)number_of(&scope, DW_AT_call_line);
        }
        return true;
    }
    return false;
}

static void add_source_places(Dwfl_Module *module, Dwarf_Addr address, json_t *places)
{
    Dwarf_Addr bias;
    /* Unit by unit, as Clang writes no index of addresses. */
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));) {
        struct walk walk = {.address = address - bias, .places = places};
        if (dwarf_haspc(unit, walk.address) != 1)
            continue;
        Dwarf_Line *line = dwarf_getsrc_die(unit, walk.address);
        walk.file = dwarf_linesrc(line, NULL, NULL);
        dwarf_lineno(line, &walk.line);
        dwarf_getsrcfiles(unit, &walk.files, NULL);
        add_scopes(&walk, unit);
        return;
    }
}

static bool is_wrapper(const char *symbol)
{
    static const char *const patterns[] = {
        "samesum_*", "ssum_*", "__samesum*_MOD_*", "_QMsamesum*", "PMPI_*", "pmpi_*", "ompi_*"};
    for (size_t i = 0; symbol && i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], symbol, 0) == 0)
            return true;
    return false;
}

json_t *symbols_look_up(struct symbols *symbols, uint64_t offset)
{
    Dwarf_Addr call = offset - 1; /* the return address may belong to the next line */
    const char *symbol = dwfl_module_addrname(symbols->module, call);
    json_t *places = json_array();
    if (is_wrapper(symbol))
        return places;
    add_source_places(symbols->module, call, places);
    if (json_array_size(places) == 0) {
        char *function = demangle(symbol ? symbol : "");
        json_array_append_new(places, new_place(function, NULL, 0));
        free(function);
    }
    return places;
}
