/* Built with -no-pie, a program has its own copies of the library's variables and its own addresses for the
 * library's functions. The library must use those copies, and still recognise those functions as its own. */
#include <nodelib.h>

#include <assert.h>
#include <dirent.h>
#include <math.h>
#include <stdint.h>

enum { PATTERNS = 20000, INPUTS = 8 };
static double rows[PATTERNS][INPUTS + 1];

extern char __executable_start, _end; /* from the linker */
static int in_program(uintptr_t address) {
  return address >= (uintptr_t)&__executable_start && address < (uintptr_t)&_end;
}

static int count_threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = 0;
  for (struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
  closedir(tasks);
  return count;
}

static double own_quadratic(double output, double target, double *slope, double *bend) {
  return opt_err_quadratic(output, target, slope, bend);
}

int main(void) {
  assert(in_program((uintptr_t)opt_err_quadratic) && in_program((uintptr_t)&dsm_matrix_method));
  assert(in_program((uintptr_t)&OPTIMIZER_DEFAULT) && in_program((uintptr_t)&nn_offline_bignum_skip));

  OPTIMIZER_DEFAULT.max_epochs = 4321;
  OPTIMIZER_DEFAULT.engine = opt_quasinewton_bfgs;
  NN *nn = nn_create("%d 32 1", INPUTS);
  assert(nn->info.opt.max_epochs == 4321 && nn->info.opt.engine == opt_quasinewton_bfgs);
  assert(nn->info.error_function == opt_err_quadratic);

  nn_link(nn, "0 -l-> 1");
  nn_link(nn, "1 -l-> 2");
  nn_init(nn, 0.5);
  for (int p = 0; p < PATTERNS; p++)
    for (int i = 0; i <= INPUTS; i++) rows[p][i] = random_range(-1, 1);
  DATASET *set = dataset_create(&dsm_matrix_method, dsm_c_matrix(&rows[0][0], INPUTS, 1, PATTERNS));

  /* A program's own code runs on the calling thread, so workers start only if the library has recognised both the
   * error function and the data set's methods. */
  setenv("NODAL_NUM_THREADS", "2", 1);
  const int threads = count_threads();
  nn->info.error_function = own_quadratic;
  const double by_callback = nn_offline_grad(nn, set, NULL);
  assert(count_threads() == threads);
  nn->info.error_function = opt_err_quadratic;
  const double by_kernel = nn_offline_grad(nn, set, NULL);
  assert(count_threads() > threads);
  assert(fabs(by_kernel - by_callback) < 1e-12);

  rows[0][INPUTS] = 1e6;
  assert(nn_offline_test(nn, set, NULL) > 1e6);
  nn_offline_bignum_skip = 100;
  assert(fabs(nn_offline_test(nn, set, NULL) - by_kernel) < 1e-3);

  dsm_destroy_matrix(dataset_destroy(set));
  nn_destroy(nn);
  return 0;
}
