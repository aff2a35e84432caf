// The results that have been published, in order. It gives each id one cursor, once, across restarts.
#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "journal/disk.h"
#include "journal/records.h"

namespace lair::journal {

class ResultLog {
public:
    // It remembers at least this many, in files of half as many.
    static constexpr size_t kKept = 20'000;

    using Publish = std::function<void(const Result&)>;

    ResultLog(Disk& disk, std::string folder, uint64_t first_cursor, Publish publish);

    // Publishes what earlier runs did. Gives a line for each damaged file. Throws DiskError and NewerFormat.
    std::vector<std::string> load();

    // Publishes those with a new id, once they are on the disk. Throws DiskError, having published none.
    void append(const std::vector<Result>& results);

    bool is_empty() const;
    uint64_t bytes() const;
    bool knows(const std::string& id) const;
    // What follows `prefix` in each id that it remembers.
    std::vector<std::string> endings_of(const std::string& prefix) const;

private:
    struct File {
        std::string path;
        uint64_t bytes = 0;
        std::set<std::string> ids;
    };

    bool can_extend_last();
    void forget_oldest();

    Disk& disk_;
    std::string folder_;
    uint64_t first_cursor_;
    Publish publish_;
    std::deque<File> files_;
    bool can_extend_ = false;  // the last file
    uint64_t last_cursor_ = 0;
};

}  // namespace lair::journal
