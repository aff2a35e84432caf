// A run as one HTML page, which needs no script and no other file.
#pragma once

#include <string>

#include "bots/options.h"
#include "bots/output/outcome.h"

namespace lair::bots {

std::string to_page(const Outcome& outcome, const Options& options);

}  // namespace lair::bots
