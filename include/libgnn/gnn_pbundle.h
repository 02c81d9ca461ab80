/* The parameters of several handles, seen as one vector. See gnn_pbundle(3). */
#ifndef _GNN_PBUNDLE_H_
#define _GNN_PBUNDLE_H_

#include "gnn_phandle.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A list whose first cell holds no handle. */
typedef struct _gnn_pbundle gnn_pbundle;
struct _gnn_pbundle {
  size_t c; /* how often the handle was added; it takes one place in the vector all the same */
  gnn_phandle *ph;
  struct _gnn_pbundle *next;
};

gnn_pbundle *gnn_pbundle_new(void);
void gnn_pbundle_destroy(gnn_pbundle *pb);
int gnn_pbundle_insert(gnn_pbundle *pb, gnn_phandle *ph, int n);
int gnn_pbundle_remove(gnn_pbundle *pb, const gnn_phandle *ph, int n);
int gnn_pbundle_join(gnn_pbundle *pb, const gnn_pbundle *pbop);
int gnn_pbundle_detach(gnn_pbundle *pb, const gnn_pbundle *pbop);

/* Only the first leaves frozen parameters out: freezing changes no size and no index. */
int gnn_pbundle_get_n_free(gnn_pbundle *pb);
int gnn_pbundle_get_size(gnn_pbundle *pb);

int gnn_pbundle_get_w(gnn_pbundle *pb, gsl_vector *w);
int gnn_pbundle_set_w(gnn_pbundle *pb, const gsl_vector *w);
double gnn_pbundle_get_w_at(gnn_pbundle *pb, size_t i);
int gnn_pbundle_set_w_at(gnn_pbundle *pb, size_t i, double wi);
int gnn_pbundle_set_w_all(gnn_pbundle *pb, double wi);

/* The gradient of a frozen parameter reads as 0. */
int gnn_pbundle_get_dw(gnn_pbundle *pb, gsl_vector *dw);
int gnn_pbundle_set_dw(gnn_pbundle *pb, const gsl_vector *dw);
double gnn_pbundle_get_dw_at(gnn_pbundle *pb, size_t i);
int gnn_pbundle_set_dw_at(gnn_pbundle *pb, size_t i, double dwi);
int gnn_pbundle_set_dw_all(gnn_pbundle *pb, double dwi);

/* A flag is 1 for a frozen parameter and 0 for a free one. */
int gnn_pbundle_get_f(gnn_pbundle *pb, gsl_vector_int *f);
int gnn_pbundle_set_f(gnn_pbundle *pb, const gsl_vector_int *f);
int gnn_pbundle_get_f_at(gnn_pbundle *pb, size_t i);
int gnn_pbundle_set_f_at(gnn_pbundle *pb, size_t i, int fi);
int gnn_pbundle_set_f_all(gnn_pbundle *pb, int fi);

#ifdef __cplusplus
}
#endif

#endif
