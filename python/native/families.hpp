// The batch calls of every family. Their arguments have been checked by the package's Python code.
#pragma once

#include <pybind11/pybind11.h>

namespace brood::python {

void bind_families(pybind11::module_& module);
void bind_tables(pybind11::module_& module);

}  // namespace brood::python
