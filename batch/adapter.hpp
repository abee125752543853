// Erases a family's type.
#pragma once

#include <memory>
#include <optional>

#include "batch/any_family.hpp"
#include "batch/scheduling/chunk_solver.hpp"
#include "engine/core/pool.hpp"

namespace brood::batch {

template <Family F>
class Adapter final : public AnyFamily {
  static_assert(std::string_view(F::error_text).starts_with("error"));

 public:
  std::string_view name() const override { return F::name; }
  bool enumerates() const override { return Enumerable<F>; }
  bool can_be_infeasible() const override { return F::can_be_infeasible; }
  void declare(OptionTable& options) override { family_.declare(options); }
  void prepare(Settings& settings) override {
    family_.prepare(settings.call);
    settings_ = &settings;
    layout_.emplace(settings, family_.columns(), F::error_text);
  }
  const Layout& layout() const override { return *layout_; }
  Fold fold() const override { return family_.fold(); }
  std::string_view work_unit() const override { return F::work_unit; }

  std::size_t batch_size() const override { return F::batch_size; }
  Framing framing() const override { return F::framing; }
  bool starts_record([[maybe_unused]] FrameState& state,
                     [[maybe_unused]] std::string_view line) const override {
    if constexpr (F::framing != Framing::whole_file) return family_.starts_record(state, line);
    return false;
  }
  bool is_cut(const Record& sample, std::string_view line, int& evidence) const override {
    return family_.is_cut(sample, line, evidence);
  }
  bool has_ended(const FrameState& state) const override { return family_.has_ended(state); }
  bool is_title(std::string_view line, std::string_view rest) const override {
    return family_.is_title(line, rest);
  }
  void pass_over_words(FrameState& state, std::uint64_t words) const override {
    family_.pass_over_words(state, words);
  }
  std::string missing_at_end(const FrameState& state) const override { return family_.missing_at_end(state); }
  bool has_spans([[maybe_unused]] std::span<const Mark> starts) const override {
    if constexpr (Dividing<F>) {
      return std::ranges::any_of(starts, [&](const Mark& start) {
        return family_.follows_span(start.state) || family_.follows_cut(start.state);
      });
    }
    return false;
  }
  void divide([[maybe_unused]] Chunk& chunk) const override {
    if constexpr (Dividing<F>) chunk.divide(family_);
  }
  std::size_t first_cut(std::span<const Mark> starts) const override {
    const auto follows_cut = [&](const Mark& start) { return family_.follows_cut(start.state); };
    return Dividing<F> ? std::ranges::find_if(starts, follows_cut) - starts.begin() : starts.size();
  }

  std::uint64_t first_revised(const Task& task, std::uint64_t end) const override {
    if (!task.chunk.problem().empty()) return end;
    for (std::uint64_t index = task.chunk.begin(); index < end; ++index) {
      if (family_.is_read_differently(task.chunk.record(index), task.context)) return index;
    }
    return end;
  }

  void solve(const Task& task) const override {
    ChunkSolver<F>(family_, *settings_, *layout_, task, *scratch_.lease()).run();
  }

  Checker checker(const Record& record, const Context& context) const override {
    auto instance = std::make_shared<typename F::Instance>();
    family_.parse(record, *instance, context);
    Checker checker;
    if constexpr (Enumerable<F>)
      checker.canonical = [this, instance](const Json& row) { return family_.canonical(*instance, row); };
    checker.check = [this, instance](const Json& row) {
      if (row["status"].text() != name_of(Status::error)) return family_.check(*instance, row);
      if (family_.is_bad(*instance)) return Checked::nothing;
      throw WrongResult("it is called bad, but can be read");
    };
    return checker;
  }

 private:
  F family_;
  const Settings* settings_ = nullptr;
  std::optional<Layout> layout_;
  mutable Pool<Scratch<F>> scratch_;
};

template <Generating F>
class GeneratorAdapter final : public AnyGenerator {
 public:
  void declare(OptionTable& options) override { generator_.declare(options); }
  void write_header([[maybe_unused]] std::uint64_t records, [[maybe_unused]] Text& text) const override {
    if constexpr (requires { generator_.write_header(records, text); })
      generator_.write_header(records, text);
  }
  void write(Random& random, std::uint64_t index, Text& text) const override {
    generator_.write(random, index, text);
  }

 private:
  typename F::Generator generator_;
};

}  // namespace brood::batch
