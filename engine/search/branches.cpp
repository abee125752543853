#include "engine/search/branches.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <optional>
#include <utility>
#include <vector>

namespace brood::search {

struct Branches::Group {
  std::optional<tbb::task_group> tasks;
  std::vector<std::function<void()>> own;  // On one thread, in place of the tasks.
};

void Branches::run(const std::function<void(Branches&)>& root) {
  Group group;
  Branches branches(group, thread_count() > 1);
  if (branches.shared_) {
    return within_arena([&] {
      tbb::this_task_arena::isolate([&] { group.tasks.emplace().run_and_wait([&] { root(branches); }); });
    });
  }
  root(branches);
  while (!group.own.empty()) {
    const std::function<void()> branch = std::move(group.own.back());
    group.own.pop_back();
    branch();
  }
}

void Branches::offer(std::function<void()> branch) {
  if (!shared_) return group_.own.push_back(std::move(branch));
  untaken_.fetch_add(1, std::memory_order_relaxed);
  group_.tasks->run([this, branch = std::move(branch)] {
    untaken_.fetch_sub(1, std::memory_order_relaxed);
    branch();
  });
}

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count <= 1 || thread_count() == 1) {
    for (std::size_t index = 0; index < count; ++index) body(index);
    return;
  }
  within_arena([&] {
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(std::size_t{0}, count, body, tbb::simple_partitioner()); });
  });
}

}  // namespace brood::search
