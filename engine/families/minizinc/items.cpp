#include "engine/families/minizinc/items.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>
#include <utility>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood::minizinc {
namespace {

void skip_past(std::string_view& rest, std::string_view end) {
  const std::size_t found = rest.find(end);
  rest.remove_prefix(found == std::string_view::npos ? rest.size() : found + end.size());
}

void skip_blanks(std::string_view& rest) {
  for (rest = trim_front(rest); rest.starts_with('%') || rest.starts_with("/*"); rest = trim_front(rest)) {
    const bool to_line_end = rest[0] == '%';
    rest.remove_prefix(to_line_end ? 1 : 2);
    skip_past(rest, to_line_end ? "\n" : "*/");
  }
}

// Goes past the next `end` that stands outside comments, quotes, brackets, and the braces of a let.
void skip_balanced(std::string_view& rest, char end) {
  for (skip_blanks(rest); !rest.empty(); skip_blanks(rest)) {
    const char sign = rest[0];
    rest.remove_prefix(1);
    if (sign == end) return;
    if (sign == '(' || sign == '{') skip_balanced(rest, sign == '(' ? ')' : '}');
    if (sign == '\'') skip_past(rest, "'");
    for (bool in_string = sign == '"'; in_string && !rest.empty();) {
      const bool interpolated = rest.starts_with("\\(");
      in_string = rest[0] != '"';
      rest.remove_prefix(std::min<std::size_t>(rest[0] == '\\' ? 2 : 1, rest.size()));
      if (interpolated) skip_balanced(rest, ')');
    }
  }
}

bool take_keyword(std::string_view& rest, std::string_view word) {
  const std::string_view after = rest.substr(std::min(word.size(), rest.size()));
  if (!rest.starts_with(word) ||
      (!after.empty() && (is_letter(after[0]) || is_digit(after[0]) || after[0] == '_')))
    return false;
  skip_blanks(rest = after);
  return true;
}

// The string that `rest` starts with; empty if there is none, or it holds an expression.
std::string plain_string(std::string_view rest) {
  std::string text;
  for (std::size_t at = 1; rest.starts_with('"') && at < rest.size() && rest[at] != '"'; ++at) {
    if (rest.substr(at).starts_with("\\(")) return "";
    const bool escaped = rest[at] == '\\' && at + 1 < rest.size();
    at += escaped ? 1 : 0;
    text += escaped && (rest[at] == 'n' || rest[at] == 't') ? ' ' : rest[at];
  }
  return text;
}

class ItemReader {
 public:
  explicit ItemReader(const std::vector<std::string>& own_files) {
    for (const std::string& file : own_files) own_.insert(std::filesystem::weakly_canonical(file));
  }

  void read(const std::filesystem::path& file) {
    if (!read_.insert(std::filesystem::weakly_canonical(file)).second) return;
    std::ifstream stream(file, std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(stream), {});
    std::string_view rest = std::string_view(text).substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    const char* counted = text.data();
    std::ptrdiff_t line = 1;
    for (skip_blanks(rest); !rest.empty(); skip_blanks(rest)) {
      std::string_view item = rest;
      skip_balanced(rest, ';');
      item.remove_suffix(rest.size());
      line += std::count(std::exchange(counted, item.data()), item.data(), '\n');
      add(item.substr(0, item.size() - (item.ends_with(';') ? 1 : 0)), file, line);
    }
  }

  std::vector<Item> items;

 private:
  void add(std::string_view item, const std::filesystem::path& file, std::ptrdiff_t line) {
    std::string_view rest = item;
    std::string label;
    if (take_keyword(rest, "include")) {
      const std::filesystem::path named = std::filesystem::weakly_canonical(
          std::filesystem::absolute(file).parent_path() / plain_string(rest));
      if (own_.contains(named) || read_.contains(named)) return read(named);
    } else if (take_keyword(rest, "constraint")) {
      if (rest.starts_with("::")) {
        skip_blanks(rest = rest.substr(2));
        label = plain_string(rest);
      }
      if (label.empty()) label = concat(file.filename().native(), ':', line);
    }
    items.push_back({std::string(item), std::move(label)});
  }

  std::set<std::filesystem::path> own_;
  std::set<std::filesystem::path> read_;
};

}  // namespace

std::vector<Item> read_items(const std::filesystem::path& model, const std::vector<std::string>& own_files) {
  ItemReader reader(own_files);
  reader.read(model);
  return std::move(reader.items);
}

}  // namespace brood::minizinc
