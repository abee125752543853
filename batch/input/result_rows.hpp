// Reads a file of results in JSON Lines some way ahead, so that all threads can parse and check its rows.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/input/stream.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/common/family.hpp"
#include "engine/search/branches.hpp"

namespace brood::batch {

struct ResultRow {
  std::string text;
  std::uint64_t line = 0;
  std::optional<Json> json;  // None if it is no row, for the reason in `fault`.
  std::int64_t index = 0;
  std::string fault;
  // For the verifier: whether the family's check has been tried ahead, and its answer if it found no fault.
  bool tried = false;
  std::optional<Checked> passed;
};

// Calls visit(row) for each, on any thread.
template <class Visit>
void for_each_row(std::span<ResultRow> rows, const Visit& visit) {
  const std::size_t size = std::max<std::size_t>(rows.size() / 8 / search::thread_count(), 1);
  search::for_each_index((rows.size() + size - 1) / size, [&](std::size_t slice) {
    for (ResultRow& row : rows.subspan(slice * size, std::min(size, rows.size() - slice * size))) visit(row);
  });
}

class ResultRows {
 public:
  explicit ResultRows(const std::string& name) : lines_(name) {}

  // The next row that is not blank, which lasts until the next call; null at the end.
  ResultRow* next() {
    if (++place_ >= count_) read_ahead();
    return count_ == 0 ? nullptr : &rows_[place_];
  }
  // That row, and those that have been read after it.
  std::span<ResultRow> ahead() { return std::span(rows_).subspan(place_, count_ - place_); }
  std::uint64_t line_number() const { return count_ == 0 ? lines_.line_number() : rows_[place_].line; }

 private:
  void read_ahead() {
    constexpr std::size_t bytes_for_each_thread = 64 << 10;
    std::size_t bytes = 0;
    place_ = count_ = 0;
    for (std::string_view line;
         bytes < bytes_for_each_thread * search::thread_count() && lines_.next(line);) {
      if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
      if (trim(line).empty()) continue;
      if (count_ == rows_.size()) rows_.emplace_back();
      std::string(line).swap(rows_[count_].text);  // Its old storage may be very large.
      rows_[count_++].line = lines_.line_number();
      bytes += line.size() + 32;
    }
    rows_.resize(count_);
    for_each_row(rows_, [](ResultRow& row) {
      row.tried = false;
      row.passed.reset();
      try {
        row.json = Json::parse(row.text);
        row.index = (*row.json)["index"].integer();
      } catch (const WrongResult& error) {
        row.json.reset();
        row.fault = error.what();
      }
    });
  }

  LineReader lines_;
  std::vector<ResultRow> rows_;
  std::size_t count_ = 0;
  std::size_t place_ = 0;
};

}  // namespace brood::batch
