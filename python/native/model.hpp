// A problem, as Python holds it.
#pragma once

#include <pybind11/pybind11.h>

#include <map>
#include <mutex>
#include <shared_mutex>

#include "engine/modelling/problem.hpp"

namespace brood::python {

namespace py = pybind11;

// The variables that an expression may use.
struct Scope {
  std::uint64_t lineage;
  std::size_t variables;
};

struct Model {
  Scope scope() const { return {lineage, problem.variables().size()}; }

  // Makes a change. A solver reads the problem without the GIL, and so a change must wait for it.
  template <class Change>
  auto change(const Change& make) {
    const std::lock_guard lock(readers);
    return make(problem);
  }

  modelling::Problem problem;
  std::uint64_t lineage = 0;                  // Copies have the same, and may use each other's variables.
  std::map<modelling::Value, int> constants;  // The variable that stands for each.
  mutable std::shared_mutex readers;
};

void bind_model(py::module_& module);
void bind_solver(py::module_& module);

}  // namespace brood::python
