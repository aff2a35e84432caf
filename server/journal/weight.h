// How much memory a job holds, for the bound on the journal's queue.
#pragma once

#include "journal/store.h"

namespace lair::journal {

// In bytes, roughly.
size_t weight_of(const Job& job);

}  // namespace lair::journal
