// The formats are as pzprjs writes them (github.com/robx/pzprjs: numlin.js, and readNumber16 in Encode.js).
#include "engine/families/flow/pzpr.hpp"

#include <algorithm>
#include <array>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/flow/board.hpp"

namespace brood::flow {
namespace {

// Older files have slashes in place of line ends.
std::string_view take_entry(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view entry = text.substr(0, text.find_first_of("/\n"));
    text.remove_prefix(std::min(text.size(), entry.size() + 1));
    if (!is_blank_or_comment(trim(entry))) return trim(entry);
  }
  return text;
}

void expect_numberlink(std::string_view type) {
  if (type.ends_with("_edit") || type.ends_with("_play")) type.remove_suffix(5);
  if (type != "numlin" && type != "numberlink")
    throw BadRecord(type.data(), "the puzzle's type is ", excerpt(type), ", and flow reads only 'numlin'");
}

int take_side(std::string_view& text, std::string_view what) {
  const std::string_view word = take_entry(text);
  const auto side = static_cast<int>(whole_number(word, longest_side, what));
  if (side == 0) throw BadRecord(word.data(), what, " is 0");
  return side;
}

[[noreturn]] void refuse_unknown_end(const char* where) {
  throw BadRecord(where, "an end has a question mark in place of its number, which is not supported");
}

// A number is one hexadecimal digit, or a prefix and several.
int take_clue(std::string_view& body) {
  struct Form {
    char prefix;
    std::size_t digits;
    int least;
  };
  constexpr std::array<Form, 6> forms = {
      {{'-', 2, 0}, {'+', 3, 0}, {'=', 3, 4096}, {'%', 3, 8192}, {'*', 4, 12240}, {'$', 5, 77776}}};
  if (body[0] == '.') refuse_unknown_end(body.data());
  const std::string_view start = body;
  Form form = {' ', 1, 0};
  if (const auto* found = std::ranges::find(forms, body[0], &Form::prefix); found != forms.end()) {
    form = *found;
    body.remove_prefix(1);
  }
  const std::string_view digits = body.substr(0, form.digits);
  unsigned number = 0;
  const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr;
  if (end - digits.data() != static_cast<std::ptrdiff_t>(form.digits) || form.least + number == 0)
    throw BadRecord(start.data(), "the address has no pipe's number at ", excerpt(start));
  body.remove_prefix(form.digits);
  return form.least + static_cast<int>(number);
}

}  // namespace

bool starts_pzpr_file(std::string_view line) {
  if (!line.starts_with("pzprv3")) return false;
  const std::string_view version = take_entry(line);
  return version == "pzprv3" || version == "pzprv3.1";
}

bool is_pzpr_address(std::string_view line) {
  if (line.empty() || (line[0] != 'h' && line[0] != 'p')) return false;  // This is asked of every row.
  return (line.starts_with("http") || line.starts_with("puzz.link/") || line.starts_with("pzv.jp/")) &&
         (line.find("/p?") != line.npos || line.find("/p.html?") != line.npos);
}

NumberRows read_pzpr_file(std::string_view text) {
  take_entry(text);
  expect_numberlink(take_entry(text));
  const int height = take_side(text, "the height");
  NumberRows board = {take_side(text, "the width"), {}};
  while (std::ssize(board.rows) < height) {
    const std::string_view row = board.rows.emplace_back(take_entry(text));
    if (row.empty())
      throw BadRecord(nullptr, "the board has ", board.rows.size() - 1, " rows, but its height is ", height);
    if (row.find('-') != row.npos) refuse_unknown_end(row.data());
  }
  // The lines that a player has drawn follow, and are not used; then the editor's own notes.
  for (std::string_view line;
       !(line = take_entry(text)).empty() && !line.starts_with("history:") && !line.starts_with("info:");) {
    if (line.find_first_not_of("01- \t") != line.npos)
      throw BadRecord(line.data(), "expected the lines drawn on the board, not ", excerpt(line),
                      "; a blank line parts boards");
  }
  return board;
}

NumberRows read_pzpr_address(std::string_view line, std::vector<char>& storage) {
  std::string_view query = line.substr(line.find('?') + 1);
  expect_numberlink(take_entry(query));
  while (!query.empty() && is_letter(query[0])) take_entry(query);  // The editor's settings, as `v:`.
  NumberRows board = {take_side(query, "the width"), {}};
  const int size = board.width * take_side(query, "the height");
  std::string_view body = take_entry(query);

  storage.clear();
  int cells = 0;
  const auto add = [&](std::string_view cell) {
    if (cells == size) throw BadRecord(line.data(), "the address has more cells than the board's ", size);
    storage.insert(storage.end(), cell.begin(), cell.end());
    storage.push_back(++cells % board.width == 0 ? '\n' : ' ');
  };
  while (!body.empty()) {
    if (body[0] < 'g' || body[0] > 'z') {
      add(concat(take_clue(body)));
      continue;
    }
    for (int run = body[0] - 'f'; run > 0; --run) add(".");
    body.remove_prefix(1);
  }
  if (cells != size)
    throw BadRecord(line.data(), "the address is cut short: it has ", cells, " of ", size, " cells");
  for (std::string_view rows(storage.data(), storage.size()); !rows.empty();)
    board.rows.push_back(take_line(rows));
  return board;
}

}  // namespace brood::flow
