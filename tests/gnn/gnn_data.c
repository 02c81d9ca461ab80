/* Inputs, outputs and data sets. */
#include "tests/gnn/problems.h"

#include <stdint.h>

static void write_file(const char *name, const char *text) {
  FILE *file = fopen(name, "w");
  fputs(text, file);
  fclose(file);
}

static const char *contents(const char *name) {
  static char text[256];
  FILE *file = fopen(name, "r");
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  return text;
}

/* Sample k is the number k. */
static gnn_input *counting(size_t size) {
  gsl_matrix *samples = gsl_matrix_alloc(size, 1);
  for (size_t k = 0; k < size; k++) gsl_matrix_set(samples, k, 0, k);
  return gnn_memory_input_new_from_matrix(samples);
}

static double first_input(gnn_dataset *set, size_t k) {
  gsl_vector *x, *t;
  double p;
  ck_assert_int_eq(gnn_dataset_get(set, k, &x, &t, &p), 0);
  return gsl_vector_get(x, 0);
}

START_TEST(memory_inputs_view_and_constant_inputs_copy) {
  gsl_matrix *samples = gsl_matrix_calloc(3, 2);
  gsl_vector *v = VECTOR(1, 2);
  gnn_input *memory = gnn_memory_input_new_from_matrix(samples), *constant = gnn_constant_input_new_from_vector(v);
  gsl_matrix_set(samples, 2, 1, 5);
  v->data[1] = 9;
  ck_assert_double_eq(gsl_vector_get(gnn_input_get(memory, 2), 1), 5);
  ck_assert_double_eq(gsl_vector_get(gnn_input_get(constant, 0), 1), 2);
  ck_assert(gnn_input_get_size(constant) == 1 && gnn_input_sample_get_size(constant) == 2);
  ck_assert_int_eq(memory->reset(memory), 0);
  assert_refused(gnn_input_get(memory, 3), NULL);
  assert_refused(gnn_constant_input_new(0, 1), NULL);
  assert_refused(gnn_memory_input_new_from_matrix(NULL), NULL);
  gnn_input_destroy(memory);
  gnn_input_destroy(constant);
}
END_TEST

START_TEST(noise_is_fresh_independent_and_of_the_right_size) {
  enum { DRAWS = 20000 };
  gnn_input *source = gnn_constant_input_new(2, 5), *noisy = gnn_gaussian_noise_new(source, 0.5);
  gnn_input *twin = gnn_gaussian_noise_new(gnn_constant_input_new(2, 5), 0.5);
  ck_assert(!gsl_vector_equal(gnn_input_get(noisy, 0), gnn_input_get(twin, 0)));
  double mean = 0, variance = 0, covariance = 0;
  for (int i = 0; i < DRAWS; i++) {
    const double *x = gnn_input_get(noisy, 0)->data;
    mean += x[0] / DRAWS, variance += pow(x[0] - 5, 2) / DRAWS, covariance += (x[0] - 5) * (x[1] - 5) / DRAWS;
  }
  /* The stream cannot be seeded, so each bound is eight standard errors or more. */
  assert_close(VECTOR(mean - 5, variance - 0.25, covariance)->data, VECTOR(0, 0, 0)->data, 3, 0.03);
  ck_assert_double_eq(gsl_vector_get(gnn_input_get(source, 0), 0), 5);
  assert_invalid(gnn_gaussian_noise_set_sigma(noisy, -1));
  assert_invalid(gnn_gaussian_noise_set_sigma(source, 1));
  assert_refused(gnn_gaussian_noise_new(source, NAN), NULL);
  ck_assert_double_eq(gnn_gaussian_noise_get_sigma(noisy), 0.5);
  gnn_input_destroy(noisy);
  gnn_input_destroy(twin);
}
END_TEST

