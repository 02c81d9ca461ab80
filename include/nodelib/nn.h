/* Networks of layers, slabs and links. Programs read and write these structs directly. See nodal(7). */
#ifndef __NN_H__
#define __NN_H__

#include "nodelib/array.h"
#include "nodelib/dataset.h"
#include "nodelib/etc/options.h"
#include "nodelib/etc/version.h"
#include "nodelib/optimize.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the file format. */
#define NN_MAJOR_VER 0
#define NN_MINOR_VER 0

/* The weight arrays that a net function's `sanity` can ask for. */
#define NN_WUSER 64     /* w[numout][numaux] */
#define NN_WMATRIX 32   /* A[numout][numin][numin] */
#define NN_WVECTOR_1 16 /* u[numout][numin] */
#define NN_WVECTOR_2 8  /* v[numout][numin] */
#define NN_WSCALAR_1 4  /* a[numout] */
#define NN_WSCALAR_2 2  /* b[numout] */
#define NN_WVECTOR NN_WVECTOR_1
#define NN_WSCALAR NN_WSCALAR_1

struct NN;
struct NN_LAYER;
struct NN_LAYERLIST;
struct NN_NETFUNC;

/* In every struct, a prefix d means the error's derivative by the field, and R a directional derivative of it. */
typedef struct NN_LINK {
  unsigned numin, numout, numaux, numweights;
  double ***A, **u, **v, **w, *a, *b;
  double ***dA, **du, **dv, **dw, *da, *db;
  double ***RA, **Ru, **Rv, **Rw, *Ra, *Rb;
  double ***RdA, **Rdu, **Rdv, **Rdw, *Rda, *Rdb;
  struct NN_LAYERLIST *source, *dest;
  struct NN_NETFUNC *nfunc;
  char *format;
  unsigned need_grads : 1; /* 0 if locked */
} NN_LINK;

typedef struct NN_LINKLIST {
  NN_LINK *link;
  struct NN_LINKLIST *cdr;
} NN_LINKLIST;

typedef struct NN_ACTFUNC {
  char *name;
  double (*func)(double input);
  double (*deriv)(double input, double output);
  double (*second_deriv)(double input, double output, double deriv);
} NN_ACTFUNC;

typedef struct NN_NETFUNC {
  char *name;
  void (*forward)(struct NN *, struct NN_LINK *, struct NN_LAYER *);
  void (*backward)(struct NN *, struct NN_LINK *, struct NN_LAYER *);
  void (*Rforward)(struct NN *, struct NN_LINK *, struct NN_LAYER *);
  void (*Rbackward)(struct NN *, struct NN_LINK *, struct NN_LAYER *);
  int (*sanity)(struct NN *, struct NN_LAYERLIST *source, struct NN_LAYERLIST *destination, unsigned *numin,
                unsigned *numout, unsigned *numaux);
} NN_NETFUNC;

/* A layer, or one of its slabs. x is the nodes' net input and y their output. */
typedef struct NN_LAYER {
  unsigned sz, numslabs, idw;
  int idl, ids; /* the layer's number, and the slab's or -1 */
  double *x, *y, *dx, *dy;
  double *Rx, *Ry, *Rdx, *Rdy;
  NN_LINKLIST *out, *in;
  NN_ACTFUNC *afunc;
  struct NN_LAYER *slabs;
  unsigned need_grads : 1;
} NN_LAYER;

typedef struct NN_LAYERLIST {
  NN_LAYER *layer;
  struct NN_LAYERLIST *cdr;
} NN_LAYERLIST;

typedef struct NN_TRAININFO {
  DATASET *train_set, *test_set;
  double (*error_function)(double output, double target, double *derivative, double *second_derivative);
  double subsample;
  double error, rmse, ol_error, ol_mse;
  double stc_eta_0, stc_tau;
  OPTIMIZER opt;
} NN_TRAININFO;

typedef struct NN {
  unsigned numin, numout, numweights, numlayers, numlinks;
  double *x, *y, *dx, *dy, *t;
  double *Rweights, *Rgrads, *Rx, *Ry, *Rdx, *Rdy;
  NN_LAYER *layers;
  NN_LINK **links;
  NN_TRAININFO info;
  double **grads, **weights;
  unsigned need_all_grads : 1;
} NN;

