#include "engine/core/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood {

class JsonBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit JsonBuilder(Json& root) : root_(root) {}

  bool null() override { return add(Json::Kind::null, ""); }
  bool boolean(bool value) override { return add(Json::Kind::boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(Json::Kind::number, concat(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(Json::Kind::number, concat(value)); }
  bool number_float(number_float_t, const string_t& text) override { return add(Json::Kind::number, text); }
  bool string(string_t& text) override { return add(Json::Kind::string, text); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return add(Json::Kind::object, ""); }
  bool start_array(std::size_t) override { return add(Json::Kind::array, ""); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool key(string_t& text) override {
    key_ = text;
    return true;
  }
  bool parse_error(std::size_t column, const std::string&, const nlohmann::json::exception&) override {
    throw WrongResult("not valid JSON at column ", column);
  }

 private:
  bool add(Json::Kind kind, std::string text) {
    constexpr std::size_t deepest = 100;  // Destroying a value recurses.
    if (open_.size() > deepest) throw WrongResult("JSON nested past the limit of ", deepest, " levels");
    Json& value = open_.empty() ? root_ : open_.back()->items_.emplace_back();
    value.kind_ = kind;
    value.text_ = std::move(text);
    value.key_ = std::exchange(key_, {});
    if (kind == Json::Kind::array || kind == Json::Kind::object) open_.push_back(&value);
    return true;
  }

  Json& root_;
  std::vector<Json*> open_;
  std::string key_;
};

Json Json::parse(std::string_view text) {
  Json root;
  JsonBuilder builder(root);
  nlohmann::json::sax_parse(text, &builder);
  return root;
}

bool Json::has(std::string_view key) const {
  return std::ranges::find(items_, key, &Json::key_) != items_.end();
}

const Json& Json::operator[](std::string_view key) const {
  const auto member = std::ranges::find(items_, key, &Json::key_);
  if (member == items_.end()) throw WrongResult("the field '", key, "' is missing");
  return *member;
}

std::int64_t Json::integer() const {
  const auto number = as_number<std::int64_t>(text_);
  if (kind_ != Kind::number || !number) {
    throw WrongResult(key_.empty() ? "an item" : excerpt(key_), " is not a whole number");
  }
  return *number;
}

const std::string& Json::text() const {
  if (kind_ == Kind::null || kind_ == Kind::array || kind_ == Kind::object) {
    throw WrongResult(key_.empty() ? "an item" : excerpt(key_), " is not a single value");
  }
  return text_;
}

const std::vector<Json>& Json::items() const {
  if (kind_ != Kind::array && kind_ != Kind::object) {
    throw WrongResult(key_.empty() ? "an item" : excerpt(key_), " is not a list");
  }
  return items_;
}

}  // namespace brood
