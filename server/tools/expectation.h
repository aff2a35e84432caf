// What an `expect` or `never` step of a behaviour test asks for, apart from by when.
#pragma once

#include <functional>
#include <optional>

#include "tools/entity_checks.h"

namespace lair::tools {

struct Expectation {
    content::Position at;
    std::function<Finding(Stage&)> check;  // holds when all is well, for `never` too
    std::optional<Who> about;              // whose trace explains a failure
};

// `subject` is the table's `expect` or `never`.
Expectation read_expectation(content::Table& table, const content::Node& subject, const Phrases& phrases);

}  // namespace lair::tools