START_TEST(files_make_a_set_or_leave_nothing) {
  write_file("x", "1 2\n3 4\n"), write_file("t", "5\n6\n"), write_file("p", "0.5\n2\n");
  write_file("short", "1\n"), write_file("ragged", "1 2\n3\n");
  gnn_dataset *set = gnn_simple_set_from_files_new("x", "t", "p"),
              *shuffled = gnn_random_order_from_file_new("x", "t", NULL);
  gsl_vector *x, *t;
  double p;
  gnn_dataset_get(set, 1, &x, &t, &p);
  ck_assert(gsl_vector_equal(x, VECTOR(3, 4)) && gsl_vector_equal(t, VECTOR(6)) && p == 2);
  ck_assert_ptr_null(gnn_simple_set_get_weights(gnn_random_order_get_dataset(shuffled)));
  assert_invalid(gnn_dataset_get(set, 2, &x, &t, &p));
  assert_refused(gnn_simple_set_from_files_new("x", "short", NULL), NULL);
  assert_refused(gnn_simple_set_from_files_new("x", "t", "short"), NULL);
  assert_refused(gnn_random_order_from_file_new("x", "t", "x"), NULL);
  assert_reports(GSL_EFAILED, ck_assert_ptr_null(gnn_simple_set_from_files_new("x", "t", "absent")));
  assert_reports(GSL_EFAILED, ck_assert_ptr_null(gnn_random_order_from_file_new("x", "ragged", NULL)));
  gnn_dataset_destroy(set);
  gnn_dataset_destroy(shuffled);
}
END_TEST

START_TEST(lines_have_no_length_limit) {
  gnn_output *out = gnn_filewriter_with_file_new("wide");
  gsl_vector *v = noise_vector(GNN_MAX_BUF);
  gnn_filewriter_set_format(out, "%.17g ");
  gnn_output_put(out, 0, v);
  gnn_output_destroy(out);
  gnn_input *in = gnn_memory_input_new_from_file("wide");
  ck_assert(gsl_vector_equal(gnn_input_get(in, 0), v));
  gnn_input_destroy(in);
  gsl_vector_free(v);
}
END_TEST

START_TEST(an_input_in_several_roles_is_destroyed_once) {
  gnn_input *in = counting(4), *other = counting(3);
  assert_refused(gnn_simple_set_new(in, other, NULL), NULL);
  assert_refused(gnn_random_order_from_inputs_new(in, in, other), NULL);
  gnn_dataset *same = gnn_simple_set_new(in, in, in);
  gnn_dataset *denoising = gnn_simple_set_new(gnn_gaussian_noise_new(other, 1), other, gnn_constant_input_new(1, 3));
  gsl_vector *x, *t;
  double p;
  gnn_dataset_get(same, 2, &x, &t, &p);
  ck_assert(x->data[0] == 2 && t->data[0] == 2 && p == 2);
  gnn_dataset_get(denoising, 2, &x, &t, &p);
  ck_assert(x->data[0] != 2 && t->data[0] == 2 && p == 3);
  gnn_dataset_destroy(same);
  gnn_dataset_destroy(denoising);
}
END_TEST

START_TEST(views_stay_inside_their_source) {
  gnn_input *in = counting(10);
  gnn_dataset *all = own_set(gnn_simple_set_new(in, in, NULL)), *view = gnn_dataset_view_with_stride_new(all, 1, 4, 3);
  ck_assert_double_eq(first_input(view, 2), 9);
  ck_assert_ptr_eq(gnn_dataset_view_get_dataset(view), all);
  gnn_dataset_reset(view);
  ck_assert_uint_eq(((struct own_set *)all)->resets, 1);
  assert_refused(gnn_dataset_view_with_stride_new(all, 2, 4, 3), NULL);
  assert_refused(gnn_dataset_view_with_stride_new(all, 0, 0, 3), NULL);
  assert_refused(gnn_dataset_view_with_stride_new(all, 1, SIZE_MAX / 2 + 1, 3), NULL);
  assert_refused(gnn_dataset_view_new(all, 0, 0), NULL);
  assert_refused(gnn_dataset_view_new(all, SIZE_MAX, 2), NULL);
  assert_refused(gnn_simple_set_get_inputs(view), NULL);
  gnn_dataset_destroy(view);
  gnn_dataset_destroy(all);
}
END_TEST

START_TEST(every_order_is_equally_likely) {
  gsl_rng_set(gnn_get_rng(), 1);
  gnn_input *in = counting(3);
  gnn_dataset *set = gnn_random_order_from_inputs_new(in, in, NULL);
  int seen[3][3] = {{0}};
  for (int epoch = 0; epoch < 3000; epoch++) {
    seen[(int)first_input(set, 0)][(int)first_input(set, 1)]++;
    gnn_dataset_reset(set);
  }
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) ck_assert(i == j ? seen[i][j] == 0 : abs(seen[i][j] - 500) < 80);
  gnn_dataset_destroy(set);
}
END_TEST

