/* An output that writes each sample as a line of text. See gnn_output(3). */
#ifndef _GNN_FILEWRITER_H_
#define _GNN_FILEWRITER_H_

#include <stdio.h>

#include "gnn_output.h"

#ifdef __cplusplus
extern "C" {
#endif

gnn_output *gnn_filewriter_new(FILE *fp);
gnn_output *gnn_filewriter_with_file_new(const char *filename);
int gnn_filewriter_owns_file(gnn_output *set);

int gnn_filewriter_set_format(gnn_output *set, const char *fmt);
const char *gnn_filewriter_get_format(gnn_output *set);
int gnn_filewriter_set_prefix(gnn_output *set, const char *prefix);
const char *gnn_filewriter_get_prefix(gnn_output *set);
int gnn_filewriter_set_postfix(gnn_output *set, const char *postfix);
const char *gnn_filewriter_get_postfix(gnn_output *set);

#ifdef __cplusplus
}
#endif

#endif
