#include "batch/stored/merge_rows.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <charconv>
#include <queue>

#include "batch/stored/merge_strips.hpp"
#include "engine/search/branches.hpp"

namespace brood::batch {
namespace {

constexpr std::size_t piece_bytes = 128 << 10;

// Some rows of one shard, and what to add to their numbers.
struct Run {
  const StoredShard* shard;
  std::string_view rows;
  std::uint64_t records = 0;
  std::uint64_t lines = 0;
};

// Runs that make up a stretch of the output.
struct Piece {
  std::span<const Run> runs;
  std::size_t bytes = 0;
  Text text = {};
};

// For each shard, its rows up to each of the record numbers that `ends` lists for it.
template <class Ends>
std::vector<std::vector<std::string_view>> divide_rows(const StoredShards& shards, const Ends& ends) {
  std::vector<std::vector<std::string_view>> divided(shards.size());
  search::for_each_index(shards.size(), [&](std::size_t place) {
    RowReader reader(*shards[place], shards[place]->rows);
    for (const std::uint64_t end : ends(*shards[place])) divided[place].push_back(reader.take_through(end));
  });
  return divided;
}

// A run for each strip.
std::vector<Run> runs_of_strips(const StoredShards& shards) {
  const auto divided = divide_rows(shards, [](const StoredShard& stored) {
    std::vector<std::uint64_t> ends;
    ends.reserve(stored.read.strips.size());
    for (std::uint64_t end = 0; const Strip& strip : stored.read.strips) ends.push_back(end += strip.records);
    return ends;
  });
  std::vector<Run> runs;
  for_each_strip(shards, [&](const StripPlace& at) {
    if (at.counts)
      runs.push_back({shards[at.shard].get(), divided[at.shard][at.place], at.records_shift, at.lines_shift});
  });
  return runs;
}

// A run of each shard for the first so many records, then again for the next.
std::vector<Run> runs_of_rounds(const StoredShards& shards, std::uint64_t last_record) {
  constexpr std::uint64_t fewest_rounds = 16;
  std::uint64_t bytes = 0, records = 0;
  for (const auto& stored : shards) {
    bytes += stored->rows.size();
    records += stored->tally.records();
  }
  const std::uint64_t step = std::max(records / (bytes / piece_bytes + 1), fewest_rounds * shards.size());
  std::vector<std::uint64_t> ends;
  for (std::uint64_t end = step; end < std::min(records, last_record); end += step) ends.push_back(end);
  ends.push_back(last_record + 1);
  const auto divided = divide_rows(shards, [&](const StoredShard& /*stored*/) { return std::span(ends); });
  std::vector<Run> runs;
  for (std::size_t end = 0; end < ends.size(); ++end) {
    for (std::size_t shard = 0; shard < shards.size(); ++shard)
      runs.push_back({shards[shard].get(), divided[shard][end]});
  }
  return runs;
}

// Copies the row up to `at`, and then the number that stands there with `shift` added.
void copy_shifted(std::string_view& row, std::size_t at, std::uint64_t shift, const Run& run, Text& out) {
  std::uint64_t number = 0;
  const auto [end, error] =
      std::from_chars(row.data() + std::min(at, row.size()), row.data() + row.size(), number);
  if (error != std::errc())
    throw FatalError(run.shard->name, " is damaged: a row lacks its index or its line");
  out << row.substr(0, at) << number + shift;
  row.remove_prefix(end - row.data());
}

// Every row starts with its index, its file and its line.
void renumber(const Run& run, std::string_view row, Text& out) {
  constexpr std::string_view index_key = R"({"index":)", line_key = R"(,"line":)";
  const bool is_json = row.starts_with(index_key);
  copy_shifted(row, is_json ? index_key.size() : 0, run.records, run, out);
  // In JSON the file's name has no bare quote, and in CSV it has quotes around any comma.
  std::size_t at = 1;
  if (is_json) at = std::min(row.find(line_key), row.size()) + line_key.size() - 1;
  for (bool quoted = false; !is_json && at < row.size() && (quoted || row[at] != ','); ++at)
    quoted ^= row[at] == '"';
  copy_shifted(row, at + 1, run.lines, run, out);
  out << row;
}

// Appends the piece's rows to its text, and calls `after_row` after each.
template <class AfterRow>
void put_together(Piece& piece, const AfterRow& after_row) {
  if (piece.runs.front().shard->head.in_strips()) {
    for (const Run& run : piece.runs) {
      for (RowReader reader(*run.shard, run.rows); reader.advance(); after_row())
        renumber(run, reader.row, piece.text);
    }
    return;
  }
  std::vector<RowReader> readers;
  readers.reserve(piece.runs.size());
  const auto later = [](const RowReader* a, const RowReader* b) { return a->number > b->number; };
  std::priority_queue<RowReader*, std::vector<RowReader*>, decltype(later)> queue;
  for (const Run& run : piece.runs) {
    if (readers.emplace_back(*run.shard, run.rows).advance()) queue.push(&readers.back());
  }
  for (; !queue.empty(); after_row()) {
    RowReader* next = queue.top();
    queue.pop();
    piece.text << next->row;
    if (next->advance()) queue.push(next);
  }
}

// Rows of text need no change, and go straight from the shards to the file.
void copy_rows(const std::vector<Run>& runs, const Write& write) {
  for (const Run& run : runs) {
    for (RowReader reader(*run.shard, run.rows); reader.advance();) write(reader.row);
  }
}

// A piece that is too long to hold, as under --all, is put together as it is written.
bool is_held(const Piece& piece) { return piece.bytes <= 8 * piece_bytes; }

}  // namespace

void write_rows(const StoredShards& shards, std::uint64_t last_record, const Write& write) {
  const bool in_strips = shards.front()->head.in_strips();
  const std::vector<Run> runs = in_strips ? runs_of_strips(shards) : runs_of_rounds(shards, last_record);
  if (in_strips && !shards.front()->head.sampled->numbered) return copy_rows(runs, write);
  std::span<const Run> rest = runs;
  const auto take = [&] {
    Piece piece;
    std::size_t count = 0;
    for (; count < rest.size() && (in_strips ? piece.bytes < piece_bytes : count < shards.size()); ++count)
      piece.bytes += rest[count].rows.size();
    piece.runs = std::exchange(rest, rest.subspan(count)).first(count);
    return piece;
  };
  const auto hold = [](Piece piece) {
    if (!is_held(piece)) return piece;
    piece.text.reserve(piece.bytes);
    put_together(piece, [] {});
    return piece;
  };
  const auto write_piece = [&](Piece piece) {
    const auto send = [&] {
      write(piece.text.view());
      piece.text.clear();
    };
    if (!is_held(piece))
      put_together(piece, [&] { return piece.text.size() < piece_bytes ? void() : send(); });
    send();
  };

  if (search::thread_count() == 1) {
    while (!rest.empty()) write_piece(hold(take()));
    return;
  }
  const std::size_t most_held = 2 * search::thread_count();
  search::within_arena([&] {
    using tbb::filter_mode, tbb::make_filter;
    const auto take_or_stop = [&](tbb::flow_control& control) {
      if (rest.empty()) control.stop();
      return take();
    };
    tbb::parallel_pipeline(most_held,
                           make_filter<void, Piece>(filter_mode::serial_in_order, take_or_stop) &
                               make_filter<Piece, Piece>(filter_mode::parallel, hold) &
                               make_filter<Piece, void>(filter_mode::serial_in_order, write_piece));
  });
}

}  // namespace brood::batch
