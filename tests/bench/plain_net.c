/* Passes through a chain of stages, one pattern at a time. */
#include "plain.h"

/* y += W x */
static void multiply(int m, int n, const double *W, const double *x, double *y) {
  EACH (i, m) y[i] += dot(n, W + i * n, x);
}

/* dx += W' dy and G += dy x'. Either result may be NULL. */
static void multiply_back(int m, int n, const double *W, const double *x, const double *dy, double *dx, double *G) {
  if (dx)
    EACH (i, m) add_scaled(n, dy[i], W + i * n, dx);
  if (G)
    EACH (i, m) add_scaled(n, dy[i], x, G + i * n);
}

static double sum(int n, const double *x) {
  double total = 0;
  EACH (j, n) total += x[j];
  return total;
}

static void normalise(int n, const double *x, double *y) {
  const double scale = 1 / sum(n, x);
  EACH (j, n) y[j] = scale * x[j];
}

static void softmax(int n, const double *x, double *y) {
  double top = x[0];
  EACH (j, n) top = x[j] > top ? x[j] : top;
  EACH (j, n) y[j] = exp(x[j] - top);
  normalise(n, y, y);
}

// clang-format off
static void forward(struct stage *s, const double *restrict x) {
  const int n = s->n, m = s->m;
  const double *restrict w = s->w, *restrict a = w + s->count - (s->count < m ? 0 : m); /* biases or widths */
  double *restrict y = s->y, *restrict memory = s->memory;
  switch (s->kind) {
  case LINEAR: EACH(i, m) y[i] = a[i] + dot(n, w + i * n, x); break;
  case ALIAS: EACH(i, m) y[i] = 2 * a[i]; EACH(source, 2) multiply(m, n, w, x, y); break;
  case RECURRENT: copy(n, s[1].y, memory); EACH(i, m) y[i] = x[i] + a[i] + dot(n, w + i * n, memory); break;
  case DIAGONAL:
    EACH(j, n) memory[j] = x[j] * x[j];
    EACH(i, m) y[i] = a[i] + dot(n, w + i * n, x) + dot(n, w + (m + i) * n, memory);
    break;
  case QUADRATIC:
    EACH(i, m) y[i] = a[i] + dot(n, w + (m * n + i) * n, x);
    EACH(i, m) EACH(j, n) y[i] += x[j] * dot(n, w + (i * n + j) * n, x);
    break;
  case EUCLIDEAN: EACH(i, m) y[i] = squared_distance(n, w + i * n, x) / (2 * a[i] * a[i]); break;
  case PROTOTYPE: EACH(i, m) y[i] = sqrt(squared_distance(n, w + i * n, x)); break;
  case FIR:
    memmove(memory + n, memory, FIR_DELAY * n * sizeof(double));
    copy(n, x, memory), clear(m, y);
    EACH(d, FIR_DELAY + 1) multiply(m, n, w + d * m * n, memory + d * n, y);
    break;
  case DIVERGENCE: for (int i = 0; i < m; i += n) copy(m - i < n ? m - i : n, x, y + i); break;
  case CONVERGENCE: clear(m, y); EACH(k, n / m) add_scaled(m, (double)m / n, x + k * m, y); break;
  case COMMITTEE: clear(m, y); EACH(k, n / m) add_scaled(m, memory[k], x + k * m, y); break;
  case SCALAR: case USER_LINK: EACH(i, m) y[i] = w[i] * x[i]; break;
  case COPY: case KOPY: copy(m, x, y); break;
  case UNIT_MINUS: EACH(i, m) y[i] = 1 - x[i]; break;
  case NORM: normalise(n, x, y); break;
  case PRODUCT: EACH(i, m) y[i] = x[i] * x[i]; break;
  case AFFINE: EACH(i, m) y[i] = w[i] * x[i] + a[i]; break;
  case BELL: EACH(i, m) y[i] = w[i] * (memory[i] = exp(-x[i] * x[i] / (2 * a[i] * a[i]))); break;
  case SOFTMAX: softmax(n, x, y); break;
  case QUADRIC: EACH(i, n) for (int j = i; j < n; j++) *y++ = x[i] * x[j]; break;
  case TANH: case PARALLEL: EACH(i, m) y[i] = tanh(x[i]); break;
  case LOGISTIC: EACH(i, m) y[i] = 1 / (1 + exp(-x[i])); break;
  case GAUSS: EACH(i, m) y[i] = exp(-x[i] * x[i]); break;
  case EXP: EACH(i, m) y[i] = exp(x[i]); break;
  case NEGATIVE_EXP: EACH(i, m) y[i] = exp(-x[i]); break;
  case SIN: EACH(i, m) y[i] = sin(x[i]); break;
  case COS: EACH(i, m) y[i] = cos(x[i]); break;
  case RELU: EACH(i, m) y[i] = x[i] > 0 ? x[i] : 0; break;
  case SOFTSIGN: EACH(i, m) y[i] = softsign(x[i]); break;
  case KINDS: break;
  }
}

