/* Building, owning and destroying trees, with everything that is refused. The sanitizers watch for leaks. */
#include "handler.h"
#include "tests/support/suite.h"
#include "trees.h"

#include <libgnn.h>

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(void *) != 8 || sizeof(gnn_node) == 168, "programs embed the struct");
_Static_assert(_Generic(((gnn_node_vector *)0)->data, gnn_node **: 1, default: 0), "it holds nodes");

static gnn_node *bare_node(gnn_node_f f, gnn_node_destructor destroy) {
  gnn_node *node = malloc(sizeof *node);
  memset(node, 0xA5, sizeof *node);
  ck_assert_int_eq(gnn_node_init(node, "gnn_weight", f, NULL, NULL, destroy), 0);
  return node;
}

static gnn_node *sized(gnn_node *node, int n, int m, int l) {
  ck_assert_int_eq(gnn_node_set_sizes(node, n, m, l), 0);
  return node;
}

START_TEST(constructors_refuse_bad_settings) {
  assert_refused(gnn_weight_new(0, 1), NULL);
  assert_refused(gnn_weight_new(2, -1), NULL);
  assert_refused(gnn_weight_new(INT_MAX, INT_MAX), NULL);
  assert_refused(gnn_tanh_standard_new(-3), NULL);
  ck_assert_str_eq(reports.reason, "gnn_tanh_standard_new: the input size is -3, but must be from 1 to 2147483647");
  assert_refused(gnn_tanh_new(1, NAN, 1), NULL);
  assert_refused(gnn_logistic_new(1, 1, INFINITY), NULL);
  assert_refused(gnn_softmax_new(0), NULL);
  assert_refused(gnn_quadric_new(1 << 16), NULL);
  assert_refused(gnn_prototype_new(1, 1, 2, 1), NULL);
  assert_refused(gnn_prototype_standard_new(-1, -1), NULL);
  assert_refused(gnn_gaussian_new(1, 1, 0), NULL);
  assert_refused(gnn_affine_new(1, 1, NAN), NULL);
  assert_refused(gnn_fir_new(1, 1, -1), NULL);
  assert_refused(gnn_fir_new(0, 1, 1), NULL);
  assert_refused(gnn_divergence_new(0, 1), NULL);
  assert_refused(gnn_convergence_new(1, 0), NULL);
  assert_refused(gnn_gcomm_new(1, 0), NULL);
  assert_refused(gnn_phandle_new(-1), NULL);
  assert_refused(gnn_node_vector_new(0), NULL);
}
END_TEST

START_TEST(null_is_reported) {
  assert_invalid(gnn_node_destroy(NULL));
  assert_invalid(gnn_node_init(NULL, "type", NULL, NULL, NULL, NULL));
  assert_invalid(gnn_node_evaluate_init(NULL));
  assert_invalid(gnn_node_evaluate_f(NULL, NULL, NULL));
  assert_invalid(gnn_node_evaluate_dw(NULL, NULL));
  assert_invalid(gnn_node_param_share(NULL, NULL));
  assert_invalid(gnn_phandle_unref(NULL));
  assert_invalid(gnn_pbundle_join(NULL, NULL));
  assert_invalid(gnn_pbundle_set_w_all(NULL, 0));
  assert_invalid(gnn_weight_disconnect_all(NULL));
  assert_invalid(gnn_prototype_vector_get(NULL, 0, NULL));
  assert_invalid(gnn_node_vector_reverse(NULL));
  assert_refused(gnn_node_param_get_size(NULL), -1);
  assert_refused(gnn_parallel_get_input_offset(NULL, 0), -1);
  assert_refused(gnn_node_sub_search_params(NULL, "type"), NULL);
  assert_refused(gnn_serial_new_with_node_vector(NULL), NULL);
  gnn_pbundle_destroy(NULL), gnn_node_vector_free(NULL), gnn_node_vector_destroy_all(NULL);
}
END_TEST

START_TEST(a_type_is_not_told_by_its_name) {
  gnn_node *impostor = sized(bare_node(NULL, NULL), 1, 1, 2), *logistic = gnn_logistic_standard_new(1);
  assert_refused(gnn_weight_get_A(impostor), NULL);
  assert_invalid(gnn_weight_init(impostor));
  assert_invalid(gnn_fir_init(logistic));
  assert_refused(gnn_tanh_get_a(logistic), 0.0);
  assert_refused(gnn_serial_get_size(logistic), -1);
  assert_invalid(gnn_node_set_sizes(logistic, 2, 2, 0));
  assert_reports(GSL_EINVAL, gnn_logistic_set_b(logistic, NAN));
  ck_assert_str_eq(gnn_node_get_type_name(logistic), "gnn_logistic");
  logistic->type = "renamed";
  ck_assert(gnn_logistic_get_b(logistic) == 1);
  gnn_node_destroy(impostor), gnn_node_destroy(logistic);
}
END_TEST

