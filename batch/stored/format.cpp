#include "batch/stored/format.hpp"

#include "batch/stored/hash.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/common/fields.hpp"

namespace brood::batch {

void Identity::write(Text& json) const {
  json << R"("call":)";
  write_json_string(json, call);
  json << R"(,"input":")" << input << '"';
  if (!includes.empty()) json << R"(,"includes":")" << includes << '"';
}

Identity Identity::read(const Json& json) {
  return {json["call"].text(), json["input"].text(), json.has("includes") ? json["includes"].text() : ""};
}

std::string Identity::difference_from(const Identity& stored) const {
  Text own;
  write_json_string(own, call);  // A name that is not UTF-8 changes on its way into JSON.
  if (Json::parse(own.view()).text() != stored.call)
    return concat("it was made by another call: ", stored.call);
  if (input != stored.input) return "it was made from other input, or the input has changed";
  if (!includes.empty() && !stored.includes.empty() && includes != stored.includes)
    return "a file that the model includes has changed";
  return "";
}

std::string_view StoredFormat::open(std::string_view file, const std::string& name,
                                    std::string_view if_unsealed) const {
  const std::string own_line = first_line();
  if (!file.starts_with(own_line) && !own_line.starts_with(file)) {
    if (!file.starts_with(concat("brood-", kind, ' '))) throw FatalError(name, " is not a brood ", kind);
    throw FatalError(name, " has the format ", excerpt(take_line(file)), ", and this brood reads version ",
                     version);
  }
  const auto content = unseal(file);
  if (!content) throw Unsealed(name, ' ', if_unsealed);
  return content->substr(own_line.size());
}

}  // namespace brood::batch
