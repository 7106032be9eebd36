/* Settings from the environment. They are read when a library is loaded, so a wrong one stops the
 * program, with a message and exit status 2, before it has done any work. */
#ifndef SAMESUM_SETTING_H
#define SAMESUM_SETTING_H

#include <samesum.h>

enum { EXIT_BAD_SETTING = 2 };

/* The index of the variable's value among choice(0), choice(1), ..., which end with NULL. Unset
 * or empty means 0. */
SAMESUM_API size_t samesum_private_setting_choice(const char *variable,
                                                  const char *(*choice)(size_t index));

/* The variable's value, a positive int. Unset or empty means `otherwise`. */
SAMESUM_API int samesum_private_setting_count(const char *variable, int otherwise);

#endif
