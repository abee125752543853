#include "batch/output/rows.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "batch/input/strip_table.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {

Layout::Layout(const Settings& settings, const std::vector<std::string_view>& family_columns,
               std::string_view error)
    : columns({"index", "file", "line", "label", "status"}), error_text(error) {
  columns.insert(columns.end(), family_columns.begin(), family_columns.end());
  if (settings.call.count_limit != 0) columns.emplace_back("count");
  columns.emplace_back("message");
  if (settings.echo) columns.emplace_back("input");
  if (settings.call.format != Format::csv) return;
  for (const std::string_view column : columns) header += concat(column, ',');
  header.back() = '\n';
}

void Rows::write_first_fields(std::uint64_t index, Status status, std::string_view label) {
  fields_.number("index", index);
  fields_.text("file", chunk_.record(index).file);
  fields_.number("line", chunk_.line_of(index));
  if (!label.empty()) fields_.text("label", label);
  fields_.text("status", name_of(status));
}

void Rows::write_last_fields(std::uint64_t index) {
  if (settings_.echo) {
    std::string_view input = chunk_.record(index).text;
    while (!input.empty() && is_space(input.back())) input.remove_suffix(1);
    fields_.text("input", input);
  }
  fields_.end_row();
}

// The length is not known yet, so the line above the rows gets zeros, and `finish` fills in the digits.
void Rows::start_joining(std::uint64_t index) {
  if (joined_end_ == 0) strip_starts_ = strips_->starts_within(chunk_);
  finish();
  output_.results << index + 1 << " 000000000000\n";
  start_ = output_.results.size();
  const auto next = std::ranges::upper_bound(strip_starts_, index);
  joined_end_ = next == strip_starts_.end() ? chunk_.end() : *next;
}

void Rows::finish() {
  if (joined_end_ == 0) return;
  char* digit = output_.results.data() + start_ - 1;
  for (std::size_t length = output_.results.size() - start_; length != 0; length /= 10)
    *--digit = static_cast<char>('0' + length % 10);
}

// In a shard each row stands under a line with its record's number, from 1, and its length.
void Rows::frame_for_shard(std::uint64_t index) {
  Text& out = output_.results;
  const std::size_t length = out.size() - start_;
  out << index + 1 << ' ' << length << '\n';
  // As std::rotate, which would swap single bytes.
  char* const row = out.data() + start_;
  const std::size_t size = out.size() - start_ - length;
  std::array<char, 64> line;
  std::memcpy(line.data(), row + length, size);
  std::memmove(row + size, row, length);
  std::memcpy(row, line.data(), size);
}

void Rows::write_remark(std::uint64_t index, std::string_view remark, const char* where) {
  const std::uint64_t line = chunk_.line_of(index, where);
  output_.messages << chunk_.record(index).file << ':'
                   << (strips_ != nullptr ? strips_->line_in_input(index, line) : line) << ": " << remark
                   << '\n';
}

void Rows::note_bound(std::uint64_t index, std::string_view bound) {
  if (!bound.empty())
    write_remark(index, concat("stopped with the bound ", bound, ": no solution is better"));
}

void Rows::write_failure(std::uint64_t index, Status status, const BadRecord& cause, bool print) {
  write_remark(index, cause.what(), cause.where());
  ++output_.tally[status];
  if (settings_.fail_fast && status == Status::error) output_.tally.stopped_at = index;
  if (!print || !settings_.keep.admits(status)) return;
  open(index, status);
  if (as_text()) {
    text() << name_of(status) << layout_.error_text.substr(name_of(Status::error).size());
  } else {
    fields_.text("message", cause.what());
  }
  close(index);
}

void Rows::write_count(std::uint64_t index, Status status, std::uint64_t count, std::string_view label) {
  open(index, status, label);
  if (as_text()) {
    text() << "# record " << index << ": " << count << (count == 1 ? " solution " : " solutions ")
           << name_of(status) << '\n';
  } else {
    fields_.number("count", count);
  }
  close(index);
}

}  // namespace brood::batch
