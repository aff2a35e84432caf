// The words that world files can use: the facts and actions of `ai`, and the effects.
#pragma once

#include "ai/program.h"
#include "expr/compiler.h"

namespace lair::game {

const expr::Vocabulary& vocabulary();

// What a monster runs for a call in that vocabulary.
ai::Call link(const expr::Call& call);

}  // namespace lair::game
