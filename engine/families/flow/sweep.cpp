#include "engine/families/flow/sweep.hpp"

#include <algorithm>
#include <type_traits>

#include "engine/families/flow/dead_ends.hpp"
#include "engine/families/flow/diagonal.hpp"
#include "engine/families/flow/labels.hpp"
#include "engine/families/flow/routes.hpp"

namespace brood::flow {
namespace {

// `Rows` is a set of the cells of one diagonal.
template <class Rows>
class Sweep final : public SweepWalk {
  using Label = std::conditional_t<words_in<Rows> == 1, std::uint16_t, std::uint32_t>;

  // What a diagonal gives the next, while its ends choose their runs one by one.
  struct Outlets {
    Rows east;
    Rows south;
    Rows undecided;  // The zones of the ends yet to choose.
  };

  // An end's untried runs, each known by its farthest cell.
  struct Choice {
    Outlets outlets;
    Rows after;
    Rows before;
    int end;
    int diagonal;
  };

  // A diagonal with choices, whose search is not over.
  struct Frontier {
    int diagonal;
    std::size_t choices_before;
    std::uint64_t work_before;
  };

 public:
  // Null if the budget cannot spare its memory. A small board fits in what each thread is allowed anyway.
  static std::unique_ptr<Reservation> reserve(const Board& board, MemoryBudget* memory) {
    const int diagonals = board.width + board.height;
    const std::size_t bytes = Labels<Label>::bytes(std::min(board.width, board.height), diagonals) +
                              diagonals * sizeof(Diagonal<Rows>) + 2 * board.pipes.size() * sizeof(Choice) +
                              board.size();
    auto reservation = std::make_unique<Reservation>(memory);
    return words_in<Rows> == 1 || reservation->resize(bytes) ? std::move(reservation) : nullptr;
  }

  Sweep(const Board& board, int corner, MemoryBudget* memory, DeadEndPolicy policy,
        std::unique_ptr<Reservation> reservation)
      : board_(board),
        policy_(policy),
        memory_(memory),
        reservation_(std::move(reservation)),
        rows_(std::min(board.width, board.height)),
        columns_(std::max(board.width, board.height)),
        corner_(corner),
        diagonals_(rows_ + columns_ + 2),
        labels_(rows_, rows_ + columns_, static_cast<int>(board.pipes.size())),
        dead_ends_(key_words(), memory) {
    // The first diagonal and the last two are off the board.
    for (int index = 1; index < rows_ + columns_; ++index)
      diagonals_[index].cells =
          rows_below<Rows>(std::min(index, rows_)) & ~rows_below<Rows>(std::max(0, index - columns_));
    for (int pipe = 0; pipe < std::ssize(board.pipes); ++pipe) {
      for (const int cell : board.pipes[pipe].ends) {
        auto [row, column] = mirrored(cell / board.width, cell % board.width);
        if (is_transposed()) std::swap(row, column);
        diagonals_[row + column + 1].ends |= only_row<Rows>(row);
        labels_.set_end(row + column + 1, row, pipe);
      }
    }
    for (int index = rows_ + columns_ - 1; index > 0; --index) {
      const Diagonal<Rows>& inner = diagonals_[index + 2];
      diagonals_[index].may_open = one_row_back(inner.ends | inner.may_open) & diagonals_[index].cells;
    }
    choices_.reserve(2 * board.pipes.size());
  }

  // A branch that takes over the donor's first choice.
  Sweep(const Sweep& donor, std::unique_ptr<Reservation> reservation)
      : SweepWalk(donor),
        board_(donor.board_),
        policy_(donor.policy_),
        memory_(donor.memory_),
        reservation_(std::move(reservation)),
        rows_(donor.rows_),
        columns_(donor.columns_),
        corner_(donor.corner_),
        diagonals_(donor.diagonals_),
        labels_(donor.labels_),
        choices_({donor.choices_.front()}),
        dead_ends_(key_words(), memory_),
        started_(true) {}

  Step advance() override {
    if (!std::exchange(started_, true) && descend(0, {})) return Step::solution;
    for (const std::uint64_t pause = work_ + 256; !choices_.empty();) {
      if (work_ >= pause) return Step::paused;
      if (!frontiers_.empty()) remember_dead_ends();
      Choice& choice = choices_.back();
      const int index = choice.diagonal;
      const Outlets outlets = take_run(choice);
      if (is_empty(choice.after | choice.before)) choices_.pop_back();
      if (fits(diagonals_[index], outlets) && descend(index, outlets)) return Step::solution;
    }
    return Step::finished;
  }

  void save(search::Solution& solution) const override { solution = links_; }

  std::unique_ptr<Walk> split() override {
    auto reservation = choices_.size() < 2 ? nullptr : reserve(board_, memory_);
    if (!reservation) return nullptr;
    auto branch = std::make_unique<Sweep>(*this, std::move(reservation));
    choices_.erase(choices_.begin());
    frontiers_.clear();  // Part of their search is now another's.
    return branch;
  }

