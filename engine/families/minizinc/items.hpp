// Divides the text of a MiniZinc model into its items, so that it can be compiled without some of them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace brood::minizinc {

struct Item {
  std::string text;   // Without its semicolon.
  std::string label;  // Of a constraint, its name or else FILE:LINE. Empty for any other item.
};

// The model must compile. An include item that names one of `own_files` is replaced by that file's items.
std::vector<Item> read_items(const std::filesystem::path& model, const std::vector<std::string>& own_files);

}  // namespace brood::minizinc