START_TEST(a_failed_container_takes_no_child) {
  gnn_node *a = gnn_weight_new(2, 2), *b = gnn_weight_new(3, 3), *owner = gnn_serial_new(1, gnn_weight_new(2, 2));
  gnn_node *wide = gnn_divergence_new(1, INT_MAX), *unsized = bare_node(NULL, NULL);
  assert_refused(gnn_serial_new(2, a, b), NULL);
  assert_refused(gnn_serial_new(2, a, a), NULL);
  assert_refused(gnn_serial_new(0), NULL);
  assert_refused(gnn_parallel_new(2, a, (gnn_node *)NULL), NULL);
  assert_refused(gnn_parallel_new(3, a, b, owner->sub[0]), NULL);
  assert_refused(gnn_parallel_new(2, a, wide), NULL);
  assert_refused(gnn_parallel_new(2, a, unsized), NULL);
  assert_invalid(gnn_node_destroy(owner->sub[0]));
  ck_assert(gnn_node_is_root(a) && gnn_node_is_root(b) && owner->sub[0]->super == owner && a->ph->rc == 2);
  gnn_node_destroy(a), gnn_node_destroy(b), gnn_node_destroy(owner), gnn_node_destroy(wide), gnn_node_destroy(unsized);
}
END_TEST

static int install_all(gnn_node *node, int size, ...) {
  int status;
  GNN_NODE_SUB_INSTALL(node, size, status)
  return status;
}

START_TEST(late_children_reach_every_ancestor) {
  gnn_node *parent = sized(bare_node(NULL, NULL), 1, 1, 1), *child = gnn_weight_new(1, 1);
  gnn_node *root = gnn_serial_new(1, gnn_serial_new(1, parent));
  gnn_pbundle *bundle = root->pb;
  assert_invalid(install_all(parent, 2, child, root));
  assert_invalid(gnn_node_set_sizes(parent, 2, 2, 0));
  ck_assert_int_eq(install_all(parent, 1, child), 0);
  ck_assert(root->pb == bundle && gnn_pbundle_get_size(bundle) == 3 && !gnn_node_is_root(child));
  ck_assert(gnn_node_sub_get_number(parent) == 1 && gnn_node_sub_get_node_at(parent, 0) == child);
  assert_refused(gnn_node_sub_get_node_at(parent, 1), NULL);

  gnn_node *spare = gnn_weight_new(1, 1);
  assert_invalid(gnn_node_sub_install_specific(parent, 1, spare));
  gnn_node_destroy(spare), gnn_node_destroy(root);
}
END_TEST

START_TEST(depth_is_limited) {
  gnn_node *tree = gnn_affine_new(1, 2, 0);
  for (int level = 2; level <= 1000; level++) tree = gnn_serial_new(1, tree);
  assert_refused(gnn_serial_new(1, tree), NULL);
  gsl_vector *x = noise_vector(1), *y = noise_vector(1);
  ck_assert(gnn_node_evaluate_f(tree, x, y) == 0 && *y->data == 2 * *x->data);
  gsl_vector_free(x), gsl_vector_free(y), gnn_node_destroy(tree);
}
END_TEST

static int parameters_at_the_end;
static void count_parameters(gnn_node *node) { parameters_at_the_end += gnn_node_param_get_size(node->sub[0]); }

START_TEST(a_destructor_still_sees_its_children) {
  gnn_node *parent = bare_node(NULL, count_parameters);
  gnn_node_vector *children = gnn_node_vector_new(1);
  gnn_node_vector_set(children, 0, gnn_weight_new(2, 1));
  ck_assert_int_eq(gnn_node_sub_install_node_vector(parent, children), 0);
  gnn_node_vector_free(children);
  assert_invalid(gnn_node_evaluate_init(parent));
  gnn_node_destroy(parent);
  ck_assert_int_eq(parameters_at_the_end, 3);
}
END_TEST

START_TEST(evaluation_keeps_its_order) {
  gnn_node *node = sized(bare_node(NULL, NULL), 2, 2, 0), *lopsided = sized(bare_node(NULL, NULL), 2, 3, 0);
  gsl_vector *x = noise_vector(2), *y = noise_vector(2), *dx = noise_vector(2), *three = noise_vector(3);
  assert_invalid(gnn_node_evaluate_dx(node, x, dx));
  assert_invalid(gnn_node_evaluate_f(node, three, y));
  assert_invalid(gnn_node_evaluate_f(node, x, three));
  ck_assert(gnn_node_evaluate_f(node, x, y) == 0 && gsl_vector_equal(x, y));
  assert_invalid(gnn_node_evaluate_dw(node, NULL));
  assert_invalid(gnn_node_evaluate_dx(node, x, three));
  ck_assert(gnn_node_evaluate_dx(node, x, dx) == 0 && gnn_node_evaluate_dw(node, NULL) == 0);
  gnn_node_evaluate_f(node, x, y);
  assert_invalid(gnn_node_evaluate_dw(node, NULL));

  lopsided = gnn_serial_new(2, node, gnn_serial_new(1, lopsided));
  assert_invalid(gnn_node_evaluate_f(lopsided, x, three));
  gsl_vector_free(x), gsl_vector_free(y), gsl_vector_free(dx), gsl_vector_free(three), gnn_node_destroy(lopsided);
}
END_TEST

