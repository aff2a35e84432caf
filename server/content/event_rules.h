// Reads [rounds], and the [[rules]] that answer events.
#pragma once

#include "content/parsing/table.h"
#include "game/definition.h"

namespace lair::content {

// After the kinds and the placements, whose names the rules use.
void read_event_rules(Table& world, game::Definition& definition, Report& report);

}  // namespace lair::content
