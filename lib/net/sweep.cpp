#include "lib/net/sweep.h"

#include "lib/linalg/threads.h"

#include <algorithm>
#include <bit>

namespace nodal {
namespace {

constexpr size_t line = 8, panel = 32;   // doubles in a cache line; patterns in a block of a matrix product
constexpr size_t mega = size_t{1} << 17; // doubles in a megabyte

size_t ceil_div(size_t a, size_t b) { return (a + b - 1) / b; }
size_t round_up(size_t a, size_t b) { return ceil_div(a, b) * b; }
size_t matrices_for(Order order) { return size_t{1} << static_cast<size_t>(order); }

// How a job is cut up. It depends on the job alone, never on the threads, so that sums repeat bit for bit.
struct Division {
  size_t width = 1, chunk_size, chunks = 1;

  Division(const Job &job, const Visitor &visitor) : chunk_size(job.source.size()) {
    if (job.own_tile) return;
    // An odd number of panels spreads a tile's rows over all the sets of the cache.
    const size_t column = job.graph.rows() * matrices_for(visitor.order) + job.graph.scratch_rows() + 1;
    const size_t usual = column <= 48 ? 9 * panel : 5 * panel;
    width = std::clamp<size_t>(16 * mega / column, 1, usual);

    // A chunk must be worth waking a thread for, and worth clearing and merging a partial result for.
    constexpr double worth_waking = 1e6, worth_merging = 150, negligible_merging = 2000;
    const double patterns = chunk_size, partial = visitor.partial_size + visitor.kept_apart + 1;
    const double work = patterns * (job.graph.cost() * (visitor.order == Order::values ? 1 : 2.5) + visitor.extra_cost);
    const double by_merging =
        std::max(std::min(work / (worth_merging * partial), 4.0), work / (negligible_merging * partial));
    chunks =
        std::bit_floor<size_t>(std::clamp(std::min({work / worth_waking, by_merging, patterns / panel}), 1.0, 64.0));

    // Patterns that only the caller can fetch are held a chunk at a time.
    const size_t budget = std::max(mega, 8 * visitor.kept_apart);
    const size_t most = std::max(budget / (job.source.inputs() + job.source.targets() + 1), 8 * width);
    chunk_size = std::min(round_up(ceil_div(chunk_size, chunks), panel), most);
    chunks = ceil_div(job.source.size(), chunk_size);
  }
};

bool has_bad_input(const Rows &rows, size_t pattern, const Filter &filter) {
  return std::ranges::any_of(rows.x.row(pattern), [&](double value) { return filter.rejects(value); });
}

Rows good_rows(const Rows &rows, const Filter &filter, Buffer &room) {
  const size_t inputs = rows.x.cols, targets = rows.targets.cols;
  const Matrix kept = room.matrix(rows.size(), inputs + targets + 1);
  size_t count = 0;
  for (size_t p = 0; p < rows.size(); p++) {
    if (has_bad_input(rows, p, filter)) continue;
    double *const weight =
        std::copy_n(rows.targets.row_block(p, 1).data, targets, std::copy_n(&rows.x(p, 0), inputs, &kept(count++, 0)));
    *weight = rows.weights ? rows.weights(p, 0) : 1;
  }
  return Rows{kept.col_block(0, inputs), kept.col_block(inputs, targets), kept.col_block(inputs + targets, 1)}.block(
      0, count);
}

} // namespace

struct alignas(128) Sweep::Worker {
  Buffer matrices, companions, fetched, filtered;
  Tile shared_tile;
  Scratch room;
  WeightMap gradient, direction;

  Tile &tile_for(const Job &job, Order order, size_t width) {
    if (job.own_tile) return *job.own_tile;
    const size_t rows = job.graph.rows(), count = matrices_for(order);
    const Matrix all = matrices.matrix(count * rows, width == 1 ? 1 : round_up(width, line)).col_block(0, width);
    Matrix *const parts[] = {&shared_tile.value, &shared_tile.slope, &shared_tile.value_tangent,
                             &shared_tile.slope_tangent};
    for (size_t i = 0; i < std::size(parts); i++) *parts[i] = i < count ? all.row_block(i * rows, rows) : Matrix();
    return shared_tile;
  }

