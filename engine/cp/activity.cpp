#include "engine/cp/activity.hpp"

#include <algorithm>

namespace brood::cp {

void Activity::bump(Lit lit) {
  if ((lit.view & 1) != 0) lit = ~lit;
  Variable& variable = variables_[variable_of(lit.view)];
  if (variable.first_atom < 0) {
    variable = {Buckets(trail_.root_min(lit.view), trail_.root_max(lit.view)),
                static_cast<int>(atoms_.size())};
    atoms_.resize(atoms_.size() + variable.buckets.count());
  }
  const int index = variable.first_atom + variable.buckets.of(lit.bound);
  Atom& atom = atoms_[index];
  atom.score += increment_;
  if (atom.place >= 0) sift_up(atom.place);
  if (atom.lit != lit) {
    atom.lit = lit;
    insert(index);
  }
}

void Activity::decay() {
  constexpr double ceiling = 1e100;
  increment_ /= retained_;
  if (increment_ < ceiling) return;
  for (Atom& atom : atoms_) atom.score /= ceiling;
  increment_ /= ceiling;
}

std::optional<Lit> Activity::best() {
  while (!heap_.empty()) {
    const int atom = heap_.front();
    const Lit lit = atoms_[atom].lit;
    if (trail_.is_open(lit)) return lit;
    pop();
    const int event = trail_.event_of(trail_.is_true(lit) ? lit : ~lit);
    if (event < 0) continue;
    const int level = trail_.events()[event].level;
    if (static_cast<std::size_t>(level) >= parked_.size()) parked_.resize(level + 1);
    parked_[level].push_back(atom);
    highest_parked_ = std::max(highest_parked_, level);
  }
  return std::nullopt;
}

void Activity::backtrack(int level) {
  for (; highest_parked_ > level; --highest_parked_) {
    for (const int atom : parked_[highest_parked_]) insert(atom);
    parked_[highest_parked_].clear();
  }
}

void Activity::insert(int atom) {
  if (atoms_[atom].place >= 0) return;
  heap_.push_back(atom);
  sift_up(static_cast<int>(heap_.size()) - 1);
}

void Activity::sift_up(int place) {
  const int atom = heap_[place];
  const double score = atoms_[atom].score;
  while (place > 0 && atoms_[heap_[(place - 1) / 2]].score < score) {
    heap_[place] = heap_[(place - 1) / 2];
    atoms_[heap_[place]].place = place;
    place = (place - 1) / 2;
  }
  heap_[place] = atom;
  atoms_[atom].place = place;
}

void Activity::pop() {
  atoms_[heap_.front()].place = -1;
  const int atom = heap_.back();
  heap_.pop_back();
  const int size = static_cast<int>(heap_.size());
  if (size == 0) return;
  const double score = atoms_[atom].score;
  int place = 0;
  for (int child = 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && atoms_[heap_[child + 1]].score > atoms_[heap_[child]].score) ++child;
    if (atoms_[heap_[child]].score <= score) break;
    heap_[place] = heap_[child];
    atoms_[heap_[place]].place = place;
    place = child;
  }
  heap_[place] = atom;
  atoms_[atom].place = place;
}

}  // namespace brood::cp
