/* Each suite returns how many of its tests failed. */
#ifndef SUITES_H
#define SUITES_H

#define EACH_COMMON_SUITE(X) X(matrix)

/* These call functions that MPI does not have. */
#define EACH_SAMESUM_SUITE(X)

#define DECLARE_SUITE(name) int run_##name(void);
EACH_COMMON_SUITE(DECLARE_SUITE)
EACH_SAMESUM_SUITE(DECLARE_SUITE)

#endif
