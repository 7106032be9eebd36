/* The subcommands, and what they share. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stddef.h>
#include <stdint.h>

enum status { STATUS_OK, STATUS_MISMATCH, STATUS_TROUBLE };

/* Each takes its own arguments, with "samesum NAME" as argv[0]. */
enum status command_sum(int argc, char **argv);
enum status command_dot(int argc, char **argv);
enum status command_run(int argc, char **argv);
enum status command_verify(int argc, char **argv);
enum status command_diff(int argc, char **argv);
enum status command_study(int argc, char **argv);
enum status command_info(int argc, char **argv);

/* Prints "samesum: message" on standard error. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/* reallocarray and strdup, but they end the program when memory runs out. */
__attribute__((returns_nonnull)) void *resize(void *array, size_t count, size_t size);
char *copy_text(const char *text);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
