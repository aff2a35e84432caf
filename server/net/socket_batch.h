// Reads or writes many sockets with one system call, by io_uring.
#pragma once

#include <memory>

#include "core/link_batch.h"

namespace lair::net {

// For the calling thread alone. Null if the kernel is older than 6.1, or it or the container forbids
// io_uring.
std::unique_ptr<LinkBatch> make_socket_batch();

}  // namespace lair::net
