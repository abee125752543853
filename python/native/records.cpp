#include "python/native/records.hpp"

#include <cstring>

namespace brood::python {
namespace {

// Of the array's axes from `first_axis` on.
Matrix matrix_of(const py::array& array, py::ssize_t first_axis) {
  const char kind = array.dtype().kind();
  const py::ssize_t last = array.ndim() - 1, axes = array.ndim() - first_axis;
  if ((kind != 'i' && kind != 'u' && kind != 'b') || axes < 0 || axes > 2)
    throw py::value_error("expected an array of integers");
  Matrix matrix{static_cast<const char*>(array.data()), kind == 'i', static_cast<int>(array.itemsize())};
  if (axes >= 1)
    std::tie(matrix.columns, matrix.column_stride) = std::pair(array.shape(last), array.strides(last));
  if (axes == 2)
    std::tie(matrix.rows, matrix.row_stride) = std::pair(array.shape(last - 1), array.strides(last - 1));
  return matrix;
}

// Calls `use` with a value of the matrix's own type.
template <class Use>
auto with_type(const Matrix& matrix, const Use& use) {
  // NOLINTBEGIN(bugprone-branch-clone): the branches differ in their types.
  if (matrix.width == 8) return use(std::int64_t());  // An unsigned one has been checked to fit.
  if (matrix.width == 4) return matrix.is_signed ? use(std::int32_t()) : use(std::uint32_t());
  if (matrix.width == 2) return matrix.is_signed ? use(std::int16_t()) : use(std::uint16_t());
  return matrix.is_signed ? use(std::int8_t()) : use(std::uint8_t());
  // NOLINTEND(bugprone-branch-clone)
}

}  // namespace

std::int64_t Matrix::at(py::ssize_t row, py::ssize_t column) const {
  return with_type(*this, [&](auto number) -> std::int64_t {
    std::memcpy(&number, data + row * row_stride + column * column_stride, sizeof number);
    return number;
  });
}

void Matrix::read_row(py::ssize_t row, std::vector<std::int64_t>& numbers) const {
  numbers.resize(columns);
  with_type(*this, [&](auto number) {
    const py::ssize_t step = column_stride;
    const char* cell = data + row * row_stride;
    for (std::int64_t& copy : numbers) {
      std::memcpy(&number, cell, sizeof number);
      copy = number;  // NOLINT(bugprone-signed-char-misuse)
      cell += step;
    }
  });
}

Records::Records(const py::object& given) : source_(given) {
  if (given.is_none()) return;
  size_ = py::len(given);
  if (py::isinstance<py::array>(given)) {
    const auto array = py::reinterpret_borrow<py::array>(given);
    first_ = matrix_of(array, 1);
    stride_ = array.strides(0);
    return;
  }
  for (const py::handle record : given) {
    if (!py::isinstance<py::array>(record)) throw py::value_error("expected an array for each record");
    ragged_.push_back(matrix_of(py::reinterpret_borrow<py::array>(record), 0));
  }
}

Matrix Records::operator[](std::size_t record) const {
  if (!ragged_.empty()) return ragged_[record];
  Matrix matrix = first_;
  matrix.data += static_cast<py::ssize_t>(record) * stride_;
  return matrix;
}

void Records::read(std::size_t record, std::vector<std::int64_t>& numbers) const {
  if (is_given()) (*this)[record].read_row(0, numbers);
}

std::vector<std::size_t> Records::offsets() const {
  std::vector<std::size_t> starts(size_ + 1);
  for (std::size_t record = 0; record < size_; ++record) {
    const Matrix matrix = (*this)[record];
    starts[record + 1] = starts[record] + matrix.rows * matrix.columns;
  }
  return starts;
}

}  // namespace brood::python
