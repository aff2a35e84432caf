// Reads a [behaviours.NAME] table into a program.
#pragma once

#include "ai/program.h"
#include "content/parsing/table.h"
#include "sim/config.h"

namespace lair::content {

// The program for `kind`, whose table `monster` sets the parameters. Adds the states and events that it names
// to `rules`, and its weapons to `kind`.
ai::Program read_behaviour(const Node& behaviour, Table& monster, sim::Kind& kind, sim::Config& config,
                           Report& report);

// The program with its defaults. It can be drawn but not run: its weapons, events and kinds are not looked
// up.
ai::Program read_behaviour_outline(const Node& behaviour, int32_t tick_rate, Report& report);

// The index of `name`, which is added if it is new. Throws std::invalid_argument past the limit.
uint16_t intern(std::vector<std::string>& names, const std::string& name);

}  // namespace lair::content
