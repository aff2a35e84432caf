// The few things that the journal asks of a file system, so that tests can put a faulty one in its place.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lair::journal {

struct DiskError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Used by one thread at a time. Everything throws DiskError.
class Disk {
public:
    struct Entry {
        std::string name;
        uint64_t bytes = 0;
        bool is_folder = false;
    };

    virtual ~Disk() = default;

    // Makes the folder, and keeps other processes off it while this lives. False if another has it.
    virtual bool lock(const std::string& folder) = 0;

    // In order of name; empty if there is no such folder.
    virtual std::vector<Entry> list(const std::string& folder) = 0;
    virtual std::string read(const std::string& path) = 0;

    // The file becomes its first `offset` bytes and then `bytes`. At 0, it and its folders are made.
    virtual void write(const std::string& path, uint64_t offset, std::string_view bytes) = 0;
    // Makes a file's content, or a folder's names, outlast a loss of power.
    virtual void sync(const std::string& path) = 0;
    // The same for many, in any order. It throws nothing, and gives the cause for each path that failed.
    virtual std::map<std::string, std::string> sync_all(const std::set<std::string>& paths);
    // Makes the folders that `to` needs.
    virtual void rename(const std::string& from, const std::string& to) = 0;
    // A file, or a folder with all in it. It need not be there.
    virtual void remove(const std::string& path) = 0;
};

std::unique_ptr<Disk> real_disk();

}  // namespace lair::journal
