#include "engine/flatzinc/output.hpp"

#include <utility>

namespace brood::flatzinc {
namespace {

void write_set(const IntSet& set, Text& text) {
  if (set.size() == 1) {
    text << set[0].min << ".." << set[0].max;
    return;
  }
  text << '{';
  for (const Range range : set) {
    for (Value value = range.min; value <= range.max; ++value)
      text << (value == set[0].min ? "" : ",") << value;
  }
  text << '}';
}

void write_atom(const Program& program, const Assignment& assignment, Atom atom, Text& text) {
  if (atom.type == Type::integer) text << assignment.value(atom);
  if (atom.type == Type::boolean) text << (assignment.value(atom) != 0 ? "true" : "false");
  if (atom.type == Type::set) write_set(assignment.set(program.model, atom), text);
}

}  // namespace

void write_assignment(const Program& program, const Assignment& assignment, Text& text) {
  for (const Output& output : program.outputs) {
    const bool is_array = !output.dimensions.empty();
    text << output.name << " = ";
    if (is_array) text << "array" << output.dimensions.size() << "d(";
    for (const Range range : output.dimensions) text << range.min << ".." << range.max << ", ";
    if (is_array) text << '[';
    const char* separator = "";
    for (const Atom atom : program.model[output.atoms]) {
      text << std::exchange(separator, ", ");
      write_atom(program, assignment, atom, text);
    }
    text << (is_array ? "]);\n" : ";\n");
  }
}

}  // namespace brood::flatzinc
