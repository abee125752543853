#include "engine/families/flow/read.hpp"

#include <algorithm>
#include <functional>
#include <new>
#include <string>
#include <unordered_map>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/flow/lines.hpp"
#include "engine/families/flow/pzpr.hpp"

namespace brood::flow {
namespace {

bool has_spaces(std::string_view row) { return std::ranges::any_of(row, is_space); }

bool has_long_number(std::string_view row) {
  return std::ranges::adjacent_find(row, [](char a, char b) { return is_digit(a) && is_digit(b); }) !=
         row.end();
}

std::string_view take_first_line(std::string_view& text) {
  std::string_view line = take_line(text);
  while (!text.empty() && (is_blank(line) || is_comment(line))) line = take_line(text);
  return line;
}

// How a record is written. All but the first are tried only where that does not fit.
enum class Notation { usual, rows_then_columns, numbers_without_size, pzpr };

class BoardReader {
 public:
  BoardReader(std::string_view text, Board& board) : text_(text), board_(board) {}

  // Finds the rows and the board's size. Leaves `text_` at the first wall or warp.
  void read_layout() {
    std::string_view ahead = text_;
    std::string_view first = take_first_line(ahead);
    board_.width = board_.height = 0;
    board_.numbered = true;
    rows_.reserve(32);
    if (starts_pzpr_file(first) || is_pzpr_address(first)) return read_pzpr(first, ahead);
    if (!is_size_line(first)) return find_rows_without_size();
    board_.width = static_cast<int>(whole_number(take_word(first), longest_side, "the width"));
    board_.height = static_cast<int>(whole_number(take_word(first), longest_side, "the height"));
    find_rows_below_size(ahead);
  }

  Notation notation() const { return notation_; }

  void read_cells(MemoryBudget* memory) {
    ascii_pipes_.fill(-1);
    if (!Reservation(memory).resize(board_.bytes())) throw std::bad_alloc();
    if (board_.cells.capacity() > 4 * static_cast<std::size_t>(board_.size()) + 4096)
      board_.cells = std::vector<int>();
    board_.cells.assign(board_.size(), Board::empty);
    for (int row = 0; row < board_.height; ++row) read_row(row);
    for (const Pipe& pipe : board_.pipes) {
      if (pipe.ends[1] < 0)
        throw BadRecord(pipe.name.data(), "the pipe ", excerpt(pipe.name), " has only one end");
    }
    read_walls_and_warps();
    // Outside the usual notation, spaces are printed only where a number needs them.
    if (notation_ != Notation::usual)
      board_.numbered =
          std::ranges::any_of(board_.pipes, [](const Pipe& pipe) { return pipe.name.size() > 1; }) &&
          board_.numbered;
  }

 private:
  void read_pzpr(std::string_view first, std::string_view rest) {
    notation_ = Notation::pzpr;
    const bool is_file = starts_pzpr_file(first);
    NumberRows found = is_file ? read_pzpr_file(text_.substr(first.data() - text_.data()))
                               : read_pzpr_address(first, board_.decoded);
    text_ = is_file ? "" : rest;
    rows_ = std::move(found.rows);
    board_.width = found.width;
    board_.height = static_cast<int>(rows_.size());
  }

  void find_rows_below_size(std::string_view text) {
    gather_rows(text);
    const std::ptrdiff_t found = std::ssize(rows_);
    if (found != board_.height) {
      std::swap(board_.width, board_.height);
      gather_rows(text);
      if (rows_.empty() || std::ssize(rows_) != board_.height || !first_row_fits()) {
        if (found == 0) refuse_no_rows();
        throw BadRecord(nullptr, "the board has ", found, " rows, but its size line says ", board_.width);
      }
      notation_ = Notation::rows_then_columns;
    }
    if (rows_.empty()) refuse_no_rows();
    board_.numbered = are_numbers();
  }

  bool first_row_fits() {
    board_.numbered = are_numbers();
    return count_cells(rows_[0]) == board_.width;
  }

  void find_rows_without_size() {
    gather_rows(text_);
    if (rows_.empty()) refuse_no_rows();
    board_.height = static_cast<int>(rows_.size());
    board_.numbered = are_numbers() && !fit_as_characters();
    if (board_.numbered) notation_ = Notation::numbers_without_size;
    board_.width = count_cells(rows_[0]);
    if (board_.width > longest_side)
      throw BadRecord(nullptr, "the width is past the limit of ", longest_side);
    refuse_doubtful_spaces();
  }

