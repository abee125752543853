// brood._core, the native part of the Python package. It is private: python/brood/_core.pyi describes it.
#include <pybind11/pybind11.h>

#include "python/native/expression.hpp"
#include "python/native/families.hpp"
#include "python/native/job.hpp"
#include "python/native/model.hpp"

PYBIND11_MODULE(_core, module) {
  module.attr("version") = BROOD_VERSION;
  brood::python::bind_jobs(module);
  brood::python::bind_families(module);
  brood::python::bind_tables(module);
  brood::python::bind_model(module);
  brood::python::bind_expressions(module);
  brood::python::bind_solver(module);
}
