// Streams a JSON object into a draft. A tree would take many times the memory of a long record.
#include <array>
#include <bitset>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/binpack/read.hpp"

namespace brood::binpack {
namespace {

class JsonReader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonReader(std::string_view text, int decimals, Draft& draft, std::string& label)
      : text_(text), decimals_(decimals), draft_(draft), label_(label) {}

  bool null() override { return field_ == id ? add("") : refuse("null"); }
  bool boolean(bool value) override { return refuse(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(concat(value)); }
  bool number_unsigned(number_unsigned_t value) override {
    // The bulk of a record needs no detour through its digits.
    if (field_ != weights || depth_ != 2 || !std::in_range<std::int64_t>(value)) return add(concat(value));
    draft_.add_weight({static_cast<std::int64_t>(value)}, nullptr);
    return true;
  }
  bool number_float(number_float_t, const string_t& text) override { return add(text); }
  bool string(string_t& text) override { return add(text); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return depth_++ == 0 || refuse("an object"); }
  bool end_object() override {
    for (const Field field : {capacity, weights}) {
      if (!seen_[field]) throw BadRecord(nullptr, "the field '", names[field], "' is missing");
    }
    return true;
  }
  bool key(string_t& text) override {
    const auto name = std::ranges::find(names, text);
    // A misspelt field must not pass for an absent one.
    if (name == names.end())
      throw BadRecord(nullptr, "the field ", excerpt(text),
                      " is none of capacity, weights, counts, kerf, id");
    field_ = static_cast<Field>(name - names.begin());
    if (seen_[field_]) throw BadRecord(nullptr, "the field ", excerpt(text), " is repeated");
    seen_[field_] = true;
    return true;
  }
  bool start_array(std::size_t) override { return (depth_++ == 1 && is_list()) || refuse("a list"); }
  bool end_array() override {
    --depth_;
    return true;
  }
  bool parse_error(std::size_t place, const std::string&, const nlohmann::json::exception&) override {
    place = std::min(place, text_.size()) - 1;
    throw BadRecord(text_.data() + place, "not valid JSON at column ",
                    place - text_.substr(0, place).rfind('\n'));
  }

 private:
  enum Field { capacity, weights, counts, kerf, id };
  static constexpr std::array<std::string_view, 5> names = {"capacity", "weights", "counts", "kerf", "id"};

  bool is_list() const { return field_ == weights || field_ == counts; }

  bool refuse(std::string_view found) const {
    if (seen_.none()) throw BadRecord(nullptr, "expected a JSON object on each line, not ", found);
    throw BadRecord(nullptr, "'", names[field_], "' must be ",
                    is_list()      ? "a list of numbers, but holds "
                    : field_ == id ? "a string or a number, not "
                                   : "a number, not ",
                    found);
  }

  bool add(std::string_view word) {
    if (depth_ != (is_list() ? 2 : 1)) refuse(excerpt(word));
    const auto number = [&](std::string_view what) {
      return sheet::read_decimal(word, decimals_, what, nullptr);
    };
    if (field_ == capacity) draft_.set_capacity(number("the capacity"), nullptr);
    if (field_ == weights) draft_.add_weight(number("a weight"), nullptr);
    if (field_ == counts) draft_.add_count(sheet::read_copies(word, false, "a count", nullptr), nullptr);
    if (field_ == kerf) draft_.set_kerf(number("the kerf"), nullptr);
    if (field_ == id) label_ = word;
    return true;
  }

  std::string_view text_;
  int decimals_;
  Draft& draft_;
  std::string& label_;
  Field field_ = capacity;
  std::bitset<names.size()> seen_;
  int depth_ = 0;
};

}  // namespace

void read_json(const Reading& reading, std::string_view text, Draft& draft, Instance& instance) {
  // Comment lines after the object are part of its record.
  std::size_t size = 0;
  for (std::string_view rest = text; !take_content_line(rest).empty();) size = text.size() - rest.size();
  text = trim(text.substr(0, size));
  JsonReader reader(text, reading.decimals, draft, instance.label);
  nlohmann::json::sax_parse(text, &reader);
}

}  // namespace brood::binpack
