// What a behaviour test can ask about one entity.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/phrases.h"

namespace lair::tools {

struct Finding {
    bool holds = false;
    std::string found;  // "is in chase"
};

// The entity exists.
using EntityCheck = std::function<Finding(Stage&, EntityId)>;

// One for each key of `table` that asks something of `who`.
std::vector<EntityCheck> read_entity_checks(content::Table& table, const Who& who, const Phrases& phrases);

}  // namespace lair::tools
