// `lair serve`: rooms on their tick threads, joined to the network by the acceptor thread.
#pragma once

#include "host/options.h"

namespace lair::host {

// Runs until TERM, INT or the end of a drain. Throws if it cannot start.
void serve(const ServerOptions& options);

}  // namespace lair::host
