// What each variable of a model is in the solver. The compiler adds many that are only another one shifted,
// mirrored or compared with a constant; these become terms and literals, and cost the solver nothing.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/cp/loader/layout.hpp"

namespace brood::cp {

// Call `unify` first, then the others, and `finish` last.
class Variables {
 public:
  Variables(const Model& model, Encoder& encoder);

  // Tries to make a = sign * b + offset hold by construction.
  bool unify(Atom a, int sign, Atom b, Value offset);

  // Makes the Boolean `atom` equivalent to `lit`, by construction if it is not in use yet.
  void define(Atom atom, Lit lit);

  Term term(Atom atom);
  Lit lit(Atom atom);
  std::vector<Term> terms(std::span<const Atom> atoms);
  Members members(Atom atom);
  Lit has(Atom set, Value element);

  // Whether the atom has become a literal of some other variable, and needs no term of its own.
  bool is_literal(Atom atom);

  Layout finish();

 private:
  // variable = sign * parent + offset. The root of a class has the rest.
  struct Node {
    int parent;
    int sign = 1;
    Value offset = 0;
    Range bounds;
    std::optional<Term> term = std::nullopt;
    std::optional<Lit> raised = std::nullopt;  // The root has two values, and this says it has the higher.
    int set = -1;
  };

  // sign * root + offset
  struct Image {
    int root;
    int sign;
    Value offset;
  };

  const Node& find(int variable);
  Image image_of(Atom atom);
  const Members& own_members(int variable);

  const Model& model_;
  Encoder& encoder_;
  std::vector<Node> nodes_;
  std::vector<Members> sets_;
  std::vector<int> chain_;
};

}  // namespace brood::cp
