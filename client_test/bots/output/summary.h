// A run as text for a terminal.
#pragma once

#include <string>

#include "bots/output/outcome.h"

namespace lair::bots {

std::string to_summary(const Outcome& outcome);

}  // namespace lair::bots
