// What a server asks of the process that it runs in.
#pragma once

#include <cstdint>
#include <filesystem>

namespace lair::host {

// Raises the limit on open files, and sends the log to stderr.
void prepare_process(bool logs_json);

// The CPUs that it may be scheduled on, or its container's quota rounded up if that is less.
int32_t usable_cpus(const std::filesystem::path& cgroups = "/sys/fs/cgroup");

// Ends the process if it is still there by then: a hung thread, or a log that nobody reads,
// must not keep it alive.
void exit_at_the_latest(int32_t seconds, bool is_success);

}  // namespace lair::host
