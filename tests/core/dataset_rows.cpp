// Reading a DATASET in blocks gives what its own methods give, one pattern at a time.
#include "capi/nodelib/data/dataset_rows.h"
#include "lib/base/error.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <nodelib.h>
#include <string>
#include <thread>
#include <vector>

using namespace nodal;
using nodelib::DatasetRows;

namespace {

unsigned below(size_t limit) { return noise_below(limit); }

// A program's own kind, as awkward as is allowed: one buffer serves every request.
struct Own {
  unsigned size, inputs, targets;
  std::string calls{};
  double buffer[8]{};

  static Own &of(void *instance) { return *static_cast<Own *>(instance); }
  double *serve(char side, unsigned pattern) {
    calls += side + std::to_string(pattern);
    for (int j = 0; j < 8; j++) buffer[j] = side * 1e4 + pattern * 10 + j;
    return buffer;
  }
};

DATASET_METHOD own_method = {
    [](void *own) { return Own::of(own).size; },
    [](void *own) { return Own::of(own).inputs; },
    [](void *own) { return Own::of(own).targets; },
    [](void *own, unsigned pattern) { return Own::of(own).serve('x', pattern); },
    [](void *own, unsigned pattern) { return Own::of(own).serve('y', pattern); },
};

// Makes random data sets and owns them.
class Sets {
public:
  ~Sets() {
    for (const auto &destroy : destroyers_) destroy();
  }

  bool has_program_code = false;

  DATASET *nested(unsigned inputs, unsigned targets, int depth) {
    if (depth == 0) return leaf(below(6), inputs, targets);
    DATASET *const parent = nested(inputs, targets, depth - 1);
    const unsigned size = dataset_size(parent), start = below(size), skip = below(4);
    switch (below(3)) {
    case 0: return subset(parent, start, 1 + below(skip ? (size - 1 - start) / skip + 1 : 9), skip);
    case 1: return own(dsm_isubset(parent, list(size, size), 1 + below(size)), dsm_isubset_method, dsm_destroy_isubset);
    default:
      DSM_UNION *const members = dsm_union();
      dsm_union_add(members, parent);
      dsm_union_add(members, own(dsm_fifo(0, 0, 1), dsm_fifo_method, dsm_destroy_fifo)); // empty
      dsm_union_add(members, nested(inputs + below(2), targets, depth - 1));
      dsm_union_add(members, parent);
      return own(members, dsm_union_method, dsm_destroy_union);
    }
  }

  DATASET *subset(DATASET *parent, unsigned start, unsigned length, unsigned skip) {
    return own(dsm_subset(parent, start, length, skip), dsm_subset_method, dsm_destroy_subset);
  }

  DATASET *leaf(unsigned kind, unsigned inputs, unsigned targets) {
    const unsigned rows = 1 + below(600), width = inputs + targets;
    double *const x = values(rows * width + 100), *const y = noise() > 0 ? values(rows * targets) : nullptr;
    switch (kind) {
    case 0: return own(dsm_c_matrices(x, y, inputs, targets, rows), dsm_matrix_method, dsm_destroy_matrix);
    case 1:
      return own(
          dsm_c_dblptrs(pointers(x, rows, width), y ? pointers(y, rows, targets) : nullptr, inputs, targets, rows),
          dsm_dblptr_method, dsm_destroy_dblptr);
    case 2: {
      DSM_FIFO *const queue = dsm_fifo(inputs, targets, 1 + below(2 * rows));
      for (unsigned i = 0; i < rows; i++) dsm_fifo_new_pattern(queue, x + i * width, x + i * width + inputs);
      return own(queue, dsm_fifo_method, dsm_destroy_fifo);
    }
    case 3: {
      SERIES *const series = series_create();
      series_append_pat(series, x, rows * width + 100);
      series->x_width = inputs, series->x_delta = below(3), series->var_x_deltas = y ? nullptr : list(inputs, 9);
      series->y_width = targets, series->y_delta = below(3),
      series->var_y_deltas = below(3) ? nullptr : list(targets, 9);
      series->offset = 1 + below(3), series->step = 1 + below(4);
      return own(series, dsm_series_method, series_destroy);
    }
    case 4: return file(rows, inputs, targets, below(3) ? SL_DOUBLE : SL_S_SHORT, 4 * below(3), below(4) == 0);
    default:
      has_program_code = true;
      return own(new Own{rows, inputs, targets}, own_method, [](Own *own) { delete own; });
    }
  }

