/* svd, pinv, spinv and pca on square, well-conditioned input. Nothing printed depends on signs. */
#include <nodelib.h>
#include <string.h>

#include "probe.h"

enum { N = 4, ROWS = 25 };

static void decomposition(void) {
  double a[N * N], u[N * N], v[N * N], s[N], product[N];
  unsigned i, j, k;
  probe_fill(a, N * N, 3);
  memcpy(u, a, sizeof a);
  svd(u, s, v, N, N);
  show_all("singular values", s, N);
  for (k = 0; k < N; k++)
    for (i = 0; i < N; i++) {
      for (j = 0; j < N; j++) product[j] = u[i * N + k] * v[j * N + k];
      show_all("left times right", product, N);
    }
  svd(a, s, NULL, N, N);
  show_all("without V", s, N);
  for (j = 0; j < N; j++) product[j] = fabs(a[j]);
  show_all("first row of U", product, N);
}

static void inverses(void) {
  double first[N][N], second[N][N], *a[N], *b[N];
  unsigned i, j;
  for (i = 0; i < N; i++) a[i] = first[N - 1 - i], b[i] = second[(i + 2) % N]; /* rows not in order */
  for (i = 0; i < N; i++) probe_fill(a[i], N, 2);
  pinv(a, b, N);
  for (i = 0; i < N; i++) show_all("pinv", b[i], N);
  show_all("input kept", a[0], N);
  pinv(b, b, N);
  show_all("inverted back in place", b[0], N);
  for (i = 0; i < N; i++)
    for (j = 0; j < N; j++) a[i][j] = 1.0 / (1 + i + j) + (i == j);
  spinv(a, a, N);
  for (i = 0; i < N; i++) show_all("spinv", a[i], N);
  for (i = 0; i < N; i++)
    for (j = 0; j < N; j++) a[i][j] = i == j ? 2.0 * i : 0;
  pinv(a, b, N);
  for (i = 0; i < N; i++) show_all("singular", b[i], N);
  a[0][0] = -4;
  pinv(a, a, 1);
  show("one by one", a[0][0]);
}

static void components(void) {
  double rows[ROWS][4], **axes = NULL, *variances = NULL, *mean = NULL;
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 3, 1, ROWS));
  unsigned i, j;
  for (i = 0; i < ROWS; i++) {
    probe_fill(rows[i], 4, 1);
    rows[i][1] += 3 * rows[i][0] + 10;
  }
  printf("too many %d\n", pca(set, 4, &axes, &variances, &mean));
  check("results untouched", !axes && !variances && !mean);
  printf("components %d\n", pca(set, 2, &axes, &variances, &mean));
  show_all("mean", mean, 3);
  show_all("variances", variances, 2);
  for (i = 0; i < 2; i++) {
    double sign = axes[i][0] < 0 ? -1 : 1;
    for (j = 0; j < 3; j++) axes[i][j] *= sign;
    show_all("axis", axes[i], 3);
  }
  deallocate_array(axes), deallocate_array(variances), deallocate_array(mean);
  dsm_destroy_matrix(dataset_destroy(set));
}

int main(void) {
  ulog_threshold = ULOG_FATAL; /* refusals are expected; their wording is not compared */
  decomposition();
  inverses();
  components();
  return 0;
}
