/* Handles, bundles, freezing and sharing, and the typed ways to reach a node's parameters. */
#include "handler.h"
#include "tests/support/suite.h"
#include "trees.h"

#include <libgnn.h>

#include <math.h>
#include <string.h>

#define VECTOR(...)                                                                                                    \
  (&(gsl_vector){sizeof((double[]){__VA_ARGS__}) / sizeof(double), 1, (double[]){__VA_ARGS__}, NULL, 0})

static void assert_weights(gnn_pbundle *bundle, const gsl_vector *expected) {
  gsl_vector *actual = gsl_vector_alloc(expected->size);
  ck_assert_int_eq(gnn_pbundle_get_w(bundle, actual), 0);
  ck_assert(gsl_vector_equal(actual, expected));
  gsl_vector_free(actual);
}

static void assert_flags(gnn_node *node, const char *expected) {
  char actual[32] = "";
  for (int i = 0; i < gnn_node_param_get_size(node); i++) actual[i] = (char)('0' + gnn_node_param_is_frozen(node, i));
  ck_assert_str_eq(actual, expected);
}

START_TEST(a_handle_follows_direct_writes) {
  gnn_phandle *handle = gnn_phandle_new(3);
  ck_assert(handle->rc == 1 && handle->free == 3 && gsl_vector_isnull(gnn_phandle_get_w(handle)));
  gsl_vector_set_all(gnn_phandle_get_dw(handle), 2);
  gsl_vector_int_set(gnn_phandle_get_f(handle), 1, -5);
  ck_assert(gnn_phandle_get_size(handle) == 3 && gnn_phandle_get_free(handle) == 2);
  ck_assert_int_eq(gnn_phandle_update(handle), 0);
  ck_assert(gsl_vector_equal(handle->dw, VECTOR(2, 0, 2)) && handle->modified == 0);
  ck_assert(gnn_phandle_ref(handle) == 0 && gnn_phandle_unref(handle) == 0 && handle->rc == 1);
  gnn_phandle_unref(handle);
}
END_TEST

START_TEST(a_bundle_counts_its_handles) {
  gnn_phandle *a = gnn_phandle_new(1), *b = gnn_phandle_new(2), *empty = gnn_phandle_new(0);
  gsl_vector_set_all(a->w, 1), gsl_vector_set_all(b->w, 2);
  gnn_pbundle *bundle = gnn_pbundle_new(), *other = gnn_pbundle_new();
  ck_assert(!bundle->c && !bundle->ph && !bundle->next);
  ck_assert(gnn_pbundle_get_w(bundle, NULL) == 0 && gnn_pbundle_set_f(bundle, NULL) == 0);

  gnn_pbundle_insert(bundle, b, 2), gnn_pbundle_insert(other, empty, 1);
  gnn_pbundle_insert(other, a, 1), gnn_pbundle_insert(other, b, 1);
  gnn_phandle_unref(a), gnn_phandle_unref(b), gnn_phandle_unref(empty);
  assert_invalid(gnn_pbundle_detach(bundle, other));
  gnn_pbundle_join(bundle, other);
  ck_assert(bundle->next->c == 3 && gnn_pbundle_get_w_at(bundle, 2) == 1);
  assert_weights(bundle, VECTOR(2, 2, 1));

  assert_invalid(gnn_pbundle_remove(bundle, b, 4));
  assert_invalid(gnn_pbundle_insert(bundle, b, 0));
  gnn_pbundle_detach(bundle, other);
  gnn_pbundle_remove(bundle, b, 1);
  assert_weights(bundle, VECTOR(2, 2));
  gnn_pbundle_join(bundle, bundle);
  ck_assert_uint_eq(bundle->next->c, 2);
  gnn_pbundle_detach(bundle, bundle);
  ck_assert_int_eq(gnn_pbundle_get_size(bundle), 0);
  gnn_pbundle_destroy(bundle), gnn_pbundle_destroy(other);
}
END_TEST

