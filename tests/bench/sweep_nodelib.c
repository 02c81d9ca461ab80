/* The sweep's rows for <nodelib.h>. */
#include "sweep_sets.h"

/* The program's own activation, link and loss. */

static void scale_forward(UNUSED NN *owner, NN_LINK *link, NN_LAYER *to) {
  EACH (i, (int)to->sz) to->x[i] += link->a[i] * link->source->layer->y[i];
}

static void scale_backward(UNUSED NN *owner, NN_LINK *link, NN_LAYER *from) {
  const double *dx = link->dest->layer->dx;
  EACH (i, (int)from->sz) from->dy[i] += link->a[i] * dx[i], link->da[i] = from->y[i] * dx[i];
}

static int scale_sanity(UNUSED NN *owner, NN_LAYERLIST *from, NN_LAYERLIST *to, unsigned *numin, unsigned *numout,
                        UNUSED unsigned *numaux) {
  return *numin = from->layer->sz, *numout = to->layer->sz, NN_WSCALAR;
}

static double quartic(double y, double t, double *slope, double *bend) {
  const double r = y - t;
  return *slope = r * r * r, *bend = 3 * r * r, r * r * r * r / 4;
}

static void prepare(void) {
  double (*const losses[])(double, double, double *, double *) = {
      opt_err_quadratic,  opt_err_logistic, opt_err_huber, opt_err_cross_entropy, opt_err_symmetric_cross_entropy,
      [QUARTIC] = quartic};
  nn_register_actfunc("softsign", softsign, softsign_slope, NULL);
  nn_register_netfunc("x", scale_forward, scale_backward, NULL, NULL, scale_sanity);
  nn = to_nn(net);
  nn->info.error_function = losses[row->loss];
}

/* Passes. */

static void report_gradient(void) {
  if (checking)
    EACH (k, net->count) report_value(net->factor * *nn->grads[k]);
}

void nodelib_gradient(void) { report_value(net->factor * nn_offline_grad(nn, problem.set, NULL)), report_gradient(); }
void nodelib_test(void) { report_value(nn_offline_test(nn, problem.set, NULL)); }
void nodelib_one(void) { nn_forward(nn, problem.x), report(nn->y, nn->numout); }
static void one_back(void) { nn_forward(nn, problem.x), nn_backward(nn, problem.t), report_gradient(); }
static void jacobian(void) { nn_jacobian(nn, problem.x, scratch), report(scratch, nn->numin * nn->numout); }
static void plain_test(void) { report_value(plain_cost(net, 0, problem.patterns, 0)); }

static double seen; /* by a hook: an output of each pattern, or a part of its own gradient */
static int watch_output(NN *watched) { return seen += watched->y[0], 0; }
static int watch_gradient(NN *watched) { return seen += *watched->grads[0], 0; }
static void hooked_test(void) { report_value(nn_offline_test(nn, problem.set, watch_output)), report_value(seen); }

static void hooked_gradient(void) {
  report_value(nn_offline_grad(nn, problem.set, watch_gradient)), report_gradient(), report_value(seen);
}

static void plain_hooked_test(void) {
  double total = 0;
  EACH (i, problem.patterns)
    seen += *plain_forward(net, inputs_of(&problem, i)), total += plain_loss(net, targets_of(&problem, i));
  report_value(total / problem.patterns / problem.outputs), report_value(seen);
}

static void plain_hooked_gradient(void) {
  const double scale = 1.0 / problem.patterns / problem.outputs;
  double total = 0;
  clear(net->count, scratch);
  EACH (i, problem.patterns) {
    clear(net->count, net->g), total += plain_visit(net, i);
    seen += net->g[0], add_scaled(net->count, scale, net->g, scratch);
  }
  report_value(scale * total), report(scratch, net->count), report_value(seen);
}

static void use_half(void) { nn->info.subsample = problem.patterns >> 1; }

static void plain_subsample(void) {
  const double scale = 1 / nn->info.subsample / problem.outputs;
  double total = 0;
  clear(net->count, net->g);
  EACH (visit, nn->info.subsample) total += plain_visit(net, random() % problem.patterns);
  EACH (k, net->count) net->g[k] *= scale;
  report_value(scale * total), report(net->g, net->count);
}

/* Second order. The weights serve as the direction. */

static double **H;
static void make_hessian(void) { H = allocate_array(2, sizeof(double), net->count, net->count); }
static void product(void) { nn_Hv(nn, problem.x, problem.t, net->start), report(nn->Rgrads, net->count); }
static void hessian(void) { nn_offline_hessian(nn, problem.set, H), report(*H, net->count * net->count); }

static void plain_product(void) {
  clear(net->count, net->g), clear(net->count, scratch), plain_visit(net, 0);
  plain_hessian_times(net, problem.x, net->start, scratch), report(scratch, net->count);
}

