#include "engine/families/knapsack/instance.hpp"

#include "engine/sheet/table.hpp"

namespace brood::knapsack {

std::span<const std::string> Instance::item_names() const {
  return captions ? std::span(captions->items) : std::span<const std::string>();
}

std::string Instance::caption_of(std::size_t item) const {
  const bool is_named = captions && !captions->items.empty() && !captions->items[item].empty();
  return is_named ? sheet::on_one_line(captions->items[item]) : concat("item ", item);
}

std::string Instance::caption_of_dimension(std::size_t dimension) const {
  return captions ? sheet::on_one_line(captions->weights[dimension]) : concat("weight ", dimension);
}

}  // namespace brood::knapsack
