// One row of JSON Lines or CSV, written field by field.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "engine/core/text.hpp"

namespace brood {

enum class Format { text, jsonl, csv };

// Appends `text` as a JSON string. Control characters are escaped, and a byte that is not UTF-8 becomes
// U+FFFD.
void write_json_string(Text& out, std::string_view text);

// Write fields in the order of `columns`; any may be left out.
class Fields {
 public:
  Fields(Format format, std::span<const std::string_view> columns, Text& out)
      : json_(format == Format::jsonl), columns_(columns), out_(out) {}

  template <class Number>
  void number(std::string_view name, const Number& value) {
    open(name);
    out_ << value;
  }

  // Any text, a user's too: it is quoted as the format needs, and never taken for a spreadsheet's formula.
  void text(std::string_view name, std::string_view value);

  // A list or an object: `as_json(out)` writes it for JSON Lines, and `as_text(out)` for a CSV cell.
  template <class AsJson, class AsText>
  void nested(std::string_view name, const AsJson& as_json, const AsText& as_text) {
    if (json_) {
      open(name);
      as_json(out_);
    } else {
      cell_.clear();
      as_text(cell_);
      text(name, cell_.view());
    }
  }

  // Ends the row; the next field starts another.
  void end_row();

 private:
  void open(std::string_view name);

  bool json_;
  std::span<const std::string_view> columns_;
  Text& out_;
  Text cell_;
  std::size_t column_ = 0;  // CSV: the column that the output stands in. JSON: the fields written.
};

}  // namespace brood