static void plain_hessian(void) {
  clear(net->count * net->count, *H);
  EACH (i, problem.patterns) {
    plain_visit(net, i);
    EACH (k, net->count) {
      scratch[k] = 1.0 / problem.patterns;
      plain_hessian_times(net, inputs_of(&problem, i), scratch, H[k]);
      scratch[k] = 0;
    }
  }
  report(*H, net->count * net->count);
}

static void train(void) {
  void (*const engines[])(OPTIMIZER *, int) = {
      [MOMENTUM] = opt_gradient_descent, [POLAK_RIBIERE] = opt_conjgrad_pr, [FLETCHER_REEVES] = opt_conjgrad_fr,
      [DFP] = opt_quasinewton_dfp,       [BFGS] = opt_quasinewton_bfgs,     [MARQUARDT] = opt_levenberg_marquardt};
  double (*const searches[])(OPTIMIZER *, double *, double) = {opt_lnsrch_cubic, opt_lnsrch_golden, opt_lnsrch_hybrid};
  OPTIMIZER *opt = &nn->info.opt;
  opt->engine = engines[row->method], opt->stepf = row->method == MOMENTUM ? NULL : searches[row->variant];
  opt->rate = learning_rate, opt->momentum = momentum, opt->min_epochs = opt->max_epochs = training_steps();
  nn->info.train_set = problem.set;
  nn_set_weights(nn, net->start), nn_train(nn);
  if (checking) nn_get_weights(nn, scratch), report_training(scratch);
}

/* Direct methods. The hidden width serves as the number of clusters. */

enum { PASSES = 5 };
static const double rbf_width = 1.5;

static void report_fit(NN *fitted) {
  if (checking) report_value(nn_offline_test(fitted, problem.set, NULL));
}

static void solve(void) { nn_solve(nn, problem.set, 1), report_fit(nn); }

static void plain_solved(void) {
  plain_solve(net);
  if (checking) plain_test();
}

static void cluster(void) {
  const int k = problem.sizes[1];
  DATASET *centres = row->variant ? kmeans_online(problem.set, k, PASSES * problem.patterns, KMEANS_SEQ_PARTITION)
                                  : kmeans(problem.set, k, 0, PASSES, KMEANS_SEQ_PARTITION);
  report(dataset_x(centres, 0), k * problem.inputs), xfree(dsm_destroy_matrix(dataset_destroy(centres)));
}

static void plain_cluster(void) {
  if (row->variant)
    plain_kmeans_online(&problem, problem.sizes[1], PASSES * problem.patterns, scratch);
  else
    plain_kmeans(&problem, problem.sizes[1], PASSES, scratch);
  report(scratch, problem.sizes[1] * problem.inputs);
}

static void build(void) {
  nn_kmeans_clusinit = KMEANS_SEQ_PARTITION, nn_kmeans_maxiters = PASSES;
  NN *built = nn_create_rbf(problem.sizes[1], rbf_width, problem.set);
  report_fit(built), nn_destroy(built);
}

static void plain_build(void) {
  const int k = problem.sizes[1];
  plain_kmeans(&problem, k, PASSES, net->w);
  EACH (i, k) net->w[k * problem.inputs + i] = rbf_width;
  plain_solved();
}

/* Files. What was written is checked by reading it back. The plain side keeps the weights alone. */

enum { TEXT, BINARY };

static void load(void) {
  NN *loaded = nn_read(scratch_file());
  if (checking) nn_get_weights(loaded, scratch), report(scratch, net->count);
  nn_destroy(loaded);
}

static void plain_load(void) {
  if (row->variant == TEXT)
    read_numbers(scratch, net->count);
  else
    read_bytes(scratch, net->count * sizeof(double));
  report(scratch, net->count);
}

static void store(void) { (row->variant == TEXT ? nn_write : nn_write_binary)(nn, scratch_file()); }

static void plain_store(void) {
  if (row->variant == TEXT)
    write_numbers(net->w, net->count, 1);
  else
    write_bytes(net->w, net->count * sizeof(double));
}

static void save(void) {
  store();
  if (checking) load();
}

static void plain_save(void) {
  plain_store();
  if (checking) plain_load();
}

static void reload(void) { checking ? save() : load(); }
static void plain_reload(void) { checking ? plain_save() : plain_load(); }

static void table_read(void) {
  SERIES *series = series_read_ascii(scratch_file());
  if (checking)
    EACH (i, (int)array_size(series->data)) report_value(array_access(series->data, i, double));
  series_destroy(series);
}

static void series_save(void) {
  series_write_ascii(problem.set->instance, scratch_file());
  if (checking) table_read();
}

