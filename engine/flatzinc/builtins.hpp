// The constraints that a FlatZinc file may name.
#pragma once

#include <span>
#include <string_view>

#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

struct Builtin {
  enum class Control {
    never,
    suffix,    // NAME_reif and NAME_imp take one more argument.
    argument,  // So does NAME itself, which may also go without.
  };

  std::string_view name;
  Kind kind;
  // A letter for each argument, a capital for an array: v integer, b Boolean, s set; and for what must be
  // constant, i integer, f Boolean, c set.
  std::string_view signature;
  Control control = Control::never;
};

std::span<const Builtin> builtins();

// Null if there is none.
const Builtin* find_builtin(std::string_view name);

}  // namespace brood::flatzinc