/* Sets dx, which is NULL for the first stage. The kinds that the sweep uses only there do not compute it. */
static void backward(struct stage *s, const double *restrict x, double *restrict dx) {
  const int n = s->n, m = s->m, last = s->count - (s->count < m ? 0 : m);
  const double *restrict w = s->w, *restrict a = w + last, *restrict y = s->y, *restrict dy = s->dy;
  const double *restrict memory = s->memory;
  double *restrict g = s->g, *restrict da = g + last, shared;
  if (!dx && !s->count) return;
  if (dx && (s->kind <= COMMITTEE || s->kind == ALIAS)) clear(n, dx);
  switch (s->kind) {
  case LINEAR: multiply_back(m, n, w, x, dy, dx, g), add_scaled(m, 1, dy, da); break;
  case ALIAS: EACH(source, 2) multiply_back(m, n, w, x, dy, dx, g), add_scaled(m, 1, dy, da); break;
  case RECURRENT: multiply_back(m, n, w, memory, dy, NULL, g), add_scaled(m, 1, dy, da), copy(n, dy, dx); break;
  case DIAGONAL:
    multiply_back(m, n, w, x, dy, NULL, g), multiply_back(m, n, w, memory, dy, NULL, g + m * n);
    add_scaled(m, 1, dy, da);
    break;
  case QUADRATIC:
    EACH(i, m) EACH(j, n) add_scaled(n, dy[i] * x[j], x, g + (i * n + j) * n);
    multiply_back(m, n, w, x, dy, NULL, g + m * n * n), add_scaled(m, 1, dy, da);
    break;
  case EUCLIDEAN: case PROTOTYPE:
    EACH(i, m) {
      shared = dy[i] / (s->kind == PROTOTYPE ? y[i] : a[i] * a[i]);
      EACH(j, n) g[i * n + j] += shared * (w[i * n + j] - x[j]);
      if (s->kind == EUCLIDEAN) da[i] -= 2 * shared * y[i] * a[i];
    }
    break;
  case FIR: EACH(d, FIR_DELAY + 1) multiply_back(m, n, w, memory + d * n, dy, NULL, g + d * m * n); break;
  case CONVERGENCE: EACH(k, n / m) add_scaled(m, (double)m / n, dy, dx + k * m); break;
  case COMMITTEE:
    shared = dot(m, dy, y);
    EACH(k, n / m) add_scaled(m, memory[k], dy, dx + k * m), g[k] += memory[k] * (dot(m, dy, x + k * m) - shared);
    break;
  case SCALAR: case USER_LINK: EACH(i, m) dx[i] = w[i] * dy[i], g[i] += x[i] * dy[i]; break;
  case COPY: copy(m, dy, dx); break;
  case UNIT_MINUS: EACH(i, m) dx[i] = -dy[i]; break;
  case NORM: shared = dot(m, dy, y); EACH(i, m) dx[i] = (dy[i] - shared) * (y[0] / x[0]); break;
  case PRODUCT: EACH(i, m) dx[i] = 2 * x[i] * dy[i]; break;
  case AFFINE: EACH(i, m) dx[i] = w[i] * dy[i], g[i] += x[i] * dy[i], da[i] += dy[i]; break;
  case BELL:
    EACH(i, m) dx[i] = -dy[i] * y[i] * x[i] / (a[i] * a[i]), g[i] += dy[i] * memory[i], da[i] -= dx[i] * x[i] / a[i];
    break;
  case SOFTMAX: shared = dot(m, dy, y); EACH(i, m) dx[i] = y[i] * (dy[i] - shared); break;
  case TANH: case PARALLEL: EACH(i, m) dx[i] = dy[i] * (1 - y[i] * y[i]); break;
  case LOGISTIC: EACH(i, m) dx[i] = dy[i] * y[i] * (1 - y[i]); break;
  case GAUSS: EACH(i, m) dx[i] = -2 * dy[i] * x[i] * y[i]; break;
  case EXP: EACH(i, m) dx[i] = dy[i] * y[i]; break;
  case NEGATIVE_EXP: EACH(i, m) dx[i] = -dy[i] * y[i]; break;
  case SIN: EACH(i, m) dx[i] = dy[i] * cos(x[i]); break;
  case COS: EACH(i, m) dx[i] = -dy[i] * sin(x[i]); break;
  case RELU: EACH(i, m) dx[i] = x[i] > 0 ? dy[i] : 0; break;
  case SOFTSIGN: EACH(i, m) dx[i] = dy[i] * softsign_slope(x[i], y[i]); break;
  case KOPY: case DIVERGENCE: case QUADRIC: case KINDS: break;
  }
}
// clang-format on

