// nn_create_rbf and nn_create_smlp: nets of local basis functions, placed on a data set and fitted to it.
#include "capi/nodelib/data/dataset_rows.h"
#include "capi/nodelib/solve/clustering.h"
#include "capi/nodelib/solve/solvers.h"
#include "capi/nodelib/support/report.h"
#include "lib/data/kmeans.h"
#include "lib/data/points.h"
#include "lib/net/basis.h"

using namespace nodal;
using namespace nodal::nodelib;

int nn_kmeans_online = 0, nn_kmeans_maxiters = 100, nn_kmeans_clusinit = 0;
double nn_kmeans_minfrac = 0;
int nn_rbf_centers_random = 0, nn_smlp_centers_random = 0, nn_rbf_basis_normalized = 0;

namespace {

// A layer after the first, and the link that enters it.
struct Stage {
  const char *link, *activation;
  bool locked = false;
};

struct Recipe {
  std::span<const Stage> stages;
  LinkType basis; // the type of the first link
  void (*set_basis)(Vector weights, const ConstMatrix &centres, double spread);
};

constexpr Stage rbf_stages[] = {{"0 -e-> 1", "exp(-x)", true}, {"1 -l-> 2", "linear"}};
constexpr Stage normalised_stages[] = {
    {"0 -e-> 1", "exp(-x)", true}, {"1 -n-> 2", "linear", true}, {"2 -l-> 3", "linear"}};
constexpr Stage smlp_stages[] = {{"0 -d-> 1", "tanh"}, {"1 -l-> 2", "linear"}};

std::unique_ptr<Net> assemble(std::span<const Stage> stages, size_t inputs, size_t hidden, size_t outputs) {
  Shape shape(stages.size() + 1, {hidden});
  shape.front() = {inputs};
  shape.back() = {outputs};
  auto net = std::make_unique<Net>(shape);
  for (size_t i = 0; i < stages.size(); i++) {
    net->set_activation({static_cast<int>(i) + 1, 0}, stages[i].activation);
    net->attach(net->propose_link(stages[i].link)).need_grads = !stages[i].locked;
  }
  net->refresh();
  return net;
}

NN *build(const Recipe &recipe, size_t count, double spread, const DATASET *set, bool random_centres) {
  const DatasetRows rows(set);
  if (rows.inputs() == 0 || rows.targets() == 0) fail(Fault::argument, "the data set has no inputs or no targets");
  if (std::isnan(spread)) fail(Fault::argument, "var is NaN");
  Buffer rooms[2];
  const ConstMatrix points = finite_points(DatasetRows(set, DatasetRows::Targets::ignored), rooms[0]);
  check_centre_count(count, points.rows);

  std::unique_ptr<Net> net = assemble(recipe.stages, rows.inputs(), count, rows.targets());
  const Vector basis = net->link(0).block(Role::weights);
  if (basis.size() != weight_count(recipe.basis, rows.inputs(), count))
    fail(Fault::argument, "the net function of \"%s\" has been replaced by one with other weights",
         recipe.stages[0].link);

  const Matrix centres = rooms[1].matrix(count, rows.inputs());
  const Clustering clustering{.online = nn_kmeans_online != 0,
                              .minfrac = nn_kmeans_minfrac,
                              .maxiters = static_cast<unsigned>(nn_kmeans_maxiters),
                              .clusinit = nn_kmeans_clusinit};
  if (random_centres)
    sample_centres(centres, points, draw_below);
  else
    clustering.run(centres, points);
  recipe.set_basis(basis, centres, spread);
  solve_link(*net, rows, recipe.stages.size() - 1);
  return net.release();
}

} // namespace

NN *nn_create_rbf(unsigned nbasis, double var, DATASET *set) {
  Recipe recipe{rbf_stages, LinkType::euclidean, set_euclidean_basis};
  if (nn_rbf_basis_normalized) recipe.stages = normalised_stages;
  return guarded_pointer(__func__, [&] { return build(recipe, nbasis, var, set, nn_rbf_centers_random); });
}

NN *nn_create_smlp(unsigned nbasis, double var, DATASET *set) {
  const Recipe recipe{smlp_stages, LinkType::diagonal, set_diagonal_basis};
  return guarded_pointer(__func__, [&] { return build(recipe, nbasis, var, set, nn_smlp_centers_random); });
}
