/* Least squares and k-means. */
#include "plain.h"

void plain_solve(struct net *net) {
  const struct problem *p = net->problem;
  const struct stage *last = &net->stage[net->stages - 1];
  const int n = last->n + 1;
  const size_t rows = p->patterns;
  double *A = doubles(rows * (n + last->m)); /* by columns: the features, ones, then the targets */
  EACH (row, p->patterns) {
    plain_forward(net, inputs_of(p, row));
    EACH (j, n) A[j * rows + row] = j < last->n ? last[-1].y[j] : 1;
    EACH (k, last->m) A[(n + k) * rows + row] = targets_of(p, row)[k];
  }
  EACH (j, n) {
    double *v = A + j * rows + j;
    const double diagonal = -copysign(sqrt(dot(rows - j, v, v)), *v);
    *v -= diagonal;
    for (int k = j + 1; k < n + last->m; k++)
      add_scaled(rows - j, dot(rows - j, v, A + k * rows + j) / (*v * diagonal), v, A + k * rows + j);
    *v = diagonal;
  }
  EACH (k, last->m) {
    double *b = A + (n + k) * rows;
    for (int j = n - 1; j >= 0; j--) add_scaled(j, -(b[j] /= A[j * rows + j]), A + j * rows, b);
    copy(last->n, b, last->w + k * last->n);
    last->w[last->m * last->n + k] = b[last->n];
  }
  xfree(A);
}

static int nearest(int n, int clusters, const double *centres, const double *x) {
  int best = 0;
  double least = INFINITY;
  EACH (c, clusters) {
    const double distance = squared_distance(n, centres + c * n, x);
    if (distance < least) least = distance, best = c;
  }
  return best;
}

static void move_towards(int n, double share, const double *x, double *centre) {
  EACH (j, n) centre[j] += share * (x[j] - centre[j]);
}

/* Splits the patterns in order. Returns each one's cluster, followed by the size of each cluster. */
static int *partition(const struct problem *p, int clusters, double *centres) {
  int *owner = xcalloc(p->patterns + clusters, sizeof(int)), *size = owner + p->patterns;
  clear(clusters * p->inputs, centres);
  EACH (row, p->patterns) {
    const int c = owner[row] = (long)row * clusters / p->patterns;
    move_towards(p->inputs, 1.0 / ++size[c], inputs_of(p, row), centres + c * p->inputs);
  }
  return owner;
}

void plain_kmeans(const struct problem *p, int clusters, int passes, double *centres) {
  const int n = p->inputs;
  int *owner = partition(p, clusters, centres), *size = owner + p->patterns;
  for (int moved = 1; moved && passes-- > 0;) {
    moved = 0;
    EACH (row, p->patterns) {
      const int from = owner[row], to = nearest(n, clusters, centres, inputs_of(p, row));
      if (from == to) continue;
      if (--size[from]) move_towards(n, -1.0 / size[from], inputs_of(p, row), centres + from * n);
      move_towards(n, 1.0 / ++size[to], inputs_of(p, row), centres + to * n);
      owner[row] = to, moved = 1;
    }
  }
  xfree(owner);
}

void plain_kmeans_online(const struct problem *p, int clusters, int updates, double *centres) {
  const int n = p->inputs, rows = p->patterns;
  int *order = partition(p, clusters, centres);
  EACH (update, updates) {
    if (update % rows == 0) {
      EACH (i, rows) order[i] = i;
      EACH (i, rows) {
        const int j = i + random() % (rows - i), held = order[i];
        order[i] = order[j], order[j] = held;
      }
    }
    const double *x = inputs_of(p, order[update % rows]);
    move_towards(n, update <= updates / 2 ? 0.01 : 0.001, x, centres + nearest(n, clusters, centres, x) * n);
  }
  xfree(order);
}
