// Whether results that release 0.1.0 stored for an input can be continued with today's readers.
#pragma once

#include <optional>
#include <string>

#include "batch/any_family.hpp"

namespace brood::batch {

// Reads the call's input without solving it. Returns FILE:LINE of the first record that 0.1.0 read
// differently.
std::optional<std::string> find_revised_record(const AnyFamily& family, const Settings& settings);

}  // namespace brood::batch