 private:
  bool is_transposed() const { return board_.height > board_.width; }

  std::pair<int, int> mirrored(int row, int column) const {
    return {(corner_ & 2) != 0 ? board_.height - 1 - row : row,
            (corner_ & 1) != 0 ? board_.width - 1 - column : column};
  }

  static bool fits(const Diagonal<Rows>& diagonal, const Outlets& outlets) {
    return is_empty(diagonal.misfits(outlets.east, outlets.south) &
                    ~(outlets.undecided | one_row_on(outlets.undecided)));
  }

  Outlets take_run(Choice& choice) const {
    const Diagonal<Rows>& diagonal = diagonals_[choice.diagonal];
    const Rows linked_end = only_row<Rows>(choice.end) & (diagonal.from_west | diagonal.from_north);
    const auto run_of = [&](int first, int last) {
      return rows_below<Rows>(last + 1) ^ rows_below<Rows>(first) ^ linked_end;
    };
    Outlets outlets = choice.outlets;
    if (!is_empty(choice.after)) {
      const int last = first_row(choice.after);
      const Rows run = run_of(choice.end, last);
      choice.after ^= only_row<Rows>(last);
      outlets.east |= run;
      outlets.south &= ~run;
    } else {
      const int first = end_row(choice.before) - 1;
      const Rows run = run_of(first, choice.end);
      choice.before ^= only_row<Rows>(first);
      outlets.south |= run;
      outlets.east &= ~run;
    }
    return outlets;
  }

  // Goes on until a choice is stacked or a rule is broken. True if it came to a solution instead.
  bool descend(int index, Outlets outlets) {
    if (is_empty(outlets.undecided)) {
      do {
        if (++index == rows_ + columns_) return is_solution();
        if (!enter(index, outlets)) return false;
      } while (is_empty(outlets.undecided));
      reach_ = std::max(reach_, index);
      if (work_ >= policy_.after_work && !note_frontier(index)) return false;
    }
    // A run that stops short of its zone's edge leaves a cell of the next diagonal with no link.
    const Diagonal<Rows>& diagonal = diagonals_[index];
    const int end = first_row(outlets.undecided & diagonal.ends);
    const Rows after = diagonal.zone_after(end);
    const Rows before = diagonal.zone_before(end);
    outlets.undecided &= ~(after | before);
    choices_.push_back({outlets, after & one_row_back(diagonal.none_fits | ~after),
                        before & (diagonal.none_fits | ~one_row_on(before)), end, index});
    return false;
  }

  // Takes the links of the diagonal before, and sets `outlets` to this one's, with no runs of turns yet.
  bool enter(int index, Outlets& outlets) {
    work_ += words_in<Rows>;
    Diagonal<Rows>& diagonal = diagonals_[index];
    const Diagonal<Rows>& last = diagonals_[index - 1];
    const Diagonal<Rows>& next = diagonals_[index + 1];
    diagonal.from_west = outlets.east;
    diagonal.from_north = one_row_on(outlets.south);
    // A turn that opens needs one like it, or an end, inside it; and so does a turn that closes.
    diagonal.none_fits = ~next.cells | next.ends | next.may_open;
    diagonal.one_fits = next.cells & ~one_row_on(last.opened());
    diagonal.two_fit = diagonal.one_fits & ~next.ends & one_row_on(last.closed());

    outlets = {diagonal.west_only() | diagonal.opened(), diagonal.north_only() | diagonal.opened(), {}};
    all_rows(diagonal.ends, [&](int end) {
      const Rows zone = diagonal.zone_after(end) | diagonal.zone_before(end);
      if (zone != (only_row<Rows>(end) & diagonal.closed())) outlets.undecided |= zone;
      return true;
    });
    if (index == 1 && !is_empty(diagonal.opened() & ~diagonal.may_open)) return false;
    return fits(diagonal, outlets) &&
           labels_.carry(index, diagonal.from_west, diagonal.from_north, diagonal.ends);
  }

  // False if the diagonal is a known dead end.
  [[gnu::noinline]] bool note_frontier(int index) {
    if (dead_ends_.may_hold(hash_of_links(index)) && dead_ends_.holds(key_of(index))) return false;
    frontiers_.push_back({index, choices_.size(), work_});
    return true;
  }

  // Every frontier that the next choice lies before has been searched to its end. None of them reached the
  // far corner, as that empties the list. Inlined, this and `note_frontier` slow the searches that never need
  // them.
  [[gnu::noinline]] void remember_dead_ends() {
    for (; !frontiers_.empty() && frontiers_.back().choices_before >= choices_.size();
         frontiers_.pop_back()) {
      const Frontier& frontier = frontiers_.back();
      if (work_ - frontier.work_before >= policy_.least_diagonals * words_in<Rows>)
        dead_ends_.add(hash_of_links(frontier.diagonal), key_of(frontier.diagonal));
    }
  }

