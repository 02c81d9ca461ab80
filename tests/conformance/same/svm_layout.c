/* Sizes and offsets of SVM, SMORCH_CACHE and SMORCH (LP64), and every field of SMORCH_DEFAULT. */
#include <nodelib.h>

#include <stddef.h>

#include "probe.h"

#define PLACE(type, f) printf(#type "." #f " %zu %zu", offsetof(type, f), sizeof((type *)0)->f)
#define MODEL(f) PLACE(SVM, f), printf("\n")
#define CACHE(f) PLACE(SMORCH_CACHE, f), printf("\n")
#define COUNT(f) PLACE(SMORCH, f), printf(" %u\n", s.f)
#define REAL(f) PLACE(SMORCH, f), printf(" %.12e\n", s.f)
#define POINTER(f) PLACE(SMORCH, f), printf(" %s\n", s.f ? "set" : "null")

int main(void) {
  SMORCH s = SMORCH_DEFAULT;

  printf("sizes %zu %zu %zu\n", sizeof(SVM), sizeof(SMORCH_CACHE), sizeof(SMORCH));
  MODEL(xdim);
  MODEL(sz);
  MODEL(regression);
  MODEL(b);
  MODEL(alpha);
  MODEL(x);
  MODEL(y);
  MODEL(aux);
  MODEL(kernel);
  CACHE(vals);
  CACHE(status);
  CACHE(index);
  CACHE(invindex);
  CACHE(size);
  CACHE(used);
  CACHE(limit);
  CACHE(notickle);
  CACHE(order);
  CACHE(free);
  CACHE(nodes);
  COUNT(xdim);
  COUNT(sz);
  POINTER(data);
  POINTER(kernel);
  COUNT(cache_size);
  COUNT(yindex);
  COUNT(subset_size);
  REAL(C);
  REAL(tol);
  REAL(eps);
  REAL(aux);
  COUNT(regression);
  REAL(regeps);
  COUNT(ultra_clever);
  COUNT(best_step);
  COUNT(worst_first);
  COUNT(lazy_loop);
  COUNT(tube);
  REAL(tube_rate);
  REAL(tube_final);
  POINTER(hook);
  POINTER(finalhook);
  POINTER(obj);
  COUNT(epoch);
  COUNT(num_changed);
  REAL(objective);
  REAL(b);
  POINTER(alpha);
  POINTER(y);
  POINTER(out);
  POINTER(kii);
  POINTER(temp);
  POINTER(nonzero_node);
  POINTER(nonbound_node);
  POINTER(nonzero);
  POINTER(nonbound);
  POINTER(freelist);
  POINTER(cache);
  POINTER(random_index);
  POINTER(sub_index);
  COUNT(time);
  POINTER(alpha_index);
  POINTER(update_time);
  POINTER(delta_alpha);
  POINTER(store_b);
  COUNT(total_output_kern);
  COUNT(examine_all);
  COUNT(cache_hit);
  COUNT(cache_miss);
  COUNT(cache_avoid);
  COUNT(prev_examine_all);
  COUNT(safe_ds_pointers);
  printf("default kernel is linear %d\n", s.kernel == svm_kernel_linear);
  return 0;
}
