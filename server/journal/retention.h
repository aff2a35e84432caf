// Knows what the recordings take of the disk, and removes the oldest. Segments are numbered across all rooms
// in the order of their making, so age needs no clock.
#pragma once

#include <map>
#include <string>

#include "journal/disk.h"

namespace lair::journal {

class Retention {
public:
    explicit Retention(Disk& disk) : disk_(disk) {}

    // Takes stock of a room's folder that is already there.
    void adopt(const std::string& folder);

    uint64_t next_number() { return ++last_number_; }
    // A segment is now this long.
    void note_segment(const std::string& folder, uint64_t number, uint64_t bytes);
    // The room's latest segment needs this world.
    void note_world(const std::string& folder, const std::string& name, uint64_t bytes);
    // Nothing of it is needed any more.
    void note_ended(const std::string& folder);

    // Removes the oldest of what no live room needs, until at most `most` bytes are left. Throws DiskError.
    void trim(uint64_t most);
    uint64_t bytes() const { return bytes_; }

private:
    struct World {
        uint64_t bytes = 0;
        uint64_t needed_until = 0;  // a segment's number
    };

    struct Folder {
        std::map<uint64_t, uint64_t> segments;  // number to bytes
        std::map<std::string, World> worlds;
        uint64_t other_bytes = 0;
        bool has_evidence = false;  // a damaged file, which only a person removes
    };

    void remove_segment(const std::string& name, uint64_t number);

    Disk& disk_;
    std::map<std::string, Folder> folders_;
    std::multimap<uint64_t, std::string> spare_;  // segments that may go, and their folders
    uint64_t last_number_ = 0;
    uint64_t bytes_ = 0;
};

}  // namespace lair::journal