static void plain_series_save(void) {
  static double *table;
  const int count = problem.patterns * (problem.inputs + problem.outputs);
  if (checking) table = joined_rows();
  write_numbers(table, count, 1);
  if (checking) table_read();
}

#define SEARCHING(how, search)                                                                                         \
  train, plain_training, .method = (how), .variant = (search), .scale = MEDIUM, .tolerance = search_agreement

static const struct row rows[] = {
    {.name = "link l"},
    {"link d", .net = "d tanh l"},
    {"link q", .net = "q tanh l", .scale = MEDIUM},
    {"link e", .net = "e exp(-x) l"},
    {"link s", .net = "l tanh s l"},
    {"link c", .net = "l tanh c l"},
    {"link k", .net = "l tanh k l"},
    {"link u", .net = "l tanh u l"},
    {"link n", .net = "l logistic n l"},
    {"link p", .net = "l tanh p l"},
    {"link a", .net = "l tanh a l", .scale = MEDIUM},
    {"link user", .net = "l tanh x l"},
    {"link recurrent", .net = "l r tanh l"},
    {"activation none", .net = "l l"},
    {"activation logistic", .net = "l logistic l"},
    {"activation gauss", .net = "l gauss l"},
    {"activation exp", .net = "l exp l"},
    {"activation exp(-x)", .net = "l exp(-x) l"},
    {"activation sin", .net = "l sin l"},
    {"activation cos", .net = "l cos l"},
    {"activation relu", .net = "l nodal_relu l"},
    {"activation user", .net = "l softsign l"},
    {"loss logistic", .loss = LOG_COSH},
    {"loss huber", .loss = HUBER},
    {"loss cross entropy", .net = "l tanh l logistic", .loss = ENTROPY},
    {"loss symmetric entropy", .net = "l tanh l tanh", .loss = SYMMETRIC_ENTROPY},
    {"loss user", .loss = QUARTIC},
    {"set one matrix", .prepare = use_joined},
    {"set dblptr", .prepare = use_pointers},
    {"set series", .prepare = use_series},
    {"set file", .prepare = use_file},
    {"set fifo", .prepare = use_fifo},
    {"set subset", .prepare = use_subset},
    {"set isubset", .prepare = use_list},
    {"set union", .prepare = use_union},
    {"set user", .prepare = use_own_set},
    {"subsample", nodelib_gradient, plain_subsample, .prepare = use_half},
    {"test", nodelib_test, .reference = plain_test},
    {"test recurrent", nodelib_test, plain_test, .net = "l r tanh l"},
    {"hook in test", hooked_test, .reference = plain_hooked_test},
    {"hook in gradient", hooked_gradient, .reference = plain_hooked_gradient},
    {"one forward", nodelib_one, .reference = plain_one},
    {"one forward, rbf", nodelib_one, plain_one, .net = "e exp(-x) l"},
    {"one forward+backward", one_back, .reference = plain_one_back},
    {"one forward+backward, rbf", one_back, plain_one_back, .net = "e exp(-x) l"},
    {"one jacobian", jacobian, .reference = plain_jacobian},
    {"one Hv", product, .reference = plain_product},
    {"hessian", hessian, plain_hessian, make_hessian, .scale = NARROW},
    {"engine momentum", train, plain_training, .method = MOMENTUM, .scale = MEDIUM},
    {"engine pr, cubic", SEARCHING(POLAK_RIBIERE, ROUGH)},
    {"engine pr, hybrid", SEARCHING(POLAK_RIBIERE, HYBRID)},
    {"engine pr, golden", SEARCHING(POLAK_RIBIERE, GOLDEN)},
    {"engine fr", SEARCHING(FLETCHER_REEVES, ROUGH)},
    {"engine dfp", SEARCHING(DFP, ROUGH)},
    {"engine bfgs", SEARCHING(BFGS, ROUGH)},
    {"engine marquardt", train, plain_training, .method = MARQUARDT, .scale = NARROW, .tolerance = search_agreement},
    {"solve", solve, .reference = plain_solved},
    {"kmeans", cluster, .reference = plain_cluster},
    {"kmeans online", cluster, plain_cluster, .variant = 1},
    {"rbf builder", build, plain_build, .net = "e exp(-x) l"},
    {"write net, text", save, plain_save, .variant = TEXT},
    {"write net, binary", save, plain_save, .variant = BINARY},
    {"read net, text", reload, plain_reload, .variant = TEXT},
    {"read net, binary", reload, plain_reload, .variant = BINARY},
    {"write series", series_save, plain_series_save, use_series, .scale = NARROW},
    {"read series", table_read, plain_table_read, plain_table_write, .scale = MEDIUM},
    {0},
};

const struct interface nodelib_interface = {"nodelib", rows, prepare, nodelib_gradient};
