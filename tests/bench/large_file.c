/* Trains on a dsm_file while scaling.py watches its memory. Usage: bench-large-file BYTES.
   Prints the file's size, then the error before and after. */
#include "plain.h"

int main(int argc, char **argv) {
  require(argc == 2, "usage: bench-large-file BYTES");
  const struct problem problem = make_problem("31-16-1", 4096);
  const double bytes = sizeof(double) * problem.patterns * (problem.inputs + problem.outputs);
  const int copies = ceil(strtod(argv[1], NULL) / bytes);
  NN *nn = to_nn(make_layered_net(&problem, "l", "tanh"));
  nn->info.train_set = file_set(&problem, copies);
  nn->info.opt.max_epochs = 2;
  const double before = nn_offline_test(nn, nn->info.train_set, NULL);
  require(nn_train(nn) == 0 && nn_solve(nn, nn->info.train_set, 1) == 0, "training");
  printf("%.0f %g %g\n", copies * bytes, before, nn_offline_test(nn, nn->info.train_set, NULL));
  return EXIT_SUCCESS;
}