  // Whether rows that could be numbers are a board of one character a cell. In `12 . 12` either may be meant.
  bool fit_as_characters() const {
    if (std::ranges::any_of(rows_, [](std::string_view row) { return row.find_first_of("-0") != row.npos; }))
      return false;
    if (std::ranges::none_of(rows_, has_long_number)) return true;
    std::array<int, 128> uses{};
    const auto characters = [](std::string_view row) {
      return std::ranges::count_if(row, std::not_fn(is_space));
    };
    for (const std::string_view row : rows_) {
      if (characters(row) != characters(rows_[0])) return false;
      for (const char c : row) ++uses[c];
    }
    return uses['.'] != 0 &&
           std::all_of(&uses['1'], &uses['9'] + 1, [](int ends) { return ends == 0 || ends == 2; });
  }

  bool are_numbers() const {
    const auto is_wide = [](std::string_view row) { return row.size() > 1; };
    const bool spaced = board_.width == 1 ? std::ranges::any_of(rows_, is_wide) : has_spaces(rows_[0]);
    return spaced && std::ranges::all_of(rows_, could_be_numbers);
  }

  int count_cells(std::string_view row) const {
    int cells = 0;
    while (!take_cell(row).empty()) ++cells;
    return cells;
  }

  void gather_rows(std::string_view text) {
    rows_.clear();
    comments_.clear();
    text_ = text;
    bool below_board = false;
    for (std::string_view ahead = text_; !ahead.empty(); text_ = ahead) {
      const std::string_view line = take_line(ahead);
      if (is_blank(line) && rows_.empty() && !ahead.empty()) comments_.clear();
      below_board = below_board || (is_blank(line) && !rows_.empty());
      if (!below_board && is_comment(line) && cells_in_comment(line) > 1) comments_.push_back(line);
      if (is_blank(line) || (is_comment(line) && !is_row_from_a_hole(line))) continue;
      if (is_wall_or_warp(line)) break;
      const bool row_of_two = board_.width == 2 && std::ssize(rows_) < board_.height;
      if (!row_of_two && is_size_line(line)) break;  // The `0 0` that ends the file.
      if (rows_.size() == longest_side)
        throw BadRecord(line.data(), "the rows are past the limit of ", longest_side);
      rows_.push_back(line);
    }
  }

  [[noreturn]] void refuse_no_rows() const {
    if (!comments_.empty()) refuse_comment(comments_[0]);
    throw BadRecord(nullptr, "the board has no rows");
  }

  [[noreturn]] static void refuse_comment(std::string_view line) {
    throw BadRecord(line.data(), excerpt(line),
                    " may be a comment or a row that starts with a hole: write rows without spaces");
  }

  // A size line would settle both doubts.
  void refuse_doubtful_spaces() const {
    const auto spaced = std::ranges::find_if(rows_, has_spaces);
    if (spaced == rows_.end()) return;
    for (const std::string_view comment : comments_) {
      if (cells_in_comment(comment) == board_.width) refuse_comment(comment);
    }
    if (!board_.numbered &&
        std::ranges::none_of(rows_, [](std::string_view row) { return row.find('.') != row.npos; })) {
      throw BadRecord(spaced->data(),
                      "spaces may be empty cells here, or only part cells: write '.' for an empty cell, or "
                      "leave the spaces out");
    }
  }

  bool is_row_from_a_hole(std::string_view line) const {
    if (line.size() == 1) return board_.width == 1 || (!rows_.empty() && rows_[0].size() == 1);
    return std::ssize(rows_) < board_.height && could_be_numbers(line) && count_words(line) == board_.width;
  }

  std::string_view take_cell(std::string_view& row) const {
    if (board_.numbered) return take_word(row);
    if (row = trim_front(row); row.starts_with(no_break_space)) row = skip_spaces(row);
    if (row.empty()) return row;
    const auto byte = static_cast<unsigned char>(row[0]);
    const std::size_t length = byte < 128 ? 1 : printable_length(row);
    if (length == 0 || byte < ' ' || byte == 127) {
      throw BadRecord(row.data(), excerpt(row.substr(0, 1)), " is not a printable UTF-8 character");
    }
    row.remove_prefix(length);
    return {row.data() - length, length};
  }

  void read_row(int row) {
    int column = 0;
    for (std::string_view rest = rows_[row]; !rest.empty(); ++column) {
      if (rest[0] == '.' && !board_.numbered) {
        rest.remove_prefix(1);
        continue;
      }
      const std::string_view mark = take_cell(rest);
      if (mark.empty()) break;
      if (column < board_.width) read_cell(mark, row * board_.width + column);
    }
    if (column != board_.width) {
      throw BadRecord(rows_[row].data(), "the row has ", column, " cells, but the board is ", board_.width,
                      " wide");
    }
  }