  DATASET *file(unsigned rows, unsigned inputs, unsigned targets, SL_TYPE type, unsigned padding, bool decoded) {
    const unsigned element = type == SL_DOUBLE ? sizeof(double) : sizeof(short);
    const std::string name = std::to_string(sets_.size());
    FILE *const out = std::fopen(name.c_str(), "wb");
    for (unsigned i = 0; i < rows * 100; i++) std::fputc(static_cast<int>(below(64)), out); // never part of a NaN
    std::fclose(out);

    DSM_FILE *const file = dsm_file(name.c_str());
    file->type = type, file->offset = 0, file->skip = padding;
    file->x_width = inputs, file->x_read_width = inputs * element;
    file->y_width = targets, file->y_read_width = targets * element;
    file->step = (inputs + targets + 1) * element + padding;
    if (decoded && targets > 0) {
      has_program_code = true;
      file->obj = file;
      file->convert_y = [](void *source, double *to, void *self) {
        return std::copy_n(static_cast<short *>(source), static_cast<DSM_FILE *>(self)->y_width, to), 0;
      };
    }
    ck_assert_int_eq(dsm_file_initiate(file), 0);
    return own(file, dsm_file_method, dsm_destroy_file);
  }

  unsigned *list(size_t length, size_t limit) {
    std::vector<unsigned> &numbers = lists_.emplace_back(length);
    for (unsigned &number : numbers) number = below(limit);
    return numbers.data();
  }

private:
  template <class Instance, class Destroy> DATASET *own(Instance *instance, DATASET_METHOD &method, Destroy destroy) {
    ck_assert_ptr_nonnull(instance);
    destroyers_.emplace_back([=] { destroy(instance); });
    return &sets_.emplace_back(DATASET{instance, &method});
  }

  double *values(size_t count) {
    double *const start = values_.emplace_back(count + 1).data();
    fill_noise(start, count, 1);
    return start;
  }

  double **pointers(double *start, size_t rows, size_t width) {
    std::vector<double *> &all = pointers_.emplace_back();
    while (rows-- > 0) all.push_back(start + rows * width);
    return all.data();
  }

  std::deque<DATASET> sets_;
  std::vector<std::function<void()>> destroyers_;
  std::vector<std::vector<double>> values_;
  std::vector<std::vector<double *>> pointers_;
  std::vector<std::vector<unsigned>> lists_;
};

bool same_pattern(const Rows &rows, size_t row, DATASET *set, unsigned pattern) {
  const auto same = [&](const ConstMatrix &side, unsigned width, double *(*method)(DATASET *, unsigned)) {
    return side.cols == width && (!width || std::equal(&side(row, 0), &side(row, 0) + width, method(set, pattern)));
  };
  return same(rows.x, dataset_x_size(set), dataset_x) && same(rows.targets, dataset_y_size(set), dataset_y);
}

template <class Action> bool throws(const Action &action) {
  try {
    action();
  } catch (const Error &) {
    return true;
  }
  return false;
}

START_TEST(blocks_match_single_patterns_in_random_nestings) {
  for (int trial = 0; trial < 60; trial++) {
    seed_noise(100 * _i + trial);
    Sets sets;
    const unsigned inputs = below(5), targets = below(3);
    DATASET *const set = sets.nested(inputs, targets, _i);
    const DatasetRows source(set);
    ck_assert(source.size() == dataset_size(set) && source.concurrent() == !sets.has_program_code);

    // A concurrent source is read from two threads at once.
    const size_t first = below(source.size()), count = source.size() - first;
    const std::span<const unsigned> listed(sets.list(700, source.size()), 700);
    Buffer block_room, list_room;
    Rows block;
    std::thread other([&] { block = source.fetch(first, count, block_room); });
    if (!source.concurrent()) other.join();
    const Rows gathered = source.gather(listed, list_room);
    if (source.concurrent()) other.join();

    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) wrong += !same_pattern(block, i, set, first + i);
    for (size_t i = 0; i < listed.size(); i++) wrong += !same_pattern(gathered, i, set, listed[i]);
    ck_assert_msg(wrong == 0 && block.size() == count && gathered.size() == listed.size(), "trial %d", trial);
    ck_assert(throws([&] { source.fetch(first, count + 1, block_room); }) || inputs + targets == 0);
  }
}
END_TEST

