/* Tables as JSON: arrays of flat objects that have the same keys in the same order. */
#ifndef STUDY_RECORDS_H
#define STUDY_RECORDS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* An integer if it is a small whole number. JSON has no "inf" or "nan", so those are strings. */
json_t *cell_of_number(double value);

/* Takes over the text, and makes it printable. */
json_t *cell_of_text(char *text);

/* Null is empty. For people, a number that is not whole has three digits. The caller frees it. */
char *cell_text(const json_t *cell, bool for_people);

bool cell_is_number(const json_t *cell);

/* A key with blanks for its underscores. The caller frees it. */
char *key_text(const char *key);

void records_print_csv(FILE *out, json_t *table);

/* Aligned, for a terminal. */
void records_print_text(FILE *out, json_t *table, size_t most_rows);

#endif