  void read_cell(std::string_view mark, int cell) {
    if (mark == "#" || mark == "+") {
      board_.cells[cell] = mark == "#" ? Board::hole : Board::bridge;
      (mark == "#" ? board_.has_holes : board_.has_bridges) = true;
      return;
    }
    if (mark == "." || (board_.numbered && mark == "-")) return;
    if (board_.numbered) {
      if (!std::ranges::all_of(mark, is_digit))
        throw BadRecord(mark.data(), excerpt(mark), " is not a pipe's number");
      mark.remove_prefix(std::min(mark.size(), mark.find_first_not_of('0')));
      if (mark.empty()) return;
    }
    int& pipe = mark.size() == 1 ? ascii_pipes_[mark[0]] : other_pipes_.try_emplace(mark, -1).first->second;
    if (pipe < 0) {
      if (board_.pipes.size() == most_pipes)
        throw BadRecord(mark.data(), "the pipes are past the limit of ", most_pipes);
      pipe = static_cast<int>(board_.pipes.size());
      board_.pipes.push_back({mark, {cell, -1}});
    } else if (std::exchange(board_.pipes[pipe].ends[1], cell) >= 0) {
      throw BadRecord(mark.data(), "the pipe ", excerpt(mark), " has a third end");
    }
    board_.cells[cell] = pipe;
  }

  void read_walls_and_warps() {
    std::vector<CellPair> doors;  // Warps between neighbours, which can only undo a wall.
    while (!text_.empty()) {
      const std::string_view line = take_line(text_);
      if (line.empty() || is_comment(line)) continue;
      if (is_size_line(line)) break;
      if (!is_wall_or_warp(line))
        throw BadRecord(line.data(), "a row follows a wall or warp; a blank line parts boards");
      std::string_view rest = line.substr(4);
      const int first = take_place(rest);
      const int second = take_place(rest);
      if (!rest.empty()) throw BadRecord(line.data(), "expected only two places R,C in ", excerpt(line));
      const auto [a, b] = std::minmax(first, second);
      const bool neighbours = board_.are_neighbours(a, b);
      if (starts_with_word(line, "wall")) {
        if (!neighbours) throw BadRecord(line.data(), "a wall must part two neighbours");
        board_.walls.emplace_back(a, b);
      } else {
        check_warp(line, a, b);
        (neighbours ? doors : board_.warps).emplace_back(a, b);
      }
    }
    for (auto* pairs : {&doors, &board_.walls, &board_.warps}) {
      std::ranges::sort(*pairs);
      pairs->erase(std::unique(pairs->begin(), pairs->end()), pairs->end());
    }
    std::erase_if(board_.walls, [&](CellPair wall) { return std::ranges::binary_search(doors, wall); });
  }

  void check_warp(std::string_view line, int a, int b) const {
    if (a == b) throw BadRecord(line.data(), "a warp must join two different cells");
    const auto at_an_end = [&](int mark) { return board_.cells[a] == mark || board_.cells[b] == mark; };
    if (at_an_end(Board::hole)) throw BadRecord(line.data(), "a warp ends on a hole");
    if (at_an_end(Board::bridge) && !board_.in_one_row(a, b) && (b - a) % board_.width != 0) {
      throw BadRecord(line.data(), "a warp from a bridge must stay in its row or column");
    }
  }

  int take_place(std::string_view& text) const {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos)
      throw BadRecord(text.data(), "a wall or warp needs two places, as 0,1 0,2");
    const std::uint64_t row = whole_number(trim(text.substr(0, comma)), longest_side, "the row");
    text.remove_prefix(comma + 1);
    const std::uint64_t column = whole_number(take_word(text), longest_side, "the column");
    if (std::cmp_greater_equal(row, board_.height) || std::cmp_greater_equal(column, board_.width)) {
      throw BadRecord(text.data(), row, ',', column, " is off the board; rows and columns count from 0");
    }
    return static_cast<int>(row * board_.width + column);
  }

  std::string_view text_;
  Board& board_;
  std::vector<std::string_view> rows_;
  std::vector<std::string_view> comments_;  // Those that touch the rows, and could be rows themselves.
  Notation notation_ = Notation::usual;
  std::array<int, 128> ascii_pipes_;
  std::unordered_map<std::string_view, int> other_pipes_;
};

// Below a size line with a 2, rows of two numbers were told from the next size line otherwise.
bool is_framed_differently(std::string_view text) {
  std::string_view size = take_first_line(text);
  if (!is_size_line(size)) return false;
  const bool two_wide = take_word(size) == "2";
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (two_wide ? !is_comment(line) && count_words(line) > 2
                 : trim(size) == "2" && is_size_line(line) && line != "0 0")
      return true;
  }
  return false;
}

}  // namespace

void read_board(std::string_view text, MemoryBudget* memory, Board& board) {
  board.pipes.clear();
  board.walls.clear();
  board.warps.clear();
  board.has_holes = board.has_bridges = false;
  BoardReader reader(text, board);
  reader.read_layout();
  reader.read_cells(memory);
}

bool is_revised_board(std::string_view text) {
  Board board;
  BoardReader reader(text, board);
  try {
    reader.read_layout();
  } catch (const BadRecord&) {
    if (is_framed_differently(text)) return true;
  }
  return reader.notation() != Notation::usual;
}

}  // namespace brood::flow