const double *plain_forward(struct net *net, const double *x) {
  EACH (i, net->stages) forward(&net->stage[i], x), x = net->stage[i].y;
  return x;
}

void plain_backward(struct net *net, const double *x) {
  struct stage *s = &net->stage[net->stages - 1];
  for (; s > net->stage; s--) {
    if (s->kind == KOPY) return;
    backward(s, s[-1].y, s[-1].dy);
  }
  backward(s, x, NULL);
}

void plain_input_gradient(struct net *net, double *dx) {
  for (int i = net->stages - 1; i >= 0; i--) {
    struct stage *s = &net->stage[i];
    double *result = i > 0 ? s[-1].dy : dx;
    if (s->kind == TANH)
      backward(s, s[-1].y, result);
    else
      clear(s->n, result), multiply_back(s->m, s->n, s->w, NULL, s->dy, result, NULL);
  }
}

static double entropy(double y, double t, double scale, double *slope) {
  *slope = scale * (y - t) / (y * (1 - y));
  return -t * log(y) - (1 - t) * log(1 - y);
}

static double loss(enum loss kind, double y, double t, double *slope) {
  const double r = y - t;
  switch (kind) {
  case LOG_COSH: return *slope = tanh(r), log(cosh(r));
  case HUBER: return fabs(r) < 1 ? (*slope = r, r * r / 2) : (*slope = copysign(1, r), fabs(r) - 0.5);
  case ENTROPY: return entropy(y, t, 1, slope);
  case SYMMETRIC_ENTROPY: return entropy((y + 1) / 2, (t + 1) / 2, 0.5, slope);
  case RELATIVE: return *slope = 2 * r / (t * t), r * r / (t * t);
  case QUARTIC: return *slope = r * r * r, r * r * r * r / 4;
  default: return *slope = r, r * r / 2;
  }
}

double plain_loss(struct net *net, const double *t) {
  const struct stage *s = &net->stage[net->stages - 1];
  double total = 0;
  EACH (k, s->m) total += loss(net->loss, s->y[k], t[k], &s->dy[k]);
  return total;
}

double plain_visit(struct net *net, int pattern) {
  const double *x = inputs_of(net->problem, pattern);
  plain_forward(net, x);
  const double total = plain_loss(net, targets_of(net->problem, pattern));
  plain_backward(net, x);
  return total;
}

double plain_cost(struct net *net, int first, int count, int with_gradient) {
  const struct problem *p = net->problem;
  const double scale = net->factor / count / p->outputs;
  double total = 0;
  EACH (i, net->stages)
    if (net->stage[i].kind == COMMITTEE) softmax(net->stage[i].count, net->stage[i].w, net->stage[i].memory);
  if (with_gradient) clear(net->count, net->g);
  for (int row = first; row < first + count; row++) {
    if (with_gradient)
      total += plain_visit(net, row);
    else
      plain_forward(net, inputs_of(p, row)), total += plain_loss(net, targets_of(p, row));
  }
  if (with_gradient)
    EACH (k, net->count) net->g[k] *= scale;
  return total * scale;
}

/* Pearlmutter's method, for the square loss. */
void plain_hessian_times(struct net *net, const double *x, const double *v, double *Hv) {
  struct stage *const first = net->stage, *const last = first + net->stages - 1;
  for (struct stage *s = first; s <= last; s++) {
    const double *direction = v + (s->w - net->w);
    if (s->kind == TANH) {
      EACH (i, s->m) s->Ry[i] = (1 - s->y[i] * s->y[i]) * s[-1].Ry[i];
      continue;
    }
    copy(s->m, direction + s->m * s->n, s->Ry);
    multiply(s->m, s->n, direction, s > first ? s[-1].y : x, s->Ry);
    if (s > first) multiply(s->m, s->n, s->w, s[-1].Ry, s->Ry);
  }
  copy(last->m, last->Ry, last->Rdy);
  for (int i = net->stages - 1; i >= 0; i--) {
    struct stage *s = first + i;
    const int n = s->n, m = s->m, offset = s->w - net->w;
    if (s->kind == TANH) {
      EACH (j, m) s[-1].Rdy[j] = s->Rdy[j] * (1 - s->y[j] * s->y[j]) - 2 * s->dy[j] * s->y[j] * s->Ry[j];
      continue;
    }
    add_scaled(m, 1, s->Rdy, Hv + offset + m * n);
    if (i > 0) clear(n, s[-1].Rdy), multiply_back(m, n, v + offset, s[-1].Ry, s->dy, s[-1].Rdy, Hv + offset);
    multiply_back(m, n, s->w, i > 0 ? s[-1].y : x, s->Rdy, i > 0 ? s[-1].Rdy : NULL, Hv + offset);
  }
}
