/* Textbook trainers. Those with a line search do not follow the library's path, but take as many steps. */
#include "plain.h"

struct run {
  struct net *net;
  int n, first, count; /* weights; the minibatch */
  double *d, *origin, *old_g, *s, *y, *Hy, *H;
  double step, damping;
};

static double cost_at(struct run *r, double step) {
  EACH (k, r->n) r->net->w[k] = r->origin[k] + step * r->d[k];
  return plain_cost(r->net, r->first, r->count, 0);
}

/* Encloses a minimum, then fits parabolas until they move by less than the tolerance, or just one. */
static void search(struct run *r, double cost, double tolerance) {
  copy(r->n, r->net->w, r->origin);
  double a = 0, fa = cost, b = r->step, fb = cost_at(r, b), c = b, fc = fb;
  for (int tries = 0; fb >= fa && tries < 30; tries++) c = b, fc = fb, fb = cost_at(r, b /= 3);
  if (b == c)
    while ((fc = cost_at(r, c = 3 * b)) < fb) a = b, fa = fb, b = c, fb = fc;
  for (int tries = 0; tries < (tolerance ? 20 : 1); tries++) {
    const double p = (b - a) * (fb - fc), q = (b - c) * (fb - fa), u = b - ((b - a) * p - (b - c) * q) / (2 * (p - q));
    if (!(u > a && u < c) || fabs(u - b) < tolerance * b) break;
    const double fu = cost_at(r, u);
    if (fu < fb && u < b)
      c = b, fc = fb, b = u, fb = fu;
    else if (fu < fb)
      a = b, fa = fb, b = u, fb = fu;
    else if (u < b)
      a = u, fa = fu;
    else
      c = u, fc = fu;
  }
  EACH (k, r->n) r->net->w[k] = r->origin[k] + (r->s[k] = b * r->d[k]);
  r->step = fmax(b, 1e-3);
}

static void choose_direction(struct run *r, enum method method, int fresh) {
  const int n = r->n;
  const double *g = r->net->g, *s = r->s, *y = r->y, *Hy = r->Hy;
  EACH (k, n) r->y[k] = g[k] - r->old_g[k];
  if (!fresh && method <= FLETCHER_REEVES) {
    const double beta = dot(n, g, method == POLAK_RIBIERE ? y : g) / dot(n, r->old_g, r->old_g);
    EACH (k, n) r->d[k] = beta * r->d[k] - g[k];
  } else if (!fresh && method == MEMORYLESS) {
    const double sy = dot(n, s, y), b = dot(n, s, g) / sy, a = dot(n, y, g) / sy - (1 + dot(n, y, y) / sy) * b;
    EACH (k, n) r->d[k] = a * s[k] + b * y[k] - g[k];
  } else if (!fresh) {
    EACH (i, n) r->Hy[i] = dot(n, r->H + i * n, y);
    const double sy = dot(n, s, y), yHy = dot(n, y, Hy);
    if (sy > 0)
      EACH (i, n) {
        const double of_s = method == DFP ? s[i] / sy : ((1 + yHy / sy) * s[i] - Hy[i]) / sy;
        const double of_Hy = method == DFP ? Hy[i] / yHy : s[i] / sy;
        EACH (j, n) r->H[i * n + j] += of_s * s[j] - of_Hy * Hy[j];
      }
    EACH (i, n) r->d[i] = -dot(n, r->H + i * n, g);
  }
  if (fresh || !(dot(n, g, r->d) < 0))
    EACH (k, n) r->d[k] = -g[k];
  copy(n, g, r->old_g);
}

static void rprop(struct run *r, int fresh) {
  double *size = r->s;
  EACH (k, r->n) {
    const double g = r->net->g[k], trend = g * r->old_g[k];
    size[k] = fresh ? 0.1 : trend > 0 ? fmin(1.2 * size[k], 50) : trend < 0 ? fmax(size[k] / 2, 1e-6) : size[k];
    r->d[k] = trend < 0 ? -r->d[k] : g > 0 ? -size[k] : g < 0 ? size[k] : 0;
    r->net->w[k] += r->d[k];
    r->old_g[k] = trend < 0 ? 0 : g;
  }
}

/* H holds the Gauss-Newton matrix in its lower triangle, and is followed by room for the Cholesky factor. */
static void marquardt(struct run *r, double cost) {
  struct net *net = r->net;
  const struct problem *p = net->problem;
  const int n = r->n;
  double *L = r->H + n * n, *dy = net->stage[net->stages - 1].dy;
  copy(n, net->g, r->old_g), copy(n, net->w, r->origin), clear(n * n, r->H);
  EACH (row, p->patterns) {
    plain_forward(net, inputs_of(p, row));
    EACH (k, p->outputs) {
      clear(p->outputs, dy), clear(n, net->g), dy[k] = 1;
      plain_backward(net, inputs_of(p, row));
      EACH (i, n) add_scaled(i + 1, net->g[i] / (p->patterns * p->outputs), net->g, r->H + i * n);
    }
  }
  for (int tries = 0; tries < 20; tries++, r->damping *= 10) {
    EACH (i, n)
      EACH (j, i + 1) {
        const double rest = r->H[i * n + j] - dot(j, L + i * n, L + j * n);
        L[i * n + j] = i == j ? sqrt(rest + r->damping) : rest / L[j * n + j];
      }
    EACH (i, n) r->d[i] = (-r->old_g[i] - dot(i, L + i * n, r->d)) / L[i * n + i];
    for (int i = n - 1; i >= 0; i--) add_scaled(i, -(r->d[i] /= L[i * n + i]), L + i * n, r->d);
    if (cost_at(r, 1) < cost) break;
  }
  r->damping /= 10;
}

void plain_train(struct net *net, enum method method, int batch, int steps, double search_tolerance) {
  const int n = net->count, patterns = net->problem->patterns;
  const int matrices = method == MARQUARDT ? 2 : method == DFP || method == BFGS;
  double *v = doubles((6 + matrices * n) * n);
  struct run r = {net, n, 0, 0, v, v + n, v + 2 * n, v + 3 * n, v + 4 * n, v + 5 * n, v + 6 * n, 0.1, 0.01};
  if (matrices)
    EACH (i, n) r.H[i * n + i] = 1;
  copy(n, net->start, net->w);
  EACH (step, steps) {
    r.first = (r.first + r.count) % patterns;
    r.count = batch < patterns - r.first ? batch : patterns - r.first;
    const double cost = plain_cost(net, r.first, r.count, 1);
    if (method == DESCENT)
      add_scaled(n, -learning_rate, net->g, net->w);
    else if (method == MOMENTUM)
      EACH (k, n) net->w[k] += r.d[k] = momentum * r.d[k] - learning_rate * net->g[k];
    else if (method == RPROP)
      rprop(&r, step == 0);
    else if (method == MARQUARDT)
      marquardt(&r, cost);
    else
      choose_direction(&r, method, step == 0), search(&r, cost, search_tolerance);
  }
  xfree(v);
}
