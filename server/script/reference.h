// The script API as documents, from the tables that the bindings use.
#pragma once

#include <string>

namespace lair::script {

// A definition file for lua-language-server.
std::string annotations();
// docs/games/script-reference.md
std::string reference_page();

}  // namespace lair::script
