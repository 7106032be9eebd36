#include "executable.h"

#include "command.h"

#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *executable_find(const char *name)
{
    if (strchr(name, '/'))
        return copy_text(name);
    for (const char *folder = getenv("PATH"); folder;) {
        int length = (int)strcspn(folder, ":");
        char path[PATH_MAX];
        struct stat status;
        snprintf(path, sizeof path, "%.*s%s/%s", length, folder, length == 0 ? "." : "", name);
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0)
            return copy_text(path);
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    return NULL;
}

static bool read_at(int file, size_t offset, void *data, size_t size)
{
    return pread(file, data, size, (off_t)offset) == (ssize_t)size;
}

static bool has_interpreter(int file, const Elf64_Ehdr *header)
{
    Elf64_Phdr segment;
    for (size_t i = 0; i < header->e_phnum; i++)
        if (read_at(file, header->e_phoff + i * sizeof segment, &segment, sizeof segment) &&
            segment.p_type == PT_INTERP)
            return true;
    return false;
}

static bool read_section(int file, const Elf64_Ehdr *header, size_t index, Elf64_Shdr *section)
{
    return index < header->e_shnum &&
           read_at(file, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

/* MPI libraries make their MPI_ names weak, so only weak functions need their names read. */
static bool table_defines_mpi(int file, const Elf64_Shdr *table, const Elf64_Shdr *names)
{
    enum { BATCH = 1024 };
    static const char wanted[] = "MPI_Finalize";
    size_t total = table->sh_size / sizeof(Elf64_Sym);
    for (size_t first = 0; first < total; first += BATCH) {
        Elf64_Sym symbols[BATCH];
        size_t count = total - first < BATCH ? total - first : BATCH;
        if (!read_at(file, table->sh_offset + first * sizeof *symbols, symbols,
                     count * sizeof *symbols))
            return false;
        for (const Elf64_Sym *symbol = symbols; symbol < symbols + count; symbol++) {
            char name[sizeof wanted];
            if (symbol->st_info == ELF64_ST_INFO(STB_WEAK, STT_FUNC) &&
                symbol->st_shndx != SHN_UNDEF &&
                read_at(file, names->sh_offset + symbol->st_name, name, sizeof name) &&
                memcmp(name, wanted, sizeof name) == 0)
                return true;
        }
    }
    return false;
}

static bool contains_mpi(int file, const Elf64_Ehdr *header)
{
    Elf64_Shdr table, names;
    for (size_t i = 0; read_section(file, header, i, &table); i++)
        if (table.sh_type == SHT_SYMTAB && read_section(file, header, table.sh_link, &names))
            return table_defines_mpi(file, &table, &names);
    return false;
}

static const char *find_obstacle(int file)
{
    Elf64_Ehdr header;
    struct stat status;
    if (!read_at(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return NULL; /* a script passes the preload on to what it runs */
    if (header.e_ident[EI_CLASS] != ELFCLASS64)
        return "it is not a 64-bit program";
    if (!has_interpreter(file, &header))
        return "it is statically linked";
    if (contains_mpi(file, &header))
        return "its MPI library is statically linked";
    if (fstat(file, &status) == 0 && (((status.st_mode & S_ISUID) && status.st_uid != getuid()) ||
                                      ((status.st_mode & S_ISGID) && status.st_gid != getgid())))
        return "it is set-user-ID or set-group-ID";
    return NULL;
}

const char *executable_preload_obstacle(const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return NULL; /* exec will say why, unless the file is only unreadable */
    const char *obstacle = find_obstacle(file);
    close(file);
    return obstacle;
}
