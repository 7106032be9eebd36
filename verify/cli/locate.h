/* Finds the files that go with this program: in the build tree, in an installation that has been
 * moved, or else where configure put them. The caller frees the path. */
#ifndef CLI_LOCATE_H
#define CLI_LOCATE_H

char *locate_worker(void);
char *locate_simulator(void); /* a launcher */
char *locate_simulated_worker(void);
char *locate_drop_in(void);

#endif
