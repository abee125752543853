// The scheduler: bytes -> blocks -> chunks of records -> outputs, written in input order.
//
// Workers are TBB tasks in the caller's arena. Each takes the most urgent job there is: write, frame, solve,
// read. It leaves cheap records to the NUMA node that read them, while it can read others.
// A worker with no job ends, which frees its thread to steal the branches of a hard record; whoever
// makes a new job starts a new worker. No worker waits for another, except to stream results that are too
// long to hold.
#pragma once

#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "batch/input/framer.hpp"
#include "batch/input/source.hpp"
#include "batch/output/sink.hpp"
#include "batch/scheduling/chunk_sizer.hpp"

namespace brood::batch {

class Pipeline {
 public:
  using Solve = std::function<void(const Task&)>;
  using Outputs = std::vector<std::shared_ptr<const Output>>;

  struct Plan {
    int threads = 1;
    std::size_t batch_size = 1;
    std::uint64_t window_bytes =
        0;  // Of outputs that wait for their turn; past it only the oldest chunk may start.
    std::uint64_t chunk_bytes = 0;                                      // 0 sizes chunks by cost.
    std::uint64_t records = std::numeric_limits<std::uint64_t>::max();  // No more are solved.
    bool time_stages = false;
    // Gives the calling thread's NUMA node. Leave it out if tasks may spill, which needs chunks taken in
    // order.
    unsigned (*node)() = nullptr;
    // From an earlier run: the records already written, and later outputs that it had finished.
    std::uint64_t written = 0;
    Outputs finished;
  };

  struct Progress {
    std::uint64_t records_done = 0;
    std::uint64_t records_framed = 0;
    std::uint64_t bytes_framed = 0;
  };

  // The pipeline sets `cancelled` when it stops early; the source and the context must watch that flag.
  // Whoever else sets it interrupts the run: the records that were begun are stopped, and still written.
  Pipeline(Plan plan, Source& source, Framer& framer, Solve solve, Sink& sink, const Context& context,
           std::atomic<bool>& cancelled);

  // Rethrows a failure to read after writing the records before it, and any other failure at once.
  void run();

  // These are thread-safe.
  void abort(std::exception_ptr failure);
  bool was_interrupted() const;
  bool has_one_worker() const;
  Progress progress() const;
  Outputs unwritten() const;  // Finished, and waiting for their turn or being written.
  Profile profile() const;

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Chunks = std::map<std::uint64_t, Chunk>;

  void work();
  void recruit();

  bool can_write() const;
  bool can_frame() const;
  bool can_solve() const;
  bool can_read() const;
  bool can_claim() const;
  Chunks::iterator choose_chunk(unsigned node);

  void write(Lock& lock, Stopwatch& stopwatch);
  void frame(Lock& lock, Stopwatch& stopwatch);
  void solve(Chunks::iterator chosen, Lock& lock, Stopwatch& stopwatch);
  void read(unsigned node, Lock& lock, Stopwatch& stopwatch);

  Range claim(Block& block, Lock& lock, Stopwatch& stopwatch);
  void enqueue(Chunk chunk);
  void spill(Output& output);
  void stop();

  Plan plan_;
  Source& source_;
  Framer& framer_;
  Solve solve_;
  Sink& sink_;
  const Context& context_;
  std::atomic<bool>& cancelled_;

  mutable std::mutex mutex_;  // Guards all below.
  std::condition_variable turn_changed_;
  std::optional<tbb::task_group> workers_;  // All but the caller's own.
  int worker_count_ = 0;
  bool stopped_ = false;  // Nothing more is to be written.
  bool claiming_ = false;
  bool framing_ = false;
  bool writing_ = false;
  bool input_ended_ = false;    // No more blocks are to be read.
  bool framing_ended_ = false;  // Nor framed.
  std::uint64_t blocks_claimed_ = 0;
  std::uint64_t blocks_framed_ = 0;
  std::uint64_t last_begun_ = 0;  // The first record of the furthest chunk that a worker has taken.
  std::uint64_t next_to_write_;
  std::uint64_t waiting_bytes_ = 0;
  std::uint64_t bytes_for_each_ = 0;                                // Of the last results, for each record.
  std::map<std::uint64_t, std::shared_ptr<Block>> blocks_;          // Read, by their place in the input.
  Chunks chunks_;                                                   // Framed, by their first record.
  std::map<std::uint64_t, std::shared_ptr<const Output>> outputs_;  // Solved, by their first record.
  std::map<std::uint64_t, std::uint64_t> solved_before_;            // An earlier run's ranges: end -> begin.
  std::optional<Range> rest_;  // Of the last block framed, to be read before the next.
  ChunkSizer sizer_{plan_.batch_size};
  Progress progress_;
  Profile profile_;
  std::exception_ptr failure_;
};

}  // namespace brood::batch
