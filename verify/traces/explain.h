/* The words of a report. */
#ifndef TRACES_EXPLAIN_H
#define TRACES_EXPLAIN_H

#include "verdict.h"

extern const char *const state_names[STATE_COUNT], *const role_names[], *const status_names[];
extern const char *const operation_names[TRACE_OPERATIONS];

/* As "binary64" or "complex binary32". */
const char *type_name(struct trace_type type);

/* For a finding that differs. The name is for programs, and the others are for people. */
const char *cause_name(const struct finding *finding);
const char *cause_text(const struct finding *finding);
char *cure_text(const struct finding *finding); /* the caller frees it */

#endif
