// Sparse vectors, packed one after the other: the rows or the columns of a matrix.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace brood::lp {

struct Entry {
  int index;
  double value;
};

class SparseVectors {
 public:
  int size() const { return static_cast<int>(starts_.size()) - 1; }
  std::size_t entry_count() const { return entries_.size(); }
  std::size_t bytes() const { return entries_.capacity() * sizeof(Entry) + starts_.capacity() * sizeof(int); }

  std::span<const Entry> operator[](int vector) const {
    return {entries_.data() + starts_[vector], entries_.data() + starts_[vector + 1]};
  }

  // A vector is the entries pushed since the last was closed.
  void push(Entry entry) { entries_.push_back(entry); }
  void close() { starts_.push_back(static_cast<int>(entries_.size())); }
  void add(std::span<const Entry> entries) {
    entries_.insert(entries_.end(), entries.begin(), entries.end());
    close();
  }
  void truncate(int size) {
    starts_.resize(size + 1);
    entries_.resize(starts_.back());
  }

  // Becomes the transpose of `other`, whose indices are below `size`. Its vector v is given the index
  // `index_of(v)`.
  template <class IndexOf>
  void transpose(const SparseVectors& other, int size, const IndexOf& index_of) {
    starts_.assign(size + 2, 0);
    for (const Entry& entry : other.entries_) ++starts_[entry.index + 2];
    for (int i = 2; i < size + 2; ++i) starts_[i] += starts_[i - 1];
    entries_.resize(other.entries_.size());
    for (int vector = 0; vector < other.size(); ++vector) {
      for (const Entry& entry : other[vector])
        entries_[starts_[entry.index + 1]++] = {index_of(vector), entry.value};
    }
    starts_.pop_back();
  }

 private:
  std::vector<int> starts_{0};
  std::vector<Entry> entries_;
};

// dense -= factor * sparse
inline void subtract(double* dense, double factor, std::span<const Entry> sparse) {
  for (const Entry& entry : sparse) dense[entry.index] -= factor * entry.value;
}

inline double dot(const double* dense, std::span<const Entry> sparse) {
  double sum = 0;
  for (const Entry& entry : sparse) sum += dense[entry.index] * entry.value;
  return sum;
}

}  // namespace brood::lp
