/* A study as one HTML page, which has no script and loads nothing. */
#ifndef STUDY_PAGE_H
#define STUDY_PAGE_H

#include "study.h"

#include <stdio.h>

/* `plots` has the <svg> element of each table that was plotted, under the table's name. */
void page_print(FILE *out, const struct study *study, const json_t *plots);

#endif
