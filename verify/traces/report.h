/* A concluded verdict, in each format. */
#ifndef TRACES_REPORT_H
#define TRACES_REPORT_H

#include "verdict.h"

#include <stdio.h>

void report_text(FILE *out, const struct verdict *verdict);
void report_json(FILE *out, const struct verdict *verdict);
void report_junit(FILE *out, const struct verdict *verdict);

/* The lines of report_text for a finding that differs. */
void report_difference(FILE *out, const struct verdict *verdict, const struct finding *finding);

#endif
