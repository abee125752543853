#include "batch/output/tally.hpp"

#include <algorithm>
#include <numeric>

#include "batch/file.hpp"

namespace brood::batch {

std::uint64_t Tally::records() const {
  return std::accumulate(by_status.begin(), by_status.end(), std::uint64_t{0});
}

void Tally::add(const Tally& other) {
  for (std::size_t status = 0; status < by_status.size(); ++status)
    by_status[status] += other.by_status[status];
  sum += other.sum;
  product *= other.product;
  stopped_at = std::min(stopped_at, other.stopped_at);
  revised = revised || other.revised;
}

std::string Tally::figure(Fold::Kind kind) const {
  if (kind == Fold::Kind::none) return "";
  if (exit_status() != 0) {
    tell_user("brood: no figure is printed, as a record that it depends on is bad or unfinished\n");
    return "";
  }
  if (records() == 0) {
    tell_user("brood: no figure is printed, as the input has no records\n");
    return "";
  }
  return concat(static_cast<Int128>(kind == Fold::Kind::sum ? sum : product), '\n');
}

void Tally::write(Text& json) const {
  json << '{';
  for (std::size_t status = 0; status < by_status.size(); ++status) {
    json << '"' << status_names[status] << "\":" << by_status[status] << ',';
  }
  json << R"("sum":")" << static_cast<Int128>(sum) << R"(","product":")" << static_cast<Int128>(product)
       << R"(","stopped_at":)" << stopped_at << R"(,"revised":)" << (revised ? 1 : 0) << '}';
}

Tally Tally::read(const Json& json) {
  const auto wide = [](const Json& digits) {
    return std::accumulate(digits.text().begin(), digits.text().end(), Uint128{0},
                           [](Uint128 number, char digit) { return number * 10 + (digit - '0'); });
  };
  Tally tally;
  for (std::size_t status = 0; status < tally.by_status.size(); ++status) {
    tally.by_status[status] = json[status_names[status]].integer();
  }
  tally.sum = wide(json["sum"]);
  tally.product = wide(json["product"]);
  tally.stopped_at = json["stopped_at"].integer();
  tally.from_first_release = !json.has("revised");
  tally.revised = !tally.from_first_release && json["revised"].integer() != 0;
  return tally;
}

}  // namespace brood::batch
