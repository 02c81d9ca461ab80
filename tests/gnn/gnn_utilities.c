/* The macros, the vector helpers, and vectors and matrices in files. */
#include "handler.h"
#include "tests/support/suite.h"
#include "trees.h"

#include <libgnn/gnn_utilities.h>

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const char *file_of(const char *text) {
  FILE *file = fopen("table", "w");
  ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
  return "table";
}

START_TEST(macros) {
  int a = 1, b = 2, c = 3;
  if (a == 0) GNN_SHIFT2(a, b, c)
  if (a == 0) GNN_SHIFT3(a, b, c, 9);
  ck_assert(a == 1 && b == 2 && c == 3);
  GNN_SHIFT3(a, b, c, 4)
  GNN_SHIFT2(a, b, 5);
  ck_assert(a == 3 && b == 5 && c == 4);
  ck_assert(GNN_SIGN(0.0) == -1 && GNN_SIGN(a) == 1 && GNN_MIN(a, b) == 3 && GNN_MAX(a, b) == 5);
  ck_assert(GNN_USE_SIGN(-a, 0) == 3 && GNN_USE_SIGN(a, b) == 3);
  ck_assert(GNN_USE_SIGN(a, -b) == -3 && GNN_USE_SIGN(-a, -b) == -3);
}
END_TEST

static int sum_of(double a, double b, double c) {
  gsl_vector v = gsl_vector_view_array_with_stride((double[]){a, 99, b, 99, c}, 2, 3).vector;
  return gnn_vector_sum_elements(&v);
}

START_TEST(the_sum_is_truncated_once_and_saturates) {
  ck_assert(sum_of(0.75, 0.75, 0.75) == 2 && sum_of(-0.75, -0.75, 0) == -1 && sum_of(1e12, 5, -1e12) == 5);
  ck_assert(sum_of(1e12, 0, 0) == INT_MAX && sum_of(-INFINITY, 0, 0) == INT_MIN && sum_of(NAN, 1, 1) == 0);
}
END_TEST

START_TEST(distance_takes_the_root) {
  double values[] = {1, 4, 2, 6};
  gsl_vector v = gsl_vector_view_array_with_stride(values, 2, 2).vector;
  gsl_vector u = gsl_vector_view_array_with_stride(values + 1, 2, 2).vector;
  ck_assert(gnn_vector_euclidian_dist(&v, &u) == 5);
  u.size = 1;
  assert_refused(gnn_vector_euclidian_dist(&v, &u), 0.0);
  assert_refused(gnn_vector_euclidian_dist(NULL, &u), 0.0);
}
END_TEST

START_TEST(resizing_keeps_the_common_part) {
  gsl_vector *v = NULL;
  ck_assert(gnn_vector_resize(&v, 2) == 0 && v->size == 2 && gsl_vector_isnull(v));
  gsl_vector_set_all(v, 7);
  ck_assert(gnn_vector_resize(&v, 3) == 0 && v->size == 3 && v->data[1] == 7 && v->data[2] == 0);
  ck_assert(gnn_vector_resize(&v, 1) == 0 && v->size == 1 && v->data[0] == 7);
  ck_assert(gnn_vector_resize(&v, -1) == 0 && !v);
  assert_invalid(gnn_vector_resize(NULL, 1));
}
END_TEST

START_TEST(saved_values_read_back_exactly) {
  gsl_vector *values = noise_vector(3 * 4000);
  values->data[0] = DBL_MAX, values->data[1] = DBL_TRUE_MIN;
  gsl_matrix part = gsl_matrix_view_array_with_tda(values->data, 3, 3999, 4000).matrix;
  gsl_vector column = gsl_matrix_column(&part, 1).vector;
  ck_assert(gnn_matrix_save("matrix", &part) == 0 && gnn_vector_save("vector", &column) == 0);

  gsl_matrix *matrix = gnn_matrix_load("matrix"), *tall = gnn_matrix_load("vector");
  gsl_vector *vector = gnn_vector_load("vector");
  ck_assert(gsl_matrix_equal(matrix, &part) && gsl_vector_equal(vector, &column) && tall->size2 == 1);
  assert_reports(GSL_EFAILED, ck_assert(gnn_matrix_save("no/folder", &part) == GSL_EFAILED));
  assert_invalid(gnn_vector_save(NULL, vector));
  gsl_matrix_free(matrix), gsl_matrix_free(tall), gsl_vector_free(vector), gsl_vector_free(values);
}
END_TEST

START_TEST(sizes_are_found_from_where_the_stream_stays) {
  FILE *file = fopen(file_of("9\nx,y,z\r\n1,2,3\r\n\r\n4,5,6"), "r");
  size_t rows, columns;
  ck_assert(fgetc(file) == '9' && gnn_matrix_check_sizes_from_stream(file, &rows, &columns) == 0);
  ck_assert(rows == 2 && columns == 3 && ftell(file) == 1 && !feof(file));
  fclose(file);

  int ends[2];
  ck_assert(pipe(ends) == 0 && write(ends[1], "1\n", 2) == 2 && close(ends[1]) == 0);
  file = fdopen(ends[0], "r");
  assert_reports(GSL_EFAILED, gnn_matrix_check_sizes_from_stream(file, &rows, &columns));
  ck_assert_int_eq(fgetc(file), '1');
  fclose(file);
}
END_TEST

static const char *const flawed[][2] = {
    {"1 2\n3\n", "line 2"}, {"1.5,2\n3,\n", "line 2"}, {"1 2\n3 4\n5 six\n", "line 3"}, {"# nothing\n", "no numbers"}};

START_TEST(flawed_files_are_refused_with_their_cause) {
  const char *name = file_of(flawed[_i][0]);
  assert_reports(GSL_EFAILED, ck_assert(!gnn_matrix_load(name)));
  ck_assert_msg(strstr(reports.reason, name) && strstr(reports.reason, flawed[_i][1]), "%s", reports.reason);

  FILE *file = fopen(name, "r");
  size_t rows = 9, columns = 9;
  assert_reports(GSL_EFAILED, gnn_matrix_check_sizes_from_stream(file, &rows, &columns));
  ck_assert(rows == 9 && columns == 9 && ftell(file) == 0);
  fclose(file);
  if (_i > 0) assert_reports(GSL_EFAILED, ck_assert(!gnn_vector_load(name)));
}
END_TEST

START_TEST(a_vector_may_be_ragged) {
  gsl_vector *v = gnn_vector_load(file_of("1 2\n3\n"));
  ck_assert(v->size == 3 && v->data[2] == 3);
  gsl_vector_free(v);
  assert_reports(GSL_EFAILED, ck_assert(!gnn_vector_load("absent %s")));
  ck_assert(strstr(reports.reason, "absent %s"));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, macros);
  tcase_add_test(tests, the_sum_is_truncated_once_and_saturates);
  tcase_add_test(tests, distance_takes_the_root);
  tcase_add_test(tests, resizing_keeps_the_common_part);
  tcase_add_test(tests, saved_values_read_back_exactly);
  tcase_add_test(tests, sizes_are_found_from_where_the_stream_stays);
  tcase_add_loop_test(tests, flawed_files_are_refused_with_their_cause, 0, sizeof flawed / sizeof *flawed);
  tcase_add_test(tests, a_vector_may_be_ragged);
}