START_TEST(memory_outputs_check_and_save) {
  gnn_output *out = gnn_memory_output_new(2, 2), *null = gnn_null_output_new();
  ck_assert(gnn_output_is_random_access(out) && gnn_output_is_stream(null) && gnn_output_get_size(null) == 0);
  ck_assert_int_eq(gnn_output_put(null, 99, VECTOR(1, 2, 3)), 0);
  gnn_output_put(out, 1, VECTOR(0.1, 1.0 / 3));
  assert_invalid(gnn_output_put(out, 2, VECTOR(1, 2)));
  assert_invalid(gnn_output_put(out, 0, VECTOR(1)));
  assert_invalid(gnn_memory_output_save(null, "saved"));
  assert_refused(gnn_memory_output_new(0, 1), NULL);
  assert_reports(GSL_EFAILED, gnn_memory_output_save(out, "absent/saved"));
  gnn_memory_output_save(out, "saved");
  gsl_matrix *saved = gnn_matrix_load("saved");
  assert_close(saved->data, VECTOR(0, 0, 0.1, 1.0 / 3)->data, 4, 0);
  gnn_output_destroy(gnn_memory_output_new_from_matrix(saved));
  gnn_output_destroy(out);
  gnn_output_destroy(null);
}
END_TEST

START_TEST(filewriters_take_only_safe_formats) {
  gnn_output *out = gnn_filewriter_with_file_new("lines");
  ck_assert(gnn_filewriter_owns_file(out) && !*gnn_filewriter_get_prefix(out) && !*gnn_filewriter_get_postfix(out));
  const char *const formats[] = {"", "%s", "%n", "%d", "%g %g", "%*g", "%Lg", "%1$g", "%", "%%g", "%99999999999f"};
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
    assert_invalid(gnn_filewriter_set_format(out, formats[i]));
  assert_invalid(gnn_filewriter_set_prefix(out, "%d %d"));
  assert_invalid(gnn_filewriter_set_postfix(out, "%g"));
  assert_invalid(gnn_filewriter_set_prefix(out, NULL));
  ck_assert_str_eq(gnn_filewriter_get_format(out), "%g\t");
  gnn_output_put(out, 0, VECTOR(1.5, 2));
  gnn_filewriter_set_prefix(out, "%d%%d:");
  gnn_filewriter_set_format(out, " %+5.1lf%%");
  gnn_filewriter_set_postfix(out, " (%d)");
  gnn_output_put(out, 7, VECTOR(3));
  ck_assert_str_eq(contents("lines"), "1.5\t2\t\n7%d:  +3.0% (7)\n");
  gnn_output_destroy(out);
}
END_TEST

START_TEST(a_failed_write_is_reported) {
  assert_reports(GSL_EFAILED, ck_assert_ptr_null(gnn_filewriter_with_file_new("absent/lines")));
  char room[4];
  FILE *full = fmemopen(room, sizeof room, "w");
  gnn_output *out = gnn_filewriter_new(full);
  ck_assert(!gnn_filewriter_owns_file(out));
  assert_reports(GSL_EFAILED, ck_assert_int_eq(gnn_output_put(out, 0, VECTOR(1, 2, 3)), GSL_EFAILED));
  gnn_output_destroy(out);
  fclose(full);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, memory_inputs_view_and_constant_inputs_copy);
  tcase_add_test(tests, noise_is_fresh_independent_and_of_the_right_size);
  tcase_add_test(tests, files_make_a_set_or_leave_nothing);
  tcase_add_test(tests, lines_have_no_length_limit);
  tcase_add_test(tests, an_input_in_several_roles_is_destroyed_once);
  tcase_add_test(tests, views_stay_inside_their_source);
  tcase_add_test(tests, every_order_is_equally_likely);
  tcase_add_test(tests, memory_outputs_check_and_save);
  tcase_add_test(tests, filewriters_take_only_safe_formats);
  tcase_add_test(tests, a_failed_write_is_reported);
}
