// Brings a checkpoint's columns from an older format to the present one.
#pragma once

#include "journal/columns.h"

namespace lair::journal {

// Throws Damaged.
void upgrade(Columns& columns, uint32_t format);

}  // namespace lair::journal
