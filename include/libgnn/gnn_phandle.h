/* One node's parameters, which several nodes can share. See gnn_pbundle(3). */
#ifndef _GNN_PHANDLE_H_
#define _GNN_PHANDLE_H_

#include "gnn_globals.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum _phandle_update { PHandleCountFlags = 1, PHandleUseFlags = 2 } phandle_update;

typedef struct {
  size_t rc;               /* references */
  size_t l;                /* parameters */
  size_t free;             /* those not frozen, as last counted */
  phandle_update modified; /* what gnn_phandle_update has yet to do */
  gsl_vector *w;
  gsl_vector *dw;
  gsl_vector_int *f; /* not 0: frozen */
} gnn_phandle;

gnn_phandle *gnn_phandle_new(size_t size);
int gnn_phandle_ref(gnn_phandle *ph);
int gnn_phandle_unref(gnn_phandle *ph);
size_t gnn_phandle_get_size(gnn_phandle *ph);
size_t gnn_phandle_get_free(gnn_phandle *ph);

/* The handle's own storage, which may be written at any time. */
gsl_vector *gnn_phandle_get_w(gnn_phandle *ph);
gsl_vector *gnn_phandle_get_dw(gnn_phandle *ph);
gsl_vector_int *gnn_phandle_get_f(gnn_phandle *ph);

int gnn_phandle_update(gnn_phandle *ph);

#ifdef __cplusplus
}
#endif

#endif