/* nn_create(3) */
NN *nn_create(const char *format, ...);
NN_LINK *nn_link(NN *nn, const char *format, ...);
NN_ACTFUNC *nn_set_actfunc(NN *nn, unsigned layer, unsigned slab, const char *name);
void nn_destroy(NN *nn);
int nn_check_valid_layer(NN *nn, unsigned l);
int nn_check_valid_slab(NN *nn, unsigned l, unsigned s);

/* nn_init(3) */
void nn_init(NN *nn, double wmax);
void nn_lock_link(NN *nn, unsigned linknum);
void nn_unlock_link(NN *nn, unsigned linknum);
void nn_get_weights(NN *nn, double *w);
void nn_set_weights(NN *nn, double *w);
void nn_get_grads(NN *nn, double *g);
void nn_set_grads(NN *nn, double *g);
void nn_get_Rweights(NN *nn, double *Rw);
void nn_set_Rweights(NN *nn, double *Rw);
void nn_get_Rgrads(NN *nn, double *Rg);
void nn_set_Rgrads(NN *nn, double *Rg);

/* nn_forward(3) */
void nn_forward(NN *nn, double *input);
void nn_backward(NN *nn, double *error_gradient);
void nn_jacobian(NN *nn, double *input, double *J);

/* nn_hessian(3) */
void nn_Rforward(NN *nn, double *Rinput, double *Rweights);
void nn_Rbackward(NN *nn, double *Rdoutput);
void nn_Hv(NN *nn, double *input, double *target, double *v);
int nn_hessian(NN *nn, double *input, double *target, double **H);
int nn_offline_hessian(NN *nn, DATASET *set, double **H);

/* nn_train(3) */
extern double nn_offline_bignum_skip;
double nn_offline_test(NN *nn, DATASET *set, int (*hook)(NN *nn));
double nn_offline_grad(NN *nn, DATASET *set, int (*hook)(NN *nn));
int nn_train(NN *nn);
double nn_lnsrch_search_then_converge(OPTIMIZER *opt, double *dir, double stepsz);

/* nn_write(3) */
extern char *nn_weight_fmt;
int nn_write(NN *nn, const char *fname);
int nn_write_verbose(NN *nn, const char *fname);
int nn_write_binary(NN *nn, const char *fname);
NN *nn_read(const char *fname);

/* nn_register_netfunc(3) */
void nn_register_actfunc(const char *name, double (*func)(double input), double (*deriv)(double input, double output),
                         double (*second_deriv)(double input, double output, double deriv));
void nn_register_netfunc(const char *name, void (*forward)(NN *, NN_LINK *, NN_LAYER *),
                         void (*backward)(NN *, NN_LINK *, NN_LAYER *), void (*Rforward)(NN *, NN_LINK *, NN_LAYER *),
                         void (*Rbackward)(NN *, NN_LINK *, NN_LAYER *),
                         int (*sanity)(NN *, NN_LAYERLIST *source, NN_LAYERLIST *destination, unsigned *numin,
                                       unsigned *numout, unsigned *numaux));
NN_ACTFUNC *nn_find_actfunc(const char *name);
NN_NETFUNC *nn_find_netfunc(const char *name);
void nn_shutdown(void);
void nn_shutdown_actfuncs(void);
void nn_shutdown_netfuncs(void);
unsigned nn_layerlist_len(NN_LAYERLIST *list);
NN_LAYERLIST *nn_layerlist_cons(NN_LAYER *layer, NN_LAYERLIST *cdr);
void nn_layerlist_free(NN_LAYERLIST *list);
unsigned nn_linklist_len(NN_LINKLIST *list);
NN_LINKLIST *nn_linklist_cons(NN_LINK *link, NN_LINKLIST *cdr);
void nn_linklist_free(NN_LINKLIST *list);

/* nn_solve(3) */
int nn_solve(NN *nn, DATASET *set, unsigned linknum);
int nn_solve_all(NN *nn, DATASET *set);
int nn_weighted_solve(NN *nn, DATASET *set, unsigned linknum, double *weights);
int nn_weighted_solve_all(NN *nn, DATASET *set, unsigned linknum, double *weights);

/* nn_create_rbf(3) */
extern int nn_kmeans_online, nn_kmeans_maxiters, nn_kmeans_clusinit;
extern double nn_kmeans_minfrac;
extern int nn_rbf_centers_random, nn_smlp_centers_random, nn_rbf_basis_normalized;
NN *nn_create_rbf(unsigned nbasis, double var, DATASET *set);
NN *nn_create_smlp(unsigned nbasis, double var, DATASET *set);

#ifdef __cplusplus
}
#endif

#endif
