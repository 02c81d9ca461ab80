/* Each use_ function replaces the problem's data set by another kind with the same patterns. */
#pragma once

#include "sweep.h"

void use_joined(void), use_pointers(void), use_series(void), use_file(void), use_fifo(void);
void use_subset(void), use_list(void), use_union(void), use_own_set(void);

double *joined_rows(void); /* a new table, with the inputs and then the targets in each row */
