// How a family declares its options, without knowing what reads the command line.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

struct Option {
  std::string names;       // As "--minutes" or "-D,--define".
  std::string value_name;  // As "N"; empty for a flag.
  std::string help;
  std::function<void(std::string_view)> set;  // Called for each use, in order. Throws FatalError.
};

// The targets must outlive the table.
class OptionTable {
 public:
  void add(Option option) { options_.push_back(std::move(option)); }

  void flag(std::string names, std::string help, bool& target);

  template <class Integer>
  void number(std::string names, std::string help, Integer& target, std::uint64_t least, std::uint64_t most) {
    add({std::move(names), "N", std::move(help), [&target, least, most](std::string_view word) {
           target = static_cast<Integer>(parse_number(word, least, most));
         }});
  }

  // From 0 to 1, as 0.05 or as 5%.
  void share(std::string names, std::string help, double& target);

  // `words` names the values of the enum, in order.
  template <class Enum>
  void choice(std::string names, std::string help, Enum& target, std::vector<std::string_view> words) {
    std::string value_name = join(words);
    add({std::move(names), std::move(value_name), std::move(help),
         [&target, words = std::move(words)](std::string_view word) {
           target = static_cast<Enum>(parse_choice(word, words));
         }});
  }

  const std::vector<Option>& options() const { return options_; }

  static std::uint64_t parse_number(std::string_view word, std::uint64_t least, std::uint64_t most);
  static std::size_t parse_choice(std::string_view word, const std::vector<std::string_view>& words);

 private:
  static std::string join(const std::vector<std::string_view>& words);

  std::vector<Option> options_;
};

}  // namespace brood
