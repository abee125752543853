// Solves instances that are given as text by the family's own reader, and reads the results from its fields.
#pragma once

#include <optional>
#include <string>

#include "engine/core/scan.hpp"
#include "engine/families/common/family.hpp"
#include "library/batch_call.hpp"

namespace brood::library {

// Frames the text as a file's is. Throws BadRecord if that finds more than one record.
template <Family F>
Record only_record(const F& family, std::string_view text) {
  Record record = {text, {}, ""};
  FrameState state;
  std::size_t records = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view from_line = rest;
    const std::string_view line = take_line(rest);
    if (state.skip != 0) {
      if (!is_blank_or_comment(line)) --state.skip;
    } else if (family.starts_record(state, line) && records++ == 0) {
      record = {from_line, state, ""};
    }
  }
  if constexpr (Dividing<F>) {
    if (const std::vector<Part> parts = family.divide(record); records == 1 && !parts.empty()) {
      records = parts.size();
      record = {text.substr(parts[0].start - text.data()), parts[0].state, ""};
    }
  }
  if (records > 1) throw BadRecord(nullptr, "the text holds more than one record: give each by itself");
  return record;
}

// `set_up(family, instance)` sets a family's options, and returns the instance's text. It may throw
// BadRecord. All instances of a slice are solved by the first one's family, so one that has options must have
// a batch size of 1. `convert(family, instance, found, result)` fills in all of a result but its status.
template <Family F, class Result, class Given, class SetUp, class Convert>
std::vector<Result> solve_through(std::span<const Given> all, std::uint64_t count_limit, const Limits& limits,
                                  const SetUp& set_up, const Convert& convert) {
  const auto solve_slice = [&](std::span<const Given> slice, std::span<Result> results,
                               typename F::Workspace& workspace, const Context& context) {
    F family;
    Call call;
    call.format = Format::jsonl;
    call.count_limit = count_limit;
    const std::string padding(record_padding, '\n');
    std::vector<std::string> texts(slice.size());
    std::vector<typename F::Instance> instances;
    for (std::size_t place = 0; place < slice.size(); ++place) {
      accepts(results[place], [&] {
        const std::string& text = texts[place] = concat(padding, set_up(family, slice[place]), '\n', padding);
        family.prepare(call);
        const Record record = only_record(
            family, std::string_view(text).substr(record_padding, text.size() - 2 * record_padding));
        typename F::Instance instance;
        family.parse(record, instance, context);
        instances.push_back(std::move(instance));
      });
    }
    std::vector<typename F::Result> found(instances.size());
    if (instances.empty() ||
        !accepts(results[0], [&] { family.solve(instances, found, workspace, context); }))
      return;
    for (std::size_t next = 0; Result & result : results) {
      if (result.status == Status::error) continue;
      result.status = found[next].status;
      convert(family, instances[next], found[next], result);
      ++next;
    }
  };
  return solve_batch<Result, typename F::Workspace>(all, F::batch_size, limits, solve_slice);
}

template <Family F>
void set_option(F& family, std::string_view name, std::string_view value) {
  OptionTable table;
  family.declare(table);
  std::ranges::find(table.options(), name, &Option::names)->set(value);
}

// The family's fields of a result, as JSON Lines has them.
template <Family F>
Json fields_of(const F& family, const typename F::Instance& instance, const typename F::Result& result) {
  Text row;
  Fields fields(Format::jsonl, {}, row);
  fields.text("status", name_of(result.status));
  family.write(instance, result, fields);
  fields.end_row();
  return Json::parse(row.view());
}

}  // namespace brood::library
