// A behaviour's parameters: its defaults, one monster's values, and the bounds between them.
#pragma once

#include <map>
#include <span>
#include <string>

#include "content/parsing/table.h"
#include "expr/compiler.h"

namespace lair::content {

struct Parameters {
    expr::Scope scope;
    std::map<std::string, Position, std::less<>> set_at;  // those that the monster sets
};

// Claims the monster's keys that name parameters. `owner` is how warnings name the monster.
Parameters read_parameters(std::span<const Node> declarations, Table& monster, const std::string& owner,
                           Report& report);

// Reports a fault in the text of `node`: at the monster's own value, if that is what the fault is about.
void report_compile_error(const expr::CompileError& fault, const Node& node, const Parameters& parameters,
                          Report& report);

}  // namespace lair::content
