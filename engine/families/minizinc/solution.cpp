#include "engine/families/minizinc/solution.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/scan.hpp"
#include "engine/families/common/fields.hpp"

namespace brood::minizinc {
namespace {

// Writes `open`, each item by `write` with `separator` between them, and `close`.
template <class Write>
void write_items(const Json& list, char open, std::string_view separator, char close, Text& text,
                 const Write& write) {
  text << open;
  for (const Json& item : list.items()) {
    if (&item != list.items().data()) text << separator;
    write(item);
  }
  text << close;
}

void write_as_json(const Json& value, Text& text);

void write_member(const Json& member, Text& text) {
  write_json_string(text, member.key());
  write_as_json(member, text << ':');
}

void write_as_json(const Json& value, Text& text) {
  switch (value.kind()) {
    case Json::Kind::object:
      return write_items(value, '{', ",", '}', text, [&](const Json& member) { write_member(member, text); });
    case Json::Kind::array:
      return write_items(value, '[', ",", ']', text, [&](const Json& item) { write_as_json(item, text); });
    case Json::Kind::string:
      return write_json_string(text, value.text());
    default:
      text << (value.kind() == Json::Kind::null ? "null" : value.text());
  }
}

// Writes values as they stand in a model.
class ValueWriter {
 public:
  explicit ValueWriter(Text& text) : text_(text) {}

  // `type` is null where it is not known.
  void write(const Json& value, const Json* type) {
    const bool composite = type != nullptr && type->has("field_types");
    const std::int64_t dimensions = type != nullptr && type->has("dim") ? (*type)["dim"].integer() : 0;
    if (in_composite_ && dimensions != 0) {
      const char* separator = "";
      text_ << '[';
      write_flat(value, composite ? type : nullptr, dimensions, separator);
      text_ << ']';
    } else if (composite) {
      write_nested(value, *type, dimensions);
    } else {
      write_simple(value);
    }
  }

 private:
  // Within a tuple or a record, MiniZinc writes an array of any dimensions as one list.
  void write_flat(const Json& value, const Json* composite, std::int64_t dimensions, const char*& separator) {
    if (dimensions != 0) {
      for (const Json& item : value.items()) write_flat(item, composite, dimensions - 1, separator);
      return;
    }
    text_ << std::exchange(separator, ", ");
    if (composite != nullptr) return write_composite(value, (*composite)["field_types"]);
    write_simple(value);
  }

  void write_nested(const Json& value, const Json& type, std::int64_t dimensions) {
    if (dimensions == 0) return write_composite(value, type["field_types"]);
    write_items(value, '[', ", ", ']', text_,
                [&](const Json& item) { write_nested(item, type, dimensions - 1); });
  }

  void write_composite(const Json& value, const Json& fields) {
    const bool is_record = value.kind() == Json::Kind::object;
    const bool was_within = std::exchange(in_composite_, true);
    write_items(value, '(', ", ", ')', text_, [&](const Json& field) {
      if (is_record) write_name(field.key()) << ": ";
      write(field, is_record ? &fields[field.key()] : &fields.items().at(&field - value.items().data()));
      if (!is_record && value.items().size() == 1) text_ << ',';
    });
    in_composite_ = was_within;
  }

  Text& write_name(std::string_view name) {
    const bool plain =
        std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
    return plain ? text_ << name : text_ << '\'' << name << '\'';
  }

  void write_simple(const Json& value) {
    if (value.kind() == Json::Kind::null) {
      text_ << "<>";
    } else if (value.kind() == Json::Kind::array) {
      write_items(value, '[', ", ", ']', text_, [&](const Json& item) { write_simple(item); });
    } else if (value.kind() != Json::Kind::object) {
      write_as_json(value, text_);
    } else if (value.has("set")) {
      write_set(value["set"].items());
    } else if (value.has("c")) {  // An enum's constructor, and its argument.
      text_ << value["c"].text() << '(';
      write_simple(value["e"]);
      text_ << ')';
    } else if (value.has("i")) {  // A value of an anonymous enum.
      text_ << "to_enum(" << value["e"].text() << ',' << value["i"].text() << ')';
    } else {
      text_ << value["e"].text();
    }
  }

  // A set comes as a list of elements and of pairs that stand for ranges.
  void write_set(const std::vector<Json>& parts) {
    const auto first = [](const Json& part) {
      return part.kind() == Json::Kind::array ? part.items().front() : part;
    };
    const auto last = [](const Json& part) {
      return part.kind() == Json::Kind::array ? part.items().back() : part;
    };
    const bool of_numbers = !parts.empty() && first(parts[0]).kind() == Json::Kind::number;
    if (in_composite_ && of_numbers && parts.size() == 1) {
      text_ << first(parts[0]).text() << ".." << last(parts[0]).text();
      return;
    }
    const char* const between = in_composite_ && of_numbers ? "," : ", ";
    const char* separator = "";
    text_ << '{';
    for (const Json& part : parts) {
      if (part.kind() != Json::Kind::array) {
        text_ << std::exchange(separator, between);
        write_simple(part);
        continue;
      }
      for (Int128 element = first(part).integer(), end = last(part).integer(); element <= end; ++element)
        text_ << std::exchange(separator, between) << element;
    }
    text_ << '}';
  }

  Text& text_;
  bool in_composite_ = false;
};

}  // namespace

std::string variables_as_json(const Json& solution) {
  Text text;
  text << '{';
  for (const Json& variable : solution.items()) {
    if (!variable.key().starts_with('_')) write_member(variable, text << (text.size() == 1 ? "" : ","));
  }
  return concat(text.view(), '}');
}

std::string default_output(const Json& solution, const Json& types) {
  Text text;
  for (const Json& variable : solution.items()) {
    if (variable.key().starts_with('_')) continue;
    ValueWriter(text << variable.key() << " = ")
        .write(variable, types.has(variable.key()) ? &types[variable.key()] : nullptr);
    text << ";\n";
  }
  return std::string(text.view());
}

}  // namespace brood::minizinc
