/* Sizes, field offsets and constants of nn.h. */
#include <nodelib.h>

#include <stddef.h>
#include <string.h>

#include "probe.h"

#define SIZE(T) printf(#T " size %zu\n", sizeof(T))
#define AT(T, f) printf(#T "." #f " %zu %zu\n", offsetof(T, f), sizeof(((T *)0)->f))
#define AT2(T, f, g) AT(T, f), AT(T, g)
#define AT4(T, f, g, h, i) AT2(T, f, g), AT2(T, h, i)
#define AT6(T, f, g, h, i, j, k) AT4(T, f, g, h, i), AT2(T, j, k)
#define BIT(T, f)                                                                                                      \
  do {                                                                                                                 \
    T s;                                                                                                               \
    memset(&s, 0, sizeof s);                                                                                           \
    s.f = 1;                                                                                                           \
    show_bit(#T "." #f, &s, sizeof s);                                                                                 \
  } while (0)
#define VALUE(name) printf(#name " %d\n", name)

static void show_bit(const char *label, const void *object, size_t size) {
  const unsigned char *bytes = object;
  size_t i;
  for (i = 0; i < size; i++)
    if (bytes[i]) printf("%s byte %zu mask %d\n", label, i, bytes[i]);
}

int main(void) {
  SIZE(NN_LINK);
  AT4(NN_LINK, numin, numout, numaux, numweights);
  AT6(NN_LINK, A, u, v, w, a, b);
  AT6(NN_LINK, dA, du, dv, dw, da, db);
  AT6(NN_LINK, RA, Ru, Rv, Rw, Ra, Rb);
  AT6(NN_LINK, RdA, Rdu, Rdv, Rdw, Rda, Rdb);
  AT4(NN_LINK, source, dest, nfunc, format);
  BIT(NN_LINK, need_grads);

  SIZE(struct NN_LINKLIST);
  AT2(NN_LINKLIST, link, cdr);
  SIZE(struct NN_LAYERLIST);
  AT2(NN_LAYERLIST, layer, cdr);
  SIZE(struct NN_ACTFUNC);
  AT4(NN_ACTFUNC, name, func, deriv, second_deriv);
  SIZE(struct NN_NETFUNC);
  AT6(NN_NETFUNC, name, forward, backward, Rforward, Rbackward, sanity);

  SIZE(NN_LAYER);
  AT(NN_LAYER, sz);
  AT4(NN_LAYER, numslabs, idw, idl, ids);
  AT4(NN_LAYER, x, y, dx, dy);
  AT4(NN_LAYER, Rx, Ry, Rdx, Rdy);
  AT4(NN_LAYER, out, in, afunc, slabs);
  BIT(NN_LAYER, need_grads);

  SIZE(struct NN_TRAININFO);
  AT4(NN_TRAININFO, train_set, test_set, error_function, subsample);
  AT6(NN_TRAININFO, error, rmse, ol_error, ol_mse, stc_eta_0, stc_tau);
  AT(NN_TRAININFO, opt);

  SIZE(NN);
  AT4(NN, numin, numout, numweights, numlayers);
  AT6(NN, numlinks, x, y, dx, dy, t);
  AT6(NN, Rweights, Rgrads, Rx, Ry, Rdx, Rdy);
  AT(NN, layers);
  AT4(NN, links, info, grads, weights);
  BIT(NN, need_all_grads);

  VALUE(NN_MAJOR_VER);
  VALUE(NN_MINOR_VER);
  VALUE(NN_WUSER);
  VALUE(NN_WMATRIX);
  VALUE(NN_WVECTOR);
  VALUE(NN_WVECTOR_1);
  VALUE(NN_WVECTOR_2);
  VALUE(NN_WSCALAR);
  VALUE(NN_WSCALAR_1);
  VALUE(NN_WSCALAR_2);
  return 0;
}
