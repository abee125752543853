// The records of a batch, read where they lie in NumPy's arrays.
#pragma once

#include <pybind11/numpy.h>

#include <cstdint>
#include <vector>

namespace brood::python {

namespace py = pybind11;

// One record's integers, of any width and with any strides. A vector is one row, and a scalar one cell.
struct Matrix {
  void read_row(py::ssize_t row, std::vector<std::int64_t>& numbers) const;
  std::int64_t at(py::ssize_t row, py::ssize_t column) const;

  const char* data = nullptr;
  bool is_signed = true;
  int width = 0;  // In bytes.
  py::ssize_t rows = 1, columns = 1;
  py::ssize_t row_stride = 0, column_stride = 0;
};

// Make it with the GIL; it can then be read without.
class Records {
 public:
  // An array whose first axis is the records, a list with an array for each, or None.
  explicit Records(const py::object& given);

  bool is_given() const { return !source_.is_none(); }
  std::size_t size() const { return size_; }
  Matrix operator[](std::size_t record) const;
  // The first row of a record; nothing if the records were None.
  void read(std::size_t record, std::vector<std::int64_t>& numbers) const;
  // Where each record would start if their cells were laid end to end, and lastly their total.
  std::vector<std::size_t> offsets() const;

 private:
  py::object source_;
  std::size_t size_ = 0;
  std::vector<Matrix> ragged_;
  Matrix first_;
  py::ssize_t stride_ = 0;
};

}  // namespace brood::python
