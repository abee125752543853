// From tokens to a puzzle.
//
//   system  = chain {"&&" chain}       sum    = product {("+" | "-") product}
//   chain   = sum "=" sum {"=" sum}    product = factor {("*" | "/") factor}
//   factor  = "-" factor | (word | number | "(" sum ")") ["^" number]
#pragma once

#include <span>

#include "engine/families/alphametic/puzzle.hpp"
#include "engine/families/alphametic/tokens.hpp"

namespace brood::alphametic {

// The last token is Kind::end. With `spaced_words`, words side by side are one word, as in `T W O`.
// Throws BadRecord.
void build_puzzle(std::span<const Token> tokens, bool spaced_words, int base, Puzzle& puzzle);

}  // namespace brood::alphametic
