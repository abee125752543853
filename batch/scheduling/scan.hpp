// Reading a call's records in order without solving them, as `verify` does.
#pragma once

#include <functional>

#include "batch/any_family.hpp"

namespace brood::batch {

enum class Notes { drop, tell };

// Calls `visit` for each chunk, on this thread. `notes` says what becomes of remarks such as a skipped title.
void scan_input(const AnyFamily& family, const Settings& settings, Notes notes,
                const std::function<void(const Task&)>& visit);

}  // namespace brood::batch
