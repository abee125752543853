#include "engine/modelling/solver.hpp"

#include <pybind11/stl.h>

#include <utility>

#include "engine/core/status.hpp"
#include "engine/search/branches.hpp"
#include "python/native/expression.hpp"
#include "python/native/job.hpp"

namespace brood::python {
namespace {

// A result, and what is needed to read it.
struct Response {
  py::object value(py::handle expression) const {
    if (!result.values) throw std::runtime_error("no solution was found, so nothing has a value");
    const std::vector<modelling::Value>& values = *result.values;
    const Scope scope{lineage, values.size()};
    if (const std::optional<int> literal = as_literal(expression, scope))
      return py::int_(*literal < 0 ? 1 - values[~*literal] : values[*literal]);
    const modelling::RealExpr sum = real_expression(expression, scope);
    const auto is_whole = [](long double number) { return number == std::rint(number); };
    if (is_whole(sum.constant) &&
        std::ranges::all_of(sum.terms, is_whole, &modelling::RealExpr::Term::coefficient))
      return py::int_(modelling::evaluate(whole_expression(expression, scope), values));
    long double total = sum.constant;
    for (const auto& [variable, coefficient] : sum.terms) total += coefficient * values[variable];
    return py::float_(static_cast<double>(total));
  }

  modelling::Result result;
  std::uint64_t lineage = 0;
  double seconds = 0;
};

modelling::Options options_for(modelling::Options options, const Resources& resources, const Job& job) {
  options.time = resources.time;
  options.memory = resources.memory;
  options.cancelled = &job.cancelled();
  return options;
}

double seconds_since(Duration start) { return std::chrono::duration<double>(steady_time() - start).count(); }

Response load_and_solve(modelling::Solver& solver, const Model& model, const modelling::Options& options) {
  const Duration start = steady_time();
  {
    const std::shared_lock reading(model.readers);
    solver.load(model.problem, options);
  }
  Response response{solver.solve(options), model.lineage};
  response.seconds = seconds_since(start);
  return response;
}

// The GIL guards its members.
class ModelSolver {
 public:
  // It appends the response to `responses` even if it then raises.
  void solve(const Model& model, const modelling::Options& given, const Resources& resources,
             const py::object& on_solution, const py::object& on_bound, py::list responses) {
    Job job;
    const Duration start = steady_time();
    modelling::Options options = options_for(given, resources, job);
    if (!on_solution.is_none()) {
      options.on_solution = [&](const modelling::Result& result) {
        job.call_back([&] { on_solution(Response{result, model.lineage, seconds_since(start)}); });
        return !job.cancelled();
      };
    }
    if (!on_bound.is_none())
      options.on_bound = [&](long double bound) {
        job.call_back([&] { on_bound(static_cast<double>(bound)); });
      };
    Response response;
    const std::exception_ptr raised =
        run(job, resources, [&] { response = load_and_solve(solver_, model, options); });
    responses.append(std::move(response));
    if (raised) std::rethrow_exception(raised);
  }

  py::tuple minimal_conflict(bool of_statements, const modelling::Options& given,
                             const Resources& resources) {
    Job job;
    const modelling::Options options = options_for(given, resources, job);
    modelling::Conflict conflict;
    const std::exception_ptr raised = run(job, resources, [&] {
      conflict = of_statements ? solver_.minimal_statements(options) : solver_.minimal_assumptions(options);
    });
    if (raised) std::rethrow_exception(raised);
    return py::make_tuple(conflict.parts, conflict.minimal);
  }

  void stop() {
    if (running_ != nullptr) running_->cancel();
  }

 private:
  std::exception_ptr run(Job& job, const Resources& resources, const std::function<void()>& work) {
    if (running_ != nullptr)
      throw std::runtime_error("this solver is solving already: give each search its own");
    running_ = &job;
    const std::unique_ptr<Job*, void (*)(Job**)> reset(&running_, [](Job** running) { *running = nullptr; });
    return job.run(resources.threads, work);
  }

  modelling::Solver solver_;
  Job* running_ = nullptr;
};

// Each model gets one thread, and an even share of the memory.
void solve_all(const std::vector<const Model*>& models, const modelling::Options& given,
               const Resources& resources, const py::object& progress, py::list responses) {
  Job job;
  modelling::Options options = options_for(given, resources, job);
  *options.memory /= std::clamp<std::size_t>(models.size(), 1, resources.threads);
  std::vector<Response> found(models.size());
  const auto solve_one = [&](std::size_t index) {
    if (job.cancelled()) return;
    const search::OwnArena alone(1);
    modelling::Solver solver;
    found[index] = load_and_solve(solver, *models[index], options);
    ++job.done;
  };
  const std::exception_ptr raised =
      job.run(resources.threads, [&] { search::for_each_index(models.size(), solve_one); }, progress);
  for (Response& response : found) responses.append(std::move(response));
  if (raised) std::rethrow_exception(raised);
}

}  // namespace

void bind_solver(py::module_& module) {
  py::class_<modelling::Options>(module, "Options")
      .def(py::init([](std::uint64_t seed, bool enumerate, bool fixed_search, bool first_solution,
                       bool fix_hints, double relative_gap, double absolute_gap) {
        return modelling::Options{.seed = seed,
                                  .enumerate = enumerate,
                                  .fixed_search = fixed_search,
                                  .first_solution = first_solution,
                                  .fix_hints = fix_hints,
                                  .relative_gap = relative_gap,
                                  .absolute_gap = absolute_gap};
      }));
  py::class_<Response>(module, "Response")
      .def("value", &Response::value)
      .def_readonly("seconds", &Response::seconds)
      .def_property_readonly("status", [](const Response& r) { return name_of(r.result.status); })
      .def_property_readonly("message", [](const Response& r) { return r.result.message; })
      .def_property_readonly("found", [](const Response& r) { return r.result.values.has_value(); })
      .def_property_readonly(
          "values",
          [](const Response& r) { return r.result.values.value_or(std::vector<modelling::Value>()); })
      .def_property_readonly("objective", [](const Response& r) { return r.result.objective; })
      .def_property_readonly("bound", [](const Response& r) { return r.result.bound.value_or(0); })
      .def_property_readonly("conflict", [](const Response& r) { return r.result.conflict; })
      .def_property_readonly("counts", [](const Response& r) {
        return py::make_tuple(r.result.branches, r.result.conflicts, r.result.propagations,
                              r.result.booleans);
      });
  py::class_<ModelSolver>(module, "Solver")
      .def(py::init())
      .def("solve", &ModelSolver::solve)
      .def("minimal_conflict", &ModelSolver::minimal_conflict)
      .def("stop", &ModelSolver::stop);
  module.def("solve_all", solve_all);
}

}  // namespace brood::python