static int calls_left;
static int tiring_f(gnn_node *node, const gsl_vector *x, const gsl_vector *w, gsl_vector *y) {
  (void)node, (void)w;
  return calls_left-- > 0 ? gsl_vector_memcpy(y, x) : 77;
}

/* GSL's default handler is in place, so any report would abort. */
START_TEST(a_callbacks_status_is_passed_up_unreported) {
  gnn_node *own = sized(bare_node(tiring_f, NULL), 1, 1, 1), *tree = gnn_parallel_new(1, gnn_serial_new(1, own));
  gsl_vector *x = noise_vector(1), *y = noise_vector(1);
  ck_assert_int_eq(gnn_node_evaluate_f(tree, x, y), 77);
  calls_left = 5; /* one for f, three for dx, and one short of what dw needs */
  ck_assert(gnn_node_evaluate_f(tree, x, y) == 0 && gnn_node_evaluate_dx(tree, x, y) == 0);
  ck_assert_int_eq(gnn_node_evaluate_dw(tree, y), 77);
  ck_assert(gsl_vector_isnull(own->ph->w));
  gsl_vector_free(x), gsl_vector_free(y), gnn_node_destroy(tree);
}
END_TEST

START_TEST(node_vectors_and_their_views) {
  gnn_node_vector *v = gnn_node_vector_new(7);
  ck_assert(gnn_node_vector_isnull(v));
  for (int i = 0; i < 6; i++) gnn_node_vector_set(v, i, gnn_softmax_new(i + 1));
  gnn_node_vector *twin = gnn_node_vector_dup(v);
  ck_assert(gnn_node_vector_count_nodes(twin) == 6 && !gnn_node_vector_isnull(twin));

  gnn_node_vector odd = gnn_node_vector_subvector_with_stride(v, 1, 2, 3).vector;
  gnn_node_vector even = gnn_node_vector_subvector_with_stride(v, 0, 2, 3).vector;
  gnn_node_vector tail = gnn_node_vector_subvector(&odd, 1, 2).vector;
  ck_assert(tail.stride == 2 && tail.blocksize == 3 && !tail.owner && gnn_node_vector_get(&tail, 1)->n == 6);
  gnn_node_vector_reverse(&odd), gnn_node_vector_swap(&odd, &even), gnn_node_vector_swap_elements(v, 0, 1);
  for (int i = 0; i < 6; i++) ck_assert_int_eq(v->data[i]->n, "164325"[i] - '0');

  assert_refused(gnn_node_vector_subvector_with_stride(v, 1, 3, 3).vector.data, NULL);
  assert_refused(gnn_node_vector_get(v, 7), NULL);
  assert_invalid(gnn_node_vector_copy(v, &odd));
  assert_refused(gnn_parallel_new_with_node_vector(v), NULL);
  ck_assert(gnn_node_vector_copy(v, twin) == 0 && v->data[1]->n == 2);

  gnn_node *row = gnn_parallel_new_with_node_vector(&odd);
  ck_assert(gnn_node_input_get_size(row) == 12 && gnn_node_output_get_size(row) == 12);
  assert_reports(GSL_EINVAL, gnn_node_vector_destroy_all(v));
  for (int i = 0; i < 3; i++) gnn_node_vector_set(&odd, i, row);
  gnn_node_vector_destroy_all(v), gnn_node_vector_free(twin);
}
END_TEST

static void *build_and_destroy(void *failures) {
  double in[4] = {0}, out[3];
  gsl_vector x = gsl_vector_view_array(in, 4).vector, y = gsl_vector_view_array(out, 3).vector;
  for (int i = 0; i < 200; i++) {
    gnn_node *net = gnn_serial_new(2, gnn_prototype_standard_new(4, 9), gnn_weight_new(9, 3));
    *(int *)failures += gnn_weight_init(net->sub[1]) || gnn_node_evaluate_f(net, &x, &y) || gnn_node_destroy(net);
  }
  return gnn_get_rng();
}

START_TEST(unrelated_trees_on_different_threads) {
  pthread_t threads[4];
  int failures[4] = {0};
  for (int i = 0; i < 4; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, build_and_destroy, &failures[i]), 0);
  for (int i = 0; i < 4; i++) {
    void *generator;
    pthread_join(threads[i], &generator);
    ck_assert(generator == gnn_get_rng() && failures[i] == 0);
  }
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, constructors_refuse_bad_settings);
  tcase_add_test(tests, null_is_reported);
  tcase_add_test(tests, a_type_is_not_told_by_its_name);
  tcase_add_test(tests, a_failed_container_takes_no_child);
  tcase_add_test(tests, late_children_reach_every_ancestor);
  tcase_add_test(tests, depth_is_limited);
  tcase_add_test(tests, a_destructor_still_sees_its_children);
  tcase_add_test(tests, evaluation_keeps_its_order);
  tcase_add_test(tests, a_callbacks_status_is_passed_up_unreported);
  tcase_add_test(tests, node_vectors_and_their_views);
  tcase_add_test(tests, unrelated_trees_on_different_threads);
}
