/* A pass over a data set follows the tree as it is now, whatever the program has changed since the last one. */
#include "tests/support/suite.h"
#include "trees.h"

#include <libgnn.h>

enum { PATTERNS = 150 };

struct pass {
  gnn_input *in;
  gnn_output *out;
  gnn_eval *eval;
};

static struct pass pass_over_noise(gnn_node *node) {
  gsl_matrix *x = gsl_matrix_alloc(PATTERNS, node->n);
  fill_noise(x->data, PATTERNS * x->size2, 1);
  struct pass pass = {gnn_memory_input_new_from_matrix(x), gnn_memory_output_new(PATTERNS, node->m), NULL};
  pass.eval = gnn_eval_new(node, pass.in, pass.out);
  return pass;
}

static void end_pass(struct pass pass) {
  gnn_node *node = pass.eval->node;
  gnn_eval_destroy(pass.eval), gnn_input_destroy(pass.in), gnn_output_destroy(pass.out), gnn_node_destroy(node);
}

static void assert_follows(struct pass pass, gnn_node *reference) {
  double expected[reference->m];
  gsl_vector y = gsl_vector_view_array(expected, reference->m).vector;
  ck_assert_int_eq(gnn_eval_all(pass.eval), 0);
  for (size_t p = 0; p < PATTERNS; p++) {
    gnn_node_evaluate_f(reference, gnn_input_get(pass.in, p), &y);
    const double *actual = gsl_matrix_const_ptr(gnn_memory_output_get_matrix(pass.out), p, 0);
    ck_assert_double_lt(relative_error(actual, expected, y.size), 1e-12);
  }
}

START_TEST(tiles_carry_a_filters_history) {
  gnn_node *twins[2];
  for (int i = 0; i < 2; i++) seed_noise(_i), twins[i] = random_tree(3, 4, TREE_SHARED | TREE_FIR);
  struct pass pass = pass_over_noise(twins[0]);
  assert_follows(pass, twins[1]);
  assert_follows(pass, twins[1]);
  end_pass(pass), gnn_node_destroy(twins[1]);
}
END_TEST

static int copy_input(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y) {
  (void)node, (void)w;
  return gsl_vector_memcpy(y, x);
}

START_TEST(constants_and_callbacks_change_without_notice) {
  gnn_node *squash = gnn_tanh_standard_new(5);
  gnn_node *net = shaken(gnn_serial_new(3, gnn_weight_new(2, 5), gnn_parallel_new(1, squash), gnn_weight_new(5, 1)), 1);
  struct pass pass = pass_over_noise(net);
  assert_follows(pass, net);
  for (int a = 3; a >= 1; a--) {
    gnn_tanh_set_a(squash, a);
    assert_follows(pass, net);
  }
  gnn_node_f original = squash->f;
  squash->f = copy_input;
  assert_follows(pass, net);
  squash->f = original;
  assert_follows(pass, shaken(net, 1));
  end_pass(pass);
}
END_TEST

START_TEST(a_root_takes_another_handle) {
  gnn_node *client = gnn_weight_new(2, 3);
  struct pass pass = pass_over_noise(client);
  for (int i = 0; i < 3; i++) {
    gnn_node *owner = shaken(gnn_weight_new(2, 3), 1);
    gnn_node_param_share(owner, client);
    assert_follows(pass, owner);
    gnn_node_destroy(owner);
  }
  end_pass(pass);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, tiles_carry_a_filters_history, 0, 40);
  tcase_add_test(tests, constants_and_callbacks_change_without_notice);
  tcase_add_test(tests, a_root_takes_another_handle);
}
