// A run as one JSON object, for scripts.
#pragma once

#include <string>

#include "bots/output/outcome.h"

namespace lair::bots {

std::string to_json(const Outcome& outcome);

}  // namespace lair::bots