START_TEST(matrices_series_files_and_their_subsets_are_not_copied) {
  Sets sets;
  DATASET *const series = sets.leaf(3, 3, 1);
  static_cast<SERIES *>(series->instance)->x_delta = 1;
  static_cast<SERIES *>(series->instance)->var_x_deltas = nullptr;
  for (DATASET *whole : {sets.leaf(0, 3, 2), series, sets.file(20, 3, 2, SL_DOUBLE, 8, false)})
    for (const DATASET *set : {whole, sets.subset(sets.subset(whole, 1, 5, 2), 1, 3, 1)}) {
      DATASET_METHOD copied_method = *set->method;
      DATASET copy{set->instance, &copied_method};
      Buffer room;
      const Rows rows = DatasetRows(&copy).fetch(1, 2, room);
      ck_assert(&rows.x(1, 0) == dataset_x(&copy, 2) && &rows.targets(1, 0) == dataset_y(&copy, 2));
    }
}
END_TEST

START_TEST(a_programs_methods_are_called_once_each_in_order) {
  Own own{9, 2, 1};
  const DATASET set{&own, &own_method};
  Buffer room;
  DatasetRows(&set).fetch(3, 2, room);
  const unsigned listed[] = {8, 0, 8};
  const DatasetRows inputs_only(&set, DatasetRows::Targets::ignored);
  ck_assert(!inputs_only.gather(listed, room).targets && inputs_only.targets() == 0);
  ck_assert_str_eq(own.calls.c_str(), "x3y3x4y4x8x0x8");
}
END_TEST

START_TEST(an_altered_built_in_method_is_the_programs) {
  double values[] = {1, 2, 3, 4};
  DSM_MATRIX matrix{values, nullptr, 1, 1, 2};
  const DATASET set{&matrix, &dsm_matrix_method};
  dsm_matrix_method.y = dsm_matrix_method.x;
  Buffer room;
  ck_assert(DatasetRows(&set).runs_program_code() && DatasetRows(&set).fetch(0, 2, room).targets(1, 0) == 3);

  dsm_matrix_method.y = [](void *, unsigned) -> double * { return nullptr; };
  ck_assert(throws([&] { DatasetRows(&set).fetch(0, 1, room); }));
}
END_TEST

START_TEST(changes_between_fetches_are_seen_and_never_overrun) {
  double before[] = {1, 2, 3, 4}, after[] = {5, 6, 7, 8};
  DSM_MATRIX matrix{before, nullptr, 1, 1, 2};
  DATASET whole{&matrix, &dsm_matrix_method};
  DSM_SUBSET subset{&whole, 0, 2, 1};
  const DATASET set{&subset, &dsm_subset_method};
  const DatasetRows source(&set);
  Buffer room;

  matrix = {after, nullptr, 1, 1, 1};
  ck_assert(source.fetch(0, 1, room).targets(0, 0) == 6);
  for (const DSM_MATRIX &broken : {matrix, {after, nullptr, 1, 0, 2}, {nullptr, nullptr, 1, 1, 2}}) {
    matrix = broken;
    ck_assert(throws([&] { source.fetch(0, 2, room); }));
  }
  ck_assert(throws([] { DatasetRows{nullptr}; }));
}
END_TEST

START_TEST(a_set_that_sends_messages_stays_on_the_calling_thread) {
  Sets sets;
  DATASET *const series = sets.leaf(3, 1, 1), *const view = sets.subset(series, 0, 1, 1);
  ck_assert(DatasetRows(view).concurrent());
  static_cast<SERIES *>(series->instance)->step = 0;
  ck_assert(!DatasetRows(view).concurrent());
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, blocks_match_single_patterns_in_random_nestings, 0, 4);
  tcase_add_test(tests, matrices_series_files_and_their_subsets_are_not_copied);
  tcase_add_test(tests, a_programs_methods_are_called_once_each_in_order);
  tcase_add_test(tests, an_altered_built_in_method_is_the_programs);
  tcase_add_test(tests, changes_between_fetches_are_seen_and_never_overrun);
  tcase_add_test(tests, a_set_that_sends_messages_stays_on_the_calling_thread);
}
