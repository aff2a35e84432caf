// The tables that the summary and the page share.
#pragma once

#include <string>
#include <vector>

#include "bots/measuring/capacity.h"
#include "bots/measuring/report.h"

namespace lair::bots {

// The first row has the headings. The first and the last column are words, and the others numbers.
using Table = std::vector<std::vector<std::string>>;

Table profile_table(const Report& report);
Table level_table(const Capacity& capacity);

}  // namespace lair::bots
