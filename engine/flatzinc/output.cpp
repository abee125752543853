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

void write_number(const Program& program, Atom atom, Value value, Text& text) {
  const auto found =
      program.denominators.empty() ? program.denominators.end() : program.denominators.find(atom.variable);
  if (found == program.denominators.end()) {
    text << value;
    return;
  }
  // By long division.
  constexpr int most_places = 18;
  model::Wide rest = model::magnitude(value);
  text << (value < 0 ? "-" : "") << rest / found->second << '.';
  rest %= found->second;
  for (int place = 0; place == 0 || (place < most_places && rest != 0); ++place) {
    text << 10 * rest / found->second;
    rest = 10 * rest % found->second;
  }
}

void write_atom(const Program& program, const Assignment& assignment, Atom atom, Text& text) {
  if (atom.type == Type::integer) write_number(program, atom, assignment.value(atom), text);
  if (atom.type == Type::boolean) text << (assignment.value(atom) != 0 ? "true" : "false");
  if (atom.type == Type::set) write_set(assignment.set(program.model, atom), text);
}

}  // namespace

std::string objective_text(const Program& program, Value value) {
  Text text;
  write_number(program, program.model.objective.terms.front().atom, value, text);
  return std::string(text.view());
}

std::string progress_text(const Program& program, const cp::Progress& progress) {
  Text text;
  text << "best " << (progress.objective ? objective_text(program, *progress.objective) : "none");
  if (progress.bound) text << "  bound " << objective_text(program, *progress.bound);
  if (const std::optional<double> gap = progress.gap()) text << "  gap " << Fixed{100 * *gap, 2} << '%';
  return std::string(text.view());
}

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
