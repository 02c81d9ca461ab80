/* Builds a seeded chain of stages, and the same net in NODElib. */
#include "plain.h"

// clang-format off
const char *const kind_words[KINDS] = {
  "l", "d", "q", "e", "prototype", "fir", "divergence", "convergence", "gcomm",
  "s", "x", "c", "k", "u", "n", "p", "a", "r", "affine", "gaussian", "softmax", "quadric",
  "tanh", "parallel", "logistic", "gauss", "exp", "exp(-x)", "sin", "cos", "nodal_relu", "softsign",
};
// clang-format on

static int count_weights(enum kind kind, int n, int m) {
  switch (kind) {
  case LINEAR:
  case EUCLIDEAN:
  case ALIAS:
  case RECURRENT: return m * (n + 1);
  case DIAGONAL: return m * (2 * n + 1);
  case QUADRATIC: return m * (n * n + n + 1);
  case PROTOTYPE: return m * n;
  case FIR: return m * n * (FIR_DELAY + 1);
  case COMMITTEE: return n / m;
  case SCALAR:
  case USER_LINK: return m;
  case AFFINE:
  case BELL: return 2 * m;
  default: return 0;
  }
}

/* Small enough that no tanh passes 0.98, beyond which FANN's derivative is not the true one. */
static void seed_weights(const struct stage *s) {
  const int radial = s->kind == EUCLIDEAN || s->kind == PROTOTYPE;
  const double scale = radial ? 1 : s->kind == QUADRATIC ? 1.0 / s->n : 1 / sqrt(s->n);
  for (int k = 0; k < s->count; k++) s->w[k] = scale * uniform();
  if (s->kind == EUCLIDEAN || s->kind == BELL)
    for (int k = s->count - s->m; k < s->count; k++) s->w[k] = sqrt(s->n / 8.0) * (1 + s->w[k] / 4);
}

struct net *make_net(const struct problem *problem, const char *words) {
  struct net *net = xcalloc(1, sizeof *net);
  net->problem = problem, net->factor = 1;
  char word[16];
  for (int length, layer = 0, n = problem->inputs; sscanf(words, "%15s%n", word, &length) == 1; words += length) {
    enum kind kind = LINEAR;
    while (kind < KINDS && strcmp(word, kind_words[kind]) != 0) kind++;
    layer += kind <= COMMITTEE;
    require(kind < KINDS && layer < problem->layers && net->stages < MAX_STAGES, "fitting the stages to the shape");
    const int m = kind <= COMMITTEE ? problem->sizes[layer] : kind == QUADRIC ? n * (n + 1) / 2 : n;
    net->stage[net->stages++] =
        (struct stage){kind,       n,          m,          count_weights(kind, n, m),   .y = doubles(m),
                       doubles(m), doubles(m), doubles(m), doubles(n * (FIR_DELAY + 1))};
    net->count += count_weights(kind, n, m);
    n = m;
  }

  net->w = doubles(net->count), net->g = doubles(net->count), net->start = doubles(net->count);
  srand48(2);
  for (int i = 0, offset = 0; i < net->stages; offset += net->stage[i++].count) {
    net->stage[i].w = net->w + offset, net->stage[i].g = net->g + offset;
    seed_weights(&net->stage[i]);
  }
  memcpy(net->start, net->w, net->count * sizeof(double));
  return net;
}

struct net *make_layered_net(const struct problem *problem, const char *first_link, const char *activation) {
  char words[MAX_STAGES * 16], *end = stpcpy(words, first_link);
  for (int layer = 2; layer < problem->layers; layer++) end += sprintf(end, " %s l", activation);
  return make_net(problem, words);
}

NN *to_nn(const struct net *net) {
  const struct stage *const end = net->stage + net->stages;
  char layers[MAX_STAGES * 12], *text = layers + sprintf(layers, "%d", net->stage->n);
  for (const struct stage *s = net->stage; s < end; s++)
    if (s->kind < RECURRENT) text += sprintf(text, " %d", s->m);
  NN *nn = nn_create("%s", layers);
  require(nn != NULL, "nn_create");

  int layer = 0;
  for (const struct stage *s = net->stage; s < end; s++) {
    const char *word = kind_words[s->kind];
    if (s->kind < RECURRENT) {
      if (s->kind == PRODUCT || s->kind == ALIAS)
        nn_link(nn, "%d %d -%s-> %d", layer, layer, word, layer + 1);
      else
        nn_link(nn, "%d -%s-> %d", layer, word, layer + 1);
      nn_set_actfunc(nn, ++layer, 0, "linear");
    } else if (s->kind == RECURRENT)
      nn_link(nn, "%d -l-> %d", layer, layer);
    else
      nn_set_actfunc(nn, layer, 0, word);
  }
  require((int)nn->numweights == net->count, "building the net");
  nn_set_weights(nn, net->w);
  return nn;
}
