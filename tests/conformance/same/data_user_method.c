/* A program's own DATASET_METHOD that hands out one buffer for every x and y. */
#include <nodelib.h>

#include "probe.h"

typedef struct {
  unsigned count, requests;
  double buffer[2];
} POWERS;

static unsigned powers_size(void *instance) { return ((POWERS *)instance)->count; }
static unsigned two(void *instance) {
  (void)instance;
  return 2;
}
static unsigned one(void *instance) {
  (void)instance;
  return 1;
}

static double *serve(POWERS *powers, double first, double second) {
  powers->requests++;
  powers->buffer[0] = first;
  powers->buffer[1] = second;
  return powers->buffer;
}

static double *powers_x(void *instance, unsigned i) { return serve(instance, i, 1.0 * i * i); }
static double *powers_y(void *instance, unsigned i) { return serve(instance, 1.0 * i * i * i, -1); }

static DATASET_METHOD powers_method = {powers_size, two, one, powers_x, powers_y};

static void dump(const char *label, DATASET *set) {
  unsigned i, j, count = dataset_size(set), nx = dataset_x_size(set), ny = dataset_y_size(set);
  printf("%s: %u patterns of %u and %u\n", label, count, nx, ny);
  for (i = 0; i < count; i++) {
    for (j = 0; j < nx; j++) printf(" %.12g", dataset_x(set, i)[j]);
    printf(" ->");
    for (j = 0; j < ny; j++) printf(" %.12g", dataset_y(set, i)[j]);
    printf("\n");
  }
}

int main(void) {
  POWERS powers = {4, 0, {0, 0}};
  DATASET on_stack = {&powers, &powers_method};
  DATASET *set = dataset_create(&powers_method, &powers), *odd, *both;
  DSM_UNION *members = dsm_union();
  double *first, *second, target;

  printf("requests at first %u\n", powers.requests);
  printf("the pointer is passed on %d\n", dataset_x(set, 1) == powers.buffer);
  printf("the index is not checked %g\n", dataset_y(set, 10)[0]);
  printf("requests %u\n", powers.requests);

  first = dataset_x_copy(set, 2, NULL);
  second = dataset_x_copy(set, 3, NULL);
  dataset_y_copy(set, 3, &target);
  show_all("first", first, 2);
  show_all("second", second, 2);
  show("target", target);
  deallocate_array(first);
  xfree(second);

  powers.count = 6;
  dump("grown", set);

  odd = dataset_create(&dsm_subset_method, dsm_subset(&on_stack, 1, 3, 2));
  dsm_union_add(members, odd);
  dsm_union_add(members, &on_stack);
  both = dataset_create(&dsm_union_method, members);
  powers.count = 7;
  dump("views", both);
  printf("views pass the pointer on %d\n", dataset_y(both, 1) == powers.buffer);

  dsm_destroy_union(dataset_destroy(both));
  dsm_destroy_subset(dataset_destroy(odd));
  printf("destroy returns the instance %d\n", dataset_destroy(set) == &powers);
  return 0;
}
