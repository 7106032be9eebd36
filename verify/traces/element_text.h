/* Stored values as text that loses no bit. */
#ifndef TRACES_ELEMENT_TEXT_H
#define TRACES_ELEMENT_TEXT_H

#include "trace/format.h"

enum notation { HEXADECIMAL, DECIMAL };

/* As "0x1.8p+1", "(1.5, -2)" or "0.25 at 7". The caller frees it. */
char *element_text(struct trace_type type, const unsigned char *stored, enum notation notation);

#endif
