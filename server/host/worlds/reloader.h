// Hot reload: reads the world files again on a thread of its own, and gives the rooms what changed. If any
// file is broken, nothing changes. On the acceptor thread.
#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "host/rooms/directory.h"
#include "net/timer.h"

namespace lair::host {

class Reloader {
public:
    enum class Change : uint8_t { kNone, kUpdated, kRestarted };
    // Called with a change for each world, or with none if `error()` has the cause.
    using Done = std::function<void(const std::vector<Change>&)>;

    Reloader(const Services& services, Directory& directory);

    // A request made during a load gets a load of its own afterwards, as the files may have changed since.
    void reload(Done done = {});
    // Reloads whenever a file that a world was read from is saved.
    void watch();
    void stop();

    // Of the last reload; empty if it went well.
    const std::string& error() const { return error_; }
    // Counts from 1.
    int32_t version(size_t world) const { return versions_[world]; }

private:
    void begin_load();
    void finish_load(std::vector<content::LoadedWorld> worlds, const std::string& error);
    Change apply(size_t index, content::LoadedWorld world);
    void look_at_files();
    uint64_t signature() const;

    const Services& services_;
    Directory& directory_;
    WorldOptions options_;
    std::vector<int32_t> versions_;
    std::string error_;
    std::vector<Done> loading_;  // who awaits the load under way
    std::vector<Done> waiting_;
    net::Timer watch_;
    uint64_t seen_ = 0;  // the files' signature at the last look
    uint64_t loaded_ = 0;
    int32_t looks_ = 0;
    bool is_retrying_ = false;  // the load under way was not asked for
    std::jthread loader_;
};

const char* name_of(Reloader::Change change);

}  // namespace lair::host
