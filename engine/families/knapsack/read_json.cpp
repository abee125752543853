// Streams a JSON object into a draft. A tree would take many times the memory of a long record.
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/knapsack/read.hpp"

namespace brood::knapsack {
namespace {

class JsonReader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonReader(std::string_view text, Draft& draft, std::string& label)
      : text_(text), draft_(draft), label_(label) {}

  bool null() override { return field_ == Field::groups || field_ == Field::id ? add("") : refuse("null"); }
  bool boolean(bool value) override {
    if (field_ != Field::minimize || depth_ != 1) return refuse(value ? "true" : "false");
    draft_.set_minimize(value);
    return true;
  }
  bool number_integer(number_integer_t value) override { return add_whole(value); }
  bool number_unsigned(number_unsigned_t value) override { return add_whole(value); }
  bool number_float(number_float_t, const string_t& text) override { return add(text); }
  bool string(string_t& text) override { return add(text); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return depth_++ == 0 || refuse("an object"); }
  bool end_object() override {
    for (const Field field : {Field::capacities, Field::values, Field::weights}) {
      if (!seen_.contains(field))
        throw BadRecord(nullptr, "the field '", names[static_cast<int>(field)], "' is missing");
    }
    return true;
  }
  bool key(string_t& text) override {
    const auto name = std::ranges::find(names, text);
    // A misspelt field must not pass for an absent one.
    if (name == names.end())
      throw BadRecord(nullptr, "the field ", excerpt(text),
                      " is none of capacities, values, weights, counts, min, groups, id, senses, minimize, "
                      "requires, excludes");
    field_ = static_cast<Field>(name - names.begin());
    if (!seen_.insert(field_).second) throw BadRecord(nullptr, "the field ", excerpt(text), " is repeated");
    return true;
  }
  bool start_array(std::size_t) override {
    if (depth_ == 0 || depth_ == list_depth()) refuse("a list");
    ++depth_;
    if (depth_ == 3 && field_ == Field::weights) draft_.add_dimensions(++rows_, nullptr);
    return true;
  }
  bool end_array() override {
    if (depth_-- != 3 || field_ == Field::weights) return true;
    if (pair_.size() != 2) refuse("a list of another length");
    if (field_ == Field::requirements) draft_.add_requirement({pair_[0], pair_[1]});
    if (field_ == Field::exclusions) draft_.add_exclusion({pair_[0], pair_[1]});
    pair_.clear();
    return true;
  }
  bool parse_error(std::size_t place, const std::string&, const nlohmann::json::exception&) override {
    place = std::min(place, text_.size()) - 1;
    throw BadRecord(text_.data() + place, "not valid JSON at column ",
                    place - text_.substr(0, place).rfind('\n'));
  }

 private:
  enum class Field {
    capacities,
    values,
    weights,
    counts,
    min,
    groups,
    id,
    senses,
    minimize,
    requirements,
    exclusions
  };
  static constexpr std::array<std::string_view, 11> names = {"capacities", "values",   "weights", "counts",
                                                             "min",        "groups",   "id",      "senses",
                                                             "minimize",   "requires", "excludes"};
  static constexpr std::array<std::string_view, 3> senses = {"<=", ">=", "="};

  bool holds_pairs() const { return field_ == Field::requirements || field_ == Field::exclusions; }
  int list_depth() const {
    return field_ == Field::weights || holds_pairs()          ? 3
           : field_ == Field::id || field_ == Field::minimize ? 1
                                                              : 2;
  }

  bool refuse(std::string_view found) const {
    if (seen_.empty()) throw BadRecord(nullptr, "expected a JSON object on each line, not ", found);
    if (field_ == Field::id) throw BadRecord(nullptr, "'id' must be a string or a number, not ", found);
    if (field_ == Field::minimize) throw BadRecord(nullptr, "'minimize' must be true or false, not ", found);
    throw BadRecord(nullptr, "'", names[static_cast<int>(field_)], "' must be a list of ",
                    field_ == Field::weights  ? "lists of numbers"
                    : holds_pairs()           ? "pairs of indices"
                    : field_ == Field::senses ? R"("<=", ">=" or "=")"
                                              : "numbers",
                    ", but holds ", found);
  }

