#include "batch/scheduling/pipeline.hpp"

#include <algorithm>

#include "batch/scheduling/memory_plan.hpp"
#include "engine/search/arena.hpp"

namespace brood::batch {

Pipeline::Pipeline(Plan plan, Source& source, Framer& framer, Solve solve, Sink& sink, const Context& context,
                   std::atomic<bool>& cancelled)
    : plan_(std::move(plan)),
      source_(source),
      framer_(framer),
      solve_(std::move(solve)),
      sink_(sink),
      context_(context),
      cancelled_(cancelled),
      input_ended_(source.exhausted()),
      next_to_write_(plan_.written) {
  solved_before_[plan_.written] = 0;
  progress_.records_done = plan_.written;
  for (auto& output : std::exchange(plan_.finished, {})) {
    solved_before_[output->end] = output->begin;
    progress_.records_done += output->end - output->begin;
    waiting_bytes_ += output->footprint();
    outputs_[output->begin] = output;
  }
}

void Pipeline::run() {
  {
    const Lock lock(mutex_);
    worker_count_ = 1;
  }
  work();
  if (workers_) search::within_arena([this] { workers_->wait(); });
  const Lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void Pipeline::work() {
  Stopwatch stopwatch(plan_.time_stages);
  Lock lock(mutex_);
  try {
    while (!stopped_) {
      const unsigned node = plan_.node != nullptr ? plan_.node() : 0;
      if (can_write()) {
        write(lock, stopwatch);
      } else if (can_frame()) {
        frame(lock, stopwatch);
      } else if (can_solve()) {
        const auto chosen = choose_chunk(node);
        chosen == chunks_.end() ? read(node, lock, stopwatch) : solve(chosen, lock, stopwatch);
      } else if (can_read()) {
        read(node, lock, stopwatch);
      } else {
        break;
      }
    }
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    if (!stopped_) failure_ = std::current_exception();
    stop();
  }
  --worker_count_;
  profile_.add(stopwatch.profile);
}

// Each job calls this once it is taken. The new worker does the same, until threads or jobs run out.
void Pipeline::recruit() {
  if (worker_count_ < plan_.threads && (can_write() || can_frame() || can_solve() || can_read())) {
    ++worker_count_;
    search::within_arena([this] {
      if (!workers_) workers_.emplace();
      workers_->run([this] { work(); });
    });
  }
}

bool Pipeline::can_write() const {
  return !writing_ && !outputs_.empty() && outputs_.begin()->first == next_to_write_;
}

bool Pipeline::can_frame() const {
  return !cancelled_ && !framing_ && !framing_ended_ && !blocks_.empty() &&
         blocks_.begin()->first == blocks_framed_;
}

// After an interruption, only the gaps before chunks that were begun are filled, so that those can be
// written.
bool Pipeline::can_solve() const {
  return !chunks_.empty() && (!cancelled_ || chunks_.begin()->first < last_begun_) &&
         (waiting_bytes_ < plan_.window_bytes || chunks_.begin()->first == next_to_write_);
}

// Reading waits until no chunk does, which bounds the input in memory by a few blocks a thread.
bool Pipeline::can_read() const { return !cancelled_ && chunks_.empty() && (rest_ || can_claim()); }

bool Pipeline::can_claim() const {
  return !claiming_ && !input_ended_ &&
         blocks_claimed_ - blocks_framed_ < 2 * static_cast<std::uint64_t>(plan_.threads);
}

// None if the worker had better read a block of its own. Where records take long, their text costs nothing
// to fetch; and the oldest chunk goes first once others have piled up behind it.
Pipeline::Chunks::iterator Pipeline::choose_chunk(unsigned node) {
  constexpr std::uint64_t fewest_cheap = 64;
  if (cancelled_ || sizer_.records() < fewest_cheap || waiting_bytes_ > plan_.window_bytes / 2 ||
      std::ssize(chunks_) > plan_.threads)
    return chunks_.begin();
  const auto near =
      std::ranges::find_if(chunks_, [&](const auto& entry) { return !entry.second.is_far_from(node); });
  return near != chunks_.end() || can_claim() ? near : chunks_.begin();
}

Range Pipeline::claim(Block& block, Lock& lock, Stopwatch& stopwatch) {
  claiming_ = true;
  lock.unlock();
  stopwatch.lap(Stage::schedule);
  Range range = source_.claim(block);
  stopwatch.lap(Stage::claim);
  lock.lock();
  claiming_ = false;
  input_ended_ = input_ended_ || source_.exhausted();
  return range;
}

void Pipeline::read(unsigned node, Lock& lock, Stopwatch& stopwatch) {
  const std::uint64_t place = rest_ ? blocks_framed_ : blocks_claimed_++;
  auto block = std::make_shared<Block>();
  block->node = node;
  Range range = rest_ ? *std::exchange(rest_, std::nullopt) : claim(*block, lock, stopwatch);
  recruit();
  lock.unlock();
  stopwatch.lap(Stage::schedule);
  source_.fill(std::move(range), *block);
  stopwatch.lap(Stage::read);
  framer_.survey(*block);
  stopwatch.lap(Stage::index);
  lock.lock();
  blocks_[place] = std::move(block);
}

void Pipeline::frame(Lock& lock, Stopwatch& stopwatch) {
  const std::shared_ptr<Block> block = std::move(blocks_.extract(blocks_.begin()).mapped());
  if (block->failure) {
    failure_ = block->failure;
    input_ended_ = framing_ended_ = true;
    return;
  }
  framing_ = true;
  recruit();
  lock.unlock();
  stopwatch.lap(Stage::schedule);
  std::vector<Chunk> chunks;
  Text notes;
  framer_.join(block, chunks, notes);
  if (!notes.empty()) sink_.note(notes.view());
  stopwatch.lap(Stage::frame);
  lock.lock();
  framing_ = false;
  rest_ = std::move(block->rest);
  if (!rest_) ++blocks_framed_;
  progress_.bytes_framed += block->file_bytes;
  progress_.records_framed = framer_.records();
  if (framer_.records() >= plan_.records) input_ended_ = framing_ended_ = true;
  for (Chunk& chunk : chunks) enqueue(std::move(chunk));
}

// Queues what of the chunk is wanted, and was not solved by an earlier run.
void Pipeline::enqueue(Chunk chunk) {
  if (chunk.begin() >= plan_.records) return;
  if (chunk.end() > plan_.records) chunk = chunk.take_front(plan_.records - chunk.begin());
  for (auto solved = solved_before_.upper_bound(chunk.begin());
       solved != solved_before_.end() && solved->second < chunk.end(); ++solved) {
    if (const std::uint64_t begin = chunk.begin(); begin < solved->second) {
      chunks_.emplace(begin, chunk.take_front(solved->second - begin));
    }
    if (solved->first >= chunk.end()) return;
    chunk.take_front(solved->first - chunk.begin());
  }
  chunks_.emplace(chunk.begin(), std::move(chunk));
}

void Pipeline::solve(Chunks::iterator chosen, Lock& lock, Stopwatch& stopwatch) {
  auto taken = chunks_.extract(chosen);
  const bool by_cost = plan_.chunk_bytes == 0;
  const std::uint64_t count = by_cost ? sizer_.records() : taken.mapped().records_within(plan_.chunk_bytes);
  const bool whole = count >= taken.mapped().size();
  std::optional<Chunk> chunk = whole ? std::move(taken.mapped()) : taken.mapped().take_front(count);
  if (!whole) {
    taken.key() += count;
    chunks_.insert(std::move(taken));
  }
  const std::size_t expected_bytes = std::min(bytes_for_each_ * chunk->size(), Task::most_bytes) * 9 / 8;
  last_begun_ = std::max(last_begun_, chunk->begin());
  recruit();
  lock.unlock();
  stopwatch.lap(Stage::schedule);

  const Duration start = steady_time();
  chunk->join_fragments();
  const auto output = std::make_shared<Output>();
  output->begin = chunk->begin();
  output->results.reserve(expected_bytes);
  // A wait for the output is no part of a record's time.
  std::atomic<Duration> waited = Duration();
  MemoryBudget account = MemoryBudget::within(context_.memory, MemoryPlan::thread_table_bytes);
  Context context = context_;
  if (context.memory != nullptr) context.memory = &account;
  context.clock = [&] { return context_.clock() - waited.load(); };
  const auto timed_spill = [&] {
    const Duration before = context_.clock();
    spill(*output);
    waited = waited.load() + (context_.clock() - before);
  };
  solve_({*chunk, context, stopwatch, *output, by_cost ? start + ChunkSizer::overdue : Duration::max(),
          timed_spill});
  const Duration time = steady_time() - start;
  chunk->take_front(output->end - output->begin);
  if (chunk->size() == 0) chunk.reset();
  stopwatch.lap(Stage::format);

  lock.lock();
  if (stopped_) return;  // Its records may have been cut short.
  if (chunk) chunks_.emplace(output->end, *std::move(chunk));
  sizer_.measure(output->end - output->begin, time);
  bytes_for_each_ = output->results.size() / (output->end - output->begin) + 1;
  progress_.records_done += output->end - output->begin;
  waiting_bytes_ += output->footprint();
  outputs_[output->begin] = output;
}

// It takes all that are ready, so that the file does not stand idle while the writer waits for the lock.
void Pipeline::write(Lock& lock, Stopwatch& stopwatch) {
  Outputs ready;
  bool is_last = false;
  for (auto next = outputs_.begin(); !is_last && next != outputs_.end(); ++next) {
    if (!ready.empty() && next->first != ready.back()->end) break;
    ready.push_back(next->second);
    is_last = ready.back()->tally.stopped_at != Tally::never || ready.back()->end == plan_.records;
  }
  writing_ = true;
  recruit();
  lock.unlock();
  stopwatch.lap(Stage::schedule);
  for (const auto& output : ready) sink_.write(*output);
  stopwatch.lap(Stage::write);
  lock.lock();
  writing_ = false;
  for (const auto& output : ready) {
    outputs_.erase(output->begin);
    waiting_bytes_ -= output->footprint();
  }
  next_to_write_ = ready.back()->end;
  turn_changed_.notify_all();
  if (is_last) {
    failure_ = nullptr;  // A failure to read further on no longer matters.
    stop();
  }
}

// The wait ends: every earlier chunk is with a worker, or is the next that a free worker takes.
void Pipeline::spill(Output& output) {
  Lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return next_to_write_ == output.begin || stopped_; });
  const bool wanted = !stopped_;
  lock.unlock();
  if (wanted) sink_.write_part(output.results.view());
  output.results.clear();
}

void Pipeline::stop() {
  cancelled_ = stopped_ = true;
  turn_changed_.notify_all();
}

void Pipeline::abort(std::exception_ptr failure) {
  const Lock lock(mutex_);
  failure_ = std::move(failure);
  stop();
}

bool Pipeline::was_interrupted() const {
  const Lock lock(mutex_);
  return cancelled_ && !stopped_;
}

bool Pipeline::has_one_worker() const {
  const Lock lock(mutex_);
  return worker_count_ == 1;
}

Pipeline::Progress Pipeline::progress() const {
  const Lock lock(mutex_);
  return progress_;
}

Pipeline::Outputs Pipeline::unwritten() const {
  const Lock lock(mutex_);
  Outputs outputs;
  for (const auto& [begin, output] : outputs_) outputs.push_back(output);
  return outputs;
}

Profile Pipeline::profile() const {
  const Lock lock(mutex_);
  return profile_;
}

}  // namespace brood::batch
