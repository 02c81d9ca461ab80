/* nn_create_rbf and nn_create_smlp with coinciding centres, and with more centres than rows. */
#include <nodelib.h>
#include <unistd.h>

#include "probe.h"

static double rows[][2] = {{0, 1}, {0, 1}, {2, 5}, {5, -3}};
static DATASET *set;

/* Three distinct inputs and at least three independent columns: the fit is exact. */
static int fits(NN *nn) {
  int good = nn && nn_offline_test(nn, set, NULL) < 1e-16;
  if (nn) nn_destroy(nn);
  return good;
}

int main(void) {
  NN *nn;

  alarm(10);
  ulog_threshold = ULOG_FATAL;
  set = dataset_create(&dsm_matrix_method, dsm_c_matrix(rows[0], 1, 1, 4));
  nn = nn_create_rbf(4, 0, set);
  check("widths come from the nearest distinct centre",
        nn && nn->links[0]->a[0] == 2 && nn->links[0]->a[1] == 2 && nn->links[0]->a[3] == 3);
  check("rbf fits", fits(nn));
  check("smlp fits", fits(nn_create_smlp(4, 0, set)));
  nn_rbf_basis_normalized = 1;
  check("normalised rbf fits", fits(nn_create_rbf(4, 1, set)));

  check("too many clusters", !nn_create_rbf(5, 1, set) && !nn_create_smlp(5, 1, set));
  check("no centres", !nn_create_rbf(0, 1, set) && !nn_create_smlp(0, 1, set));
  nn_rbf_centers_random = nn_smlp_centers_random = 1;
  check("too many random centres", !nn_create_rbf(5, 1, set) && !nn_create_smlp(5, 1, set));
  dsm_destroy_matrix(dataset_destroy(set));
  return 0;
}
