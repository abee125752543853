#include "kernels/text/pairs.hpp"

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <sstream>

#include "engine/core/random.hpp"
#include "kernels/text/short_pairs.hpp"

namespace brood::kernels {
namespace {

std::optional<std::vector<std::uint64_t>> naive_pairs(const std::string& text, std::size_t most_digits) {
  std::vector<std::uint64_t> numbers;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    const std::size_t before = numbers.size();
    for (std::string word; words >> word;) {
      if (word.size() > most_digits || word.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
      numbers.push_back(std::stoull(word));
    }
    if (numbers.size() != before && numbers.size() != before + 2) return std::nullopt;
  }
  return numbers;
}

TEST(Pairs, EveryKernelReadsWhatAPlainReaderDoes) {
  const std::array<std::string, 6> gaps = {" ", " ", " ", "\t", "  \t ", std::string(70, ' ')};
  const std::array<std::string, 6> ends = {"\n", "\n", "\n", "\r\n", " \n\n ", "\n\n"};
  const std::array<std::string, 8> faults = {"-", ".", ":", "/", "\xb5", "\n", " 5 ", " "};
  Random random(1);
  int read = 0;
  for (int round = 0; round < 3000; ++round) {
    const int longest = random.pick(std::array{1, 3, 7, 8, 15, 17});
    const std::size_t count = 2 * random.below(40);
    std::string text;
    for (std::size_t number = 0; number < count; ++number) {
      for (int digit = random.between(1, longest); digit > 0; --digit)
        text += static_cast<char>('0' + random.below(10));
      text += random.pick(number % 2 == 0 ? gaps : ends);
    }
    if (round % 3 == 0) text.insert(random.below(text.size() + 1), random.pick(faults));
    text += '\n';
    const std::string padded =
        std::string(15, '9') + '\n' + text + std::string(64, round % 2 == 0 ? '7' : '\n');
    for (const Kernel kernel : available_kernels()) {
      for (const bool long_numbers : {false, true}) {
        std::vector<std::uint64_t> numbers(count + pairs_slack), scratch(numbers);
        const PairsRead result = read_pairs(kernel, std::string_view(padded).substr(16, text.size()), count,
                                            numbers.data(), long_numbers ? scratch.data() : nullptr);
        const auto right = naive_pairs(text, long_numbers ? 15 : 7);
        ASSERT_EQ(result == PairsRead::done, right && right->size() == count) << name_of(kernel) << '\n'
                                                                              << text;
        if (result != PairsRead::done) continue;
        numbers.resize(count);
        ASSERT_EQ(numbers, *right);
        ++read;
      }
    }
  }
  EXPECT_GT(read, 1000);
}

// The contract of read_short_pairs, a line at a time.
std::optional<std::vector<std::uint32_t>> naive_short_pairs(const std::string& text) {
  const bool crlf = text.ends_with("\r\n");
  std::vector<std::uint32_t> pairs;
  char separator = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (crlf && !line.ends_with('\r')) return std::nullopt;
    if (crlf) line.pop_back();
    const std::size_t place = line.find_first_not_of("0123456789");
    if (line.size() > 8 || place == 0 || place > 4 || place != line.find_last_not_of("0123456789") ||
        line.size() - place == 1 || line.size() - place > 5)
      return std::nullopt;
    if (pairs.empty()) separator = line[place];
    if (line[place] != separator || std::string_view(" \t,;").find(separator) == std::string_view::npos)
      return std::nullopt;
    pairs.push_back(std::stoul(line.substr(0, place)) << 16 | std::stoul(line.substr(place + 1)));
  }
  return pairs;
}

TEST(ShortPairs, EveryKernelReadsWhatAPlainReaderDoes) {
  const std::string strays = " \t,;\n\r\n 07/:-\xb5\x80\xff";
  Random random(2);
  int read = 0, refused = 0;
  for (int round = 0; round < 20'000; ++round) {
    const char separator = random.pick(std::array{' ', ' ', '\t', ',', ';'});
    const int shortest = random.between(1, 3), longest = random.between(shortest, 4);
    std::size_t count = round % 100 == 0 ? random.between(400, 5000) : random.between(1, 1 << round % 7);
    std::string text;
    const auto add_digits = [&](int digits) {
      for (; digits > 0; --digits) text += static_cast<char>('0' + random.below(10));
    };
    for (std::size_t line = 0; line < count; ++line) {
      const int digits = random.between(shortest, longest);
      add_digits(digits);
      text += separator;
      add_digits(std::min(random.between(shortest, longest), 7 - digits));
      text += round % 3 == 0 ? "\r\n" : "\n";
    }
    // Several faults, as they might make up for each other in the sum of lengths.
    for (int faults = random.between(-2, 3); faults > 0; --faults) {
      text.replace(random.below(text.size() - 1), random.below(2), random.below(2), random.pick(strays));
    }
    if (random.below(20) == 0) count = random.below(count + 2);
    const std::string padded = "123456789 123 4\n" + text + std::string(128, round % 2 == 0 ? '7' : '\n');
    const auto right = naive_short_pairs(text);
    for (const Kernel kernel : available_kernels()) {
      std::vector<std::uint32_t> pairs(count + short_pairs_slack + 1, 1);
      const bool done =
          read_short_pairs(kernel, std::string_view(padded).substr(16, text.size()), count, pairs.data());
      ASSERT_EQ(pairs.back(), 1);
      ASSERT_EQ(done, kernel != Kernel::scalar && right && right->size() == count) << name_of(kernel) << '\n'
                                                                                   << text;
      pairs.resize(count);
      ASSERT_TRUE(!done || pairs == *right) << name_of(kernel) << '\n' << text;
    }
    ++(right && right->size() == count ? read : refused);
  }
  EXPECT_GT(std::min(read, refused), 5000);
}

}  // namespace
}  // namespace brood::kernels
