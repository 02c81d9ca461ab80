/* The shared generator, and small helpers for GSL's vectors and matrices. See gnn_utilities(3). */
#ifndef _GNN_UTILITIES_H_
#define _GNN_UTILITIES_H_

#include <gsl/gsl_matrix.h>
#include <gsl/gsl_rng.h>
#include <gsl/gsl_vector.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_MIN(x, y) ((x) < (y) ? (x) : (y))
#define GNN_MAX(x, y) ((x) > (y) ? (x) : (y))
#define GNN_SIGN(x) ((x) > 0 ? 1 : -1) /* -1 at zero */
#define GNN_USE_SIGN(a, b) (((a) < 0) == ((b) >= 0) ? -(a) : (a))

/* Blocks, because programs use them with and without a semicolon. */
/* clang-format off */
#define GNN_SHIFT2(a, b, c) { (a) = (b); (b) = (c); }
#define GNN_SHIFT3(a, b, c, d) { (a) = (b); (b) = (c); (c) = (d); }
/* clang-format on */

/* The generator behind all random initialisation. It starts from the clock; seed it with gsl_rng_set. */
gsl_rng *gnn_get_rng(void);

int gnn_vector_resize(gsl_vector **vector, int new_size);
int gnn_vector_sum_elements(gsl_vector *v); /* truncated once, at the end */
double gnn_vector_euclidian_dist(const gsl_vector *v, const gsl_vector *u);

/* Text files with a row on each line. Free what is loaded with gsl_vector_free or gsl_matrix_free. */
int gnn_matrix_check_sizes_from_stream(FILE *stream, size_t *m, size_t *n);
gsl_vector *gnn_vector_load(const char *filename);
int gnn_vector_save(const char *filename, gsl_vector *v);
gsl_matrix *gnn_matrix_load(const char *filename);
int gnn_matrix_save(const char *filename, gsl_matrix *A);

#ifdef __cplusplus
}
#endif

#endif