  std::uint64_t hash_of_links(int index) const {
    std::uint64_t hash = index;
    for (int at = 0; at < words_in<Rows>; ++at)
      hash = mix_into(mix_into(hash, word_of(diagonals_[index].from_west, at)),
                      word_of(diagonals_[index].from_north, at));
    return hash;
  }

  std::size_t key_words() const { return 1 + 4 * words_in<Rows> + (rows_ * sizeof(Label) + 7) / 8; }

  // All that the search beyond this diagonal depends on. Loose fragments are named by the first row that they
  // are in.
  std::span<const std::uint64_t> key_of(int index) {
    const Diagonal<Rows>& diagonal = diagonals_[index];
    key_.assign(key_words(), 0);
    std::uint64_t* next = key_.data();
    *next++ = index;
    for (const Rows* rows :
         {&diagonal.from_west, &diagonal.from_north, &diagonal.one_fits, &diagonal.two_fit}) {
      for (int at = 0; at < words_in<Rows>; ++at) *next++ = word_of(*rows, at);
    }
    const std::span<const Label> labels = labels_.of(index);
    constexpr int per_word = 8 / sizeof(Label);
    all_rows(diagonal.cells, [&](unsigned row) {
      std::uint64_t label = labels[row];
      if (labels_.is_loose(label))
        label = board_.pipes.size() + (std::ranges::find(labels, label) - labels.begin());
      next[row / per_word] |= label << row % per_word * (64 / per_word);
      return true;
    });
    return key_;
  }

  // Labels miss a pipe that lay beside itself while its fragments were still loose.
  bool is_solution() {
    work_ += board_.size() / 8;
    frontiers_.clear();  // This test looks behind them, too.
    links_.assign(board_.size(), 0);
    // The steps on the board for one row and one column of the sweep.
    const int down = (corner_ & 2) != 0 ? -board_.width : board_.width;
    const int right = (corner_ & 1) != 0 ? -1 : 1;
    const int row_step = is_transposed() ? right : down;
    const int column_step = is_transposed() ? down : right;
    const auto [top, left] = mirrored(0, 0);
    const auto add_links = [&](int index, const Rows& rows, int step, Link link) {
      const int origin = top * board_.width + left + (index - 1) * column_step - std::max(step, 0);
      all_rows(rows, [&](int row) {
        links_[origin + row * (row_step - column_step)] |= link;
        return true;
      });
    };
    for (int index = 2; index < rows_ + columns_; ++index) {
      add_links(index, diagonals_[index].from_west, column_step, is_transposed() ? link_south : link_east);
      add_links(index, diagonals_[index].from_north, row_step, is_transposed() ? link_east : link_south);
    }
    return !Routes(board_, links_).run_beside_themselves();
  }

  const Board& board_;
  DeadEndPolicy policy_;
  MemoryBudget* memory_;
  std::unique_ptr<Reservation> reservation_;
  // The board is turned so that it has no more rows than columns.
  int rows_;
  int columns_;
  int corner_;
  std::vector<Diagonal<Rows>> diagonals_;
  Labels<Label> labels_;
  std::vector<Choice> choices_;  // None is empty.
  std::vector<Frontier> frontiers_;
  DeadEnds dead_ends_;
  std::vector<std::uint64_t> key_;
  bool started_ = false;
  search::Solution links_;
};

template <class Rows>
std::unique_ptr<SweepWalk> make_sweep_of(const Board& board, int corner, MemoryBudget* memory,
                                         DeadEndPolicy policy) {
  auto reservation = Sweep<Rows>::reserve(board, memory);
  return reservation ? std::make_unique<Sweep<Rows>>(board, corner, memory, policy, std::move(reservation))
                     : nullptr;
}

}  // namespace

bool is_large(const Board& board) {
  const int rows = std::min(board.width, board.height);
  return rows >= 64 || !Labels<std::uint16_t>::suffice(rows, board.width + board.height,
                                                       static_cast<int>(board.pipes.size()));
}

std::unique_ptr<SweepWalk> make_sweep(const Board& board, int corner, MemoryBudget* memory,
                                      DeadEndPolicy policy) {
  const int rows = std::min(board.width, board.height);
  if (!is_large(board)) return make_sweep_of<std::uint64_t>(board, corner, memory, policy);
  if (rows < 4 * 64) return make_sweep_of<RowSet<4>>(board, corner, memory, policy);
  if (rows < 16 * 64) return make_sweep_of<RowSet<16>>(board, corner, memory, policy);
  static_assert(longest_side < 32 * 64);
  return make_sweep_of<RowSet<32>>(board, corner, memory, policy);
}

}  // namespace brood::flow
