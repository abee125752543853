// Search states by minutes left, in pages that are one batch each and are used again.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/families/robots/state.hpp"

namespace brood::robots {

template <class T>
class PagedLayers {
  using Entry = kernels::RobotState<T>;
  struct alignas(64) Page : kernels::RobotColumn<Entry> {};
  static constexpr std::size_t page_size = kernels::RobotBatch<T>::capacity;

 public:
  void push(std::size_t minutes, const Entry& state) {
    Room& room = rooms_[minutes];
    if (room.next == room.end) [[unlikely]]
      room = open_page(minutes);
    *room.next++ = state;
  }

  void push(std::size_t minutes, const kernels::RobotColumn<Entry>& states, const kernels::LaneSet& lanes) {
    Room room = rooms_[minutes];
    lanes.for_each([&](std::size_t lane) {
      if (room.next == room.end) [[unlikely]]
        room = open_page(minutes);
      *room.next++ = states[lane];
    });
    rooms_[minutes] = room;
  }

  std::size_t size(std::size_t minutes) const {
    return pages_[minutes].size() * page_size - (rooms_[minutes].end - rooms_[minutes].next);
  }

  // Calls `visit(states, count)` for each page of a layer, and leaves the layer empty.
  template <class Visit>
  void drain(std::size_t minutes, const Visit& visit) {
    for (std::size_t left = size(minutes); std::unique_ptr<Page> & page : pages_[minutes]) {
      visit(page->data(), std::min(left, page_size));
      left -= page_size;
      spare_.push_back(std::move(page));
    }
    pages_[minutes].clear();
    rooms_[minutes] = {};
  }

 private:
  struct Room {
    Entry* next = nullptr;
    Entry* end = nullptr;
  };

  [[gnu::noinline]] Room open_page(std::size_t minutes) {
    if (spare_.empty()) spare_.push_back(std::make_unique<Page>());
    Entry* const first = pages_[minutes].emplace_back(std::move(spare_.back()))->data();
    spare_.pop_back();
    return {first, first + page_size};
  }

  std::array<Room, most_minutes + 1> rooms_;  // In each layer's last page.
  std::array<std::vector<std::unique_ptr<Page>>, most_minutes + 1> pages_;
  std::vector<std::unique_ptr<Page>> spare_;
};

}  // namespace brood::robots