START_TEST(freezing_hides_the_gradient_and_nothing_else) {
  gnn_node *net = gnn_serial_new(2, gnn_weight_new(1, 1), gnn_affine_standard_new(1));
  gnn_pbundle *bundle = net->pb;
  gnn_pbundle_set_f_at(bundle, 2, 7);
  ck_assert(gnn_pbundle_get_size(bundle) == 4 && gnn_pbundle_get_n_free(bundle) == 3);
  gnn_node_param_set(net, VECTOR(1, 2, 3, 4));
  assert_weights(bundle, VECTOR(1, 2, 3, 4));

  gsl_vector *dw = VECTOR(5, 6, 7, 8);
  gnn_pbundle_set_dw(bundle, dw), gnn_pbundle_set_dw_at(bundle, 0, 9), gnn_pbundle_get_dw(bundle, dw);
  ck_assert(gsl_vector_equal(dw, VECTOR(9, 6, 0, 8)));
  gnn_pbundle_set_dw_all(bundle, 1), gnn_pbundle_set_w_all(bundle, -1);
  ck_assert(gnn_pbundle_get_dw_at(bundle, 2) == 0 && gnn_pbundle_get_dw_at(bundle, 3) == 1);
  assert_weights(bundle, VECTOR(-1, -1, -1, -1));

  int every_other[] = {1, 9, 0, 9, 0, 9, 4};
  gsl_vector_int flags = gsl_vector_int_view_array_with_stride(every_other, 2, 4).vector;
  gnn_node_param_freeze_flags_set(net, &flags);
  assert_flags(net, "1001");
  gnn_pbundle_set_f_all(bundle, 1), gnn_node_param_unfreeze(net, 0), gnn_node_param_freeze_flags_get(net, &flags);
  ck_assert(!memcmp(every_other, (int[]){0, 9, 1, 9, 1, 9, 1}, sizeof every_other));

  assert_invalid(gnn_node_param_set(net, VECTOR(1, 2, 3)));
  assert_invalid(gnn_node_param_get(net, NULL));
  assert_invalid(gnn_node_param_freeze(net, -1));
  assert_refused(gnn_pbundle_get_w_at(bundle, 4), 0.0);
  assert_refused(gnn_pbundle_get_f_at(bundle, 4), -1);
  assert_weights(bundle, VECTOR(-1, -1, -1, -1));
  gnn_node_destroy(net);
}
END_TEST

START_TEST(own_parameters_come_first_and_a_search_outlives_its_tree) {
  gnn_node *inner = gnn_weight_new(1, 1), *outer = gnn_weight_new(1, 1);
  gnn_node *net = gnn_serial_new(3, residual_new(inner), gnn_affine_standard_new(1), outer);
  char type[] = "gnn_weight";
  gnn_pbundle *found = gnn_node_sub_search_params(net, type), *none = gnn_node_sub_search_params(net, "gnn_weigh");
  gnn_node_param_set(net, VECTOR(1, 2, 3, 4, 5, 6, 7));
  ck_assert(gsl_vector_get(gnn_weight_get_B(inner), 0) == 3 && gnn_pbundle_get_size(none) == 0);
  gnn_node_destroy(net);
  assert_weights(found, VECTOR(2, 3, 6, 7));
  gnn_pbundle_destroy(found), gnn_pbundle_destroy(none);
}
END_TEST

START_TEST(the_gradient_adds_up_until_init) {
  gnn_node *node = gnn_weight_new(1, 1);
  gsl_vector *x = VECTOR(3), *dy = VECTOR(2), *dw = VECTOR(9, 9);
  gnn_pbundle_set_dw_all(node->pb, 0.5);
  for (int i = 0; i < 2; i++) {
    gnn_node_evaluate_f(node, x, VECTOR(0)), gnn_node_evaluate_dx(node, dy, VECTOR(0));
    gnn_node_evaluate_dw(node, dw);
  }
  ck_assert(gsl_vector_equal(dw, VECTOR(12.5, 4.5)) && gsl_matrix_get(gnn_weight_get_dA(node), 0, 0) == 12.5);
  gnn_weight_freeze_all_connections(node);
  gnn_node_evaluate_init(node), gnn_node_evaluate_dw(node, dw);
  ck_assert(gsl_vector_equal(node->ph->dw, VECTOR(0, 2)) && gsl_vector_get(gnn_weight_get_dB(node), 0) == 2);
  gnn_node_destroy(node);
}
END_TEST

START_TEST(views_follow_a_shared_handle) {
  gnn_node *owner = gnn_parallel_new(4, gnn_weight_new(2, 1), gnn_prototype_standard_new(2, 1),
                                     gnn_gaussian_standard_new(1), gnn_affine_standard_new(1));
  gnn_node *clients[] = {gnn_weight_new(2, 1), gnn_prototype_standard_new(2, 1), gnn_gaussian_standard_new(1),
                         gnn_affine_standard_new(1)};
  gsl_matrix *a = gnn_weight_get_A(clients[0]);
  assert_invalid(gnn_node_param_share(owner->sub[2], clients[3]));
  assert_invalid(gnn_node_param_share(clients[0], owner->sub[0]));
  assert_invalid(gnn_node_param_share(owner, owner));
  for (int i = 0; i < 4; i++) ck_assert_int_eq(gnn_node_param_share(owner->sub[i], clients[i]), 0);
  ck_assert_int_eq(gnn_node_param_share(clients[0], clients[0]), 0);

  gnn_node *both = gnn_parallel_new(5, owner, clients[3], clients[2], clients[1], clients[0]);
  gnn_node_param_set(both, VECTOR(1, 2, 3, 4, 5, 6, 7, 8, 9));
  gnn_pbundle_set_f_all(both->pb, 1), gnn_pbundle_set_dw_all(both->pb, -1);
  const gnn_prototype *prototype = (gnn_prototype *)clients[1];
  const gnn_gaussian *gaussian = (gnn_gaussian *)clients[2];
  const gnn_affine *affine = (gnn_affine *)clients[3];
  ck_assert(gsl_matrix_get(a, 0, 1) == 2 && gsl_matrix_get(prototype->D, 0, 1) == 5 && *prototype->Df->data);
  ck_assert(*gaussian->a->data == 6 && *gaussian->v->data == 7 && *gaussian->vf->data && *gaussian->da->data == -1);
  ck_assert(*affine->a->data == 8 && *affine->b->data == 9 && *affine->af->data && *affine->db->data == -1);
  gnn_node_destroy(both);
}
END_TEST

