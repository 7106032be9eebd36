/* One run of the user's program under the drop-in, with tracing on. */
#ifndef CLI_TRACED_RUN_H
#define CLI_TRACED_RUN_H

#include "launch.h"

/* Makes the folder, which gets the trace and the program's output as output.txt. `settings` are
 * NAME=VALUE for every rank; both lists end with NULL. If standard input is a file, the program
 * reads it from the same place each time. Returns whether the program succeeded; if not, says why
 * and shows the end of its output. */
bool traced_run(const struct launcher *launcher, int ranks, char *const *settings,
                char *const *program, const char *folder);

/* A new folder in the current one, which on a cluster is shared as /tmp is not. It is removed at
 * exit, and if a launch is interrupted. Only one may exist. Exits if it cannot be made. */
const char *scratch_folder(void);

#endif