  void run_tile(const Job &job, const Visitor &visitor, Rows rows, size_t first, Vector partial) {
    const Filter &filter = job.filter;
    const double limit = filter.limit > 0 ? filter.limit : HUGE_VAL;
    if (job.own_tile && has_bad_input(rows, 0, filter)) return; // before it overwrites the previous pattern

    Tile *tile = nullptr;
    const auto load_inputs = [&] {
      tile = &tile_for(job, visitor.order, rows.size());
      return transpose(rows_of(tile->value, job.graph.inputs()), rows.x, limit);
    };
    if (!load_inputs() && filter.active) {
      rows = good_rows(rows, filter, filtered);
      if (rows.size() == 0) return;
      load_inputs();
    }

    const size_t count = rows.targets.cols;
    const Matrix beside = companions.matrix(count + 1, tile->value.stride).col_block(0, rows.size());
    const Matrix targets = beside.row_block(0, count), weights = rows.weights ? beside.row_block(count, 1) : Matrix();
    if (count > 0 && !transpose(targets, rows.targets, limit))
      for (size_t k = 0; k < count; k++)
        std::ranges::replace_if(targets.row(k), [&](double value) { return filter.rejects(value); }, NAN);
    if (weights) transpose(weights, rows.weights);

    forward(job.graph, *tile);
    room.reset();
    Batch batch{*tile, targets, weights, rows, first, room, gradient, direction};
    visitor.visit(batch, partial);
  }
};

Sweep::Sweep() = default;
Sweep::~Sweep() = default;

void Sweep::run(const Job &job, const Visitor &visitor) {
  const size_t patterns = job.source.size();
  if (patterns == 0) return;
  const Division division(job, visitor);
  const bool alone = division.chunks == 1 || job.graph.ordered() || visitor.ordered;
  const size_t workers = alone ? 1 : std::min(thread_count(), division.chunks);
  const bool staged = workers > 1 && !job.source.concurrent();
  if (workers_.size() < workers) workers_.resize(workers);

  // Chunks run in waves that fit a fixed budget. Merging goes chunk by chunk, so the waves leave no trace.
  const size_t partial_stride = round_up(visitor.partial_size, 2 * line);
  const size_t held = partial_stride + visitor.kept_apart +
                      (staged ? 2 * division.chunk_size * (job.source.inputs() + job.source.targets()) : 0);
  const size_t affordable = std::clamp<size_t>(16 * mega / (held + 1), workers, 128) / workers * workers;
  const size_t wave_size = workers == 1 ? 1 : std::min(affordable, division.chunks);
  const Matrix partials = partials_.matrix(wave_size, partial_stride).col_block(0, visitor.partial_size);

  for (size_t start = 0; start < patterns; start += wave_size * division.chunk_size) {
    const size_t count = std::min(wave_size * division.chunk_size, patterns - start);
    const size_t chunks = ceil_div(count, division.chunk_size);
    const Rows wave = staged ? job.source.fetch(start, count, staged_) : Rows();
    parallel_for(chunks, workers, [&](size_t chunk, size_t number) {
      Worker &worker = workers_[number];
      std::ranges::fill(partials.row(chunk), 0.0);
      const size_t end = std::min((chunk + 1) * division.chunk_size, count);
      for (size_t first = chunk * division.chunk_size; first < end; first += division.width) {
        const size_t width = std::min(division.width, end - first);
        const Rows rows = staged ? wave.block(first, width) : job.source.fetch(start + first, width, worker.fetched);
        worker.run_tile(job, visitor, rows, start + first, partials.row(chunk));
      }
    });
    for (size_t chunk = 0; chunk < chunks; chunk++) visitor.merge(partials.row(chunk));
  }
  if (wave_size * partial_stride > 32 * mega) partials_ = {}; // too much to keep for a run that may never come
}

} // namespace nodal