START_TEST(connections_are_input_then_output) {
  gnn_node *node = gnn_weight_new(3, 2);
  gnn_weight_connect_all(node, 1), gnn_weight_connect_all_bias(node, 2);
  gnn_weight_connect(node, 2, 0, 3), gnn_weight_disconnect(node, 2, 1), gnn_weight_disconnect_input(node, 0);
  gnn_weight_freeze_connection(node, 1, 1), gnn_weight_disconnect_bias(node, 0);
  assert_weights(node->pb, VECTOR(0, 1, 3, 0, 1, 0, 0, 2));
  assert_flags(node, "10011110");
  ck_assert(gsl_matrix_int_get(gnn_weight_get_Af(node), 1, 2) && gsl_vector_int_get(gnn_weight_get_Bf(node), 0));

  gnn_weight_connect_input(node, 0, 4), gnn_weight_unfreeze_connection(node, 2, 1);
  gnn_weight_connect_bias(node, 0, 5);
  assert_invalid(gnn_weight_connect(node, 0, 2, 9));
  assert_invalid(gnn_weight_connect_input(node, 3, 9));
  assert_invalid(gnn_weight_connect_bias(node, 2, 9));
  assert_invalid(gnn_weight_connect_all(node, NAN));
  assert_weights(node->pb, VECTOR(4, 1, 3, 4, 1, 0, 5, 2));
  assert_flags(node, "00001000");

  gnn_weight_disconnect_all(node);
  assert_flags(node, "11111100");
  gnn_weight_unfreeze_all_connections(node);
  assert_flags(node, "00000000");
  assert_weights(node->pb, VECTOR(0, 0, 0, 0, 0, 0, 5, 2));
  gnn_node_destroy(node);
}
END_TEST

START_TEST(prototypes_are_rows) {
  gnn_node *node = gnn_prototype_new(2, 3, 7, 7);
  gnn_prototype_vector_freeze(node, 0), gnn_prototype_vector_freeze(node, 1), gnn_prototype_vector_unfreeze(node, 0);
  gnn_prototype_vector_set(node, 1, VECTOR(1, 2));
  assert_invalid(gnn_prototype_vector_set(node, 3, VECTOR(1, 2)));
  assert_invalid(gnn_prototype_vector_set(node, 0, VECTOR(1)));
  assert_weights(node->pb, VECTOR(7, 7, 1, 2, 7, 7));
  assert_flags(node, "001100");
  gsl_vector *row = VECTOR(0, 0);
  ck_assert(gnn_prototype_vector_get(node, 1, row) == 0 && gsl_vector_equal(row, VECTOR(1, 2)));
  gnn_node_destroy(node);
}
END_TEST

/* The draws are those of a copy of the generator, in layout order. */
static void assert_drawn(gnn_node *node, gsl_rng *twin, double low, double high) {
  for (size_t i = 0; i < node->ph->l; i++) {
    double expected = node->ph->f->data[i] ? 0 : low + (high - low) * gsl_rng_uniform(twin);
    ck_assert_double_eq_tol(node->ph->w->data[i], expected, 1e-14);
  }
  gnn_node_destroy(node);
}

START_TEST(initialisation_repeats_and_skips_what_is_frozen) {
  gsl_rng_set(gnn_get_rng(), 42);
  gsl_rng *twin = gsl_rng_clone(gnn_get_rng());
  gnn_node *weight = gnn_weight_new(4, 3), *fir = gnn_fir_new(5, 2, 4);
  gnn_weight_disconnect(weight, 1, 1), gnn_node_param_freeze(fir, 3);
  ck_assert(gnn_weight_init(weight) == 0 && gnn_fir_init(fir) == 0);
  assert_drawn(weight, twin, -0.5, 0.5);
  assert_drawn(fir, twin, -0.2, 0.2);
  assert_drawn(gnn_prototype_new(3, 2, 2, 5), twin, 2, 5);
  assert_drawn(gnn_prototype_standard_new(3, 2), twin, -1, 1);
  gsl_rng_free(twin);

  gnn_node *narrow = gnn_prototype_new(10, 10, 1, nextafter(1, 2));
  ck_assert(gsl_vector_max(narrow->ph->w) == 1);
  gnn_node_destroy(narrow);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_handle_follows_direct_writes);
  tcase_add_test(tests, a_bundle_counts_its_handles);
  tcase_add_test(tests, freezing_hides_the_gradient_and_nothing_else);
  tcase_add_test(tests, own_parameters_come_first_and_a_search_outlives_its_tree);
  tcase_add_test(tests, the_gradient_adds_up_until_init);
  tcase_add_test(tests, views_follow_a_shared_handle);
  tcase_add_test(tests, connections_are_input_then_output);
  tcase_add_test(tests, prototypes_are_rows);
  tcase_add_test(tests, initialisation_repeats_and_skips_what_is_frozen);
}
