// A CRC shows that a checkpoint is as it was written. This shows that what was written is safe to run: the
// simulation trusts every index.
#pragma once

#include "game/definition.h"
#include "journal/records.h"

namespace lair::journal {

// `definition` is the one that it is to be restored under. Throws Damaged.
void validate(const Checkpoint& checkpoint, const game::Definition& definition);

}  // namespace lair::journal
