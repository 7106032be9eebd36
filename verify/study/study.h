/* A study is one JSON object, whose members are a record of facts and tables of records. Every
 * report is drawn from it. All its text is printable. */
#ifndef STUDY_STUDY_H
#define STUDY_STUDY_H

#include "cli/command.h"
#include "model.h"

#include <jansson.h>
#include <stdbool.h>

/* A part of the page. Any field may be absent. */
struct section {
    const char *heading, *markup;
    const char *table;          /* the member that is plotted and then listed */
    const char *plot, *caption; /* gnuplot commands, which find the table in $table */
    bool is_folded;             /* the list is hidden until asked for */
};

struct study {
    json_t *data;                   /* has "subject", "facts" and "problems" */
    const struct section *sections; /* ends with one that has no table */
    const char *summary, *detail;   /* the tables for the terminal and for CSV */
    enum status status;
};

/* Takes over the subject. Release the data with json_decref. */
struct study study_new(char *subject);

/* Each of these two fills in a new study. The model's node counts must ascend. */
void study_terms(struct study *study, const struct model *model, const double *terms, int count);
void study_traces(struct study *study, char *const *folders, size_t count);

/* Takes over the value. */
void study_add_fact(struct study *study, const char *name, json_t *value);

/* An empty table, which the study owns. */
json_t *study_add_table(struct study *study, const char *name);

/* Reports something that makes the study incomplete or wrong. Takes over the text. */
void study_add_problem(struct study *study, enum status status, char *text);

#endif