  template <class Integer>
  bool add_whole(Integer number) {
    // The bulk of a record needs no detour through its digits.
    if (depth_ == list_depth() && number > 0 && std::in_range<std::int64_t>(number)) {
      const Decimal whole = {static_cast<std::int64_t>(number)};
      if (field_ == Field::values) draft_.add_value(whole, nullptr);
      if (field_ == Field::weights) draft_.add_weight(rows_ - 1, whole, nullptr);
      if (field_ == Field::values || field_ == Field::weights) return true;
    }
    std::array<char, 24> digits;
    return add({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  }

  bool add(std::string_view word) {
    if (depth_ != list_depth()) refuse(excerpt(word));
    switch (field_) {
      case Field::capacities:
        draft_.add_capacity(draft_.read(word, "a capacity", nullptr), nullptr);
        break;
      case Field::values:
        draft_.add_value(draft_.read(word, "a value", nullptr), nullptr);
        break;
      case Field::weights:
        draft_.add_weight(rows_ - 1, draft_.read(word, "a weight", nullptr), nullptr);
        break;
      case Field::counts:
        draft_.add_count(sheet::read_copies(word, true, "a count", nullptr));
        break;
      case Field::min:
        draft_.add_minimum(sheet::read_copies(word, false, "a min", nullptr));
        break;
      case Field::id:
        label_ = word;
        break;
      case Field::groups:
        draft_.add_group(std::string(word));
        break;
      case Field::senses: {
        const auto sense = std::ranges::find(senses, word == "==" ? "=" : word);
        if (sense == senses.end()) refuse(excerpt(word));
        draft_.add_sense(static_cast<Sense>(sense - senses.begin()), nullptr);
        break;
      }
      case Field::minimize:
        return refuse(excerpt(word));
      case Field::requirements:
      case Field::exclusions:
        if (pair_.size() == 2) refuse("a list of another length");
        if (!as_number<std::uint32_t>(word)) refuse(excerpt(word));
        pair_.push_back(*as_number<std::uint32_t>(word));
        break;
    }
    return true;
  }

  std::string_view text_;
  Draft& draft_;
  std::string& label_;
  Field field_ = Field::capacities;
  std::set<Field> seen_;
  int depth_ = 0;
  std::size_t rows_ = 0;
  std::vector<std::uint32_t> pair_;
};

// Refuses a list that is too long, or too many rows, in a fraction of the time that reading them would take.
void check_list_sizes(std::string_view text) {
  std::size_t commas = 0, rows = 0;
  int depth = 0;
  bool in_weights = false;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char c = text[place];
    commas += c == ',' ? 1 : 0;
    if (commas == most_items) Draft::check_items(commas + 1, nullptr);
    if (c == '"') {
      if (depth == 0) in_weights = text.substr(place).starts_with(R"("weights")");
      for (++place; place < text.size() && text[place] != '"'; ++place) place += text[place] == '\\' ? 1 : 0;
    } else if (c == '[' || c == ']') {
      commas = 0;
      depth += c == '[' ? 1 : -1;
      if (c == '[' && depth == 2 && in_weights) Draft::check_dimensions(++rows, nullptr);
    }
  }
}

}  // namespace

bool has_later_field(std::string_view json) {
  for (std::size_t quote = 0; (quote = json.find('"', quote)) != json.npos; ++quote) {
    for (const std::string_view key :
         {R"("id")", R"("min")", R"("senses")", R"("minimize")", R"("requires")", R"("excludes")"}) {
      if (json.substr(quote).starts_with(key) && trim_front(json.substr(quote + key.size())).starts_with(':'))
        return true;
    }
  }
  return false;
}

void read_json(std::string_view text, Draft& draft, Instance& instance) {
  // Comment lines after the object are part of its record.
  std::size_t size = 0;
  for (std::string_view rest = text; !take_content_line(rest).empty();) size = text.size() - rest.size();
  text = trim(text.substr(0, size));
  if (text.size() > most_items) check_list_sizes(text);
  draft.allow_negative_weights();
  JsonReader reader(text, draft, instance.label);
  nlohmann::json::sax_parse(text, &reader);
  draft.finish(instance);
}

}  // namespace brood::knapsack
