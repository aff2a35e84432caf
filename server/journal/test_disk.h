// A disk in memory that fills up, turns read-only and loses power.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "core/random.h"
#include "journal/disk.h"

namespace lair::journal {

class FakeDisk : public Disk {
public:
    struct File {
        std::string bytes;
        size_t synced = 0;      // how many of them a loss of power spares
        bool is_named = false;  // its folder has been synced since it was made
    };

    std::map<std::string, File> files;
    size_t capacity = SIZE_MAX;  // a write past it is torn, and fails
    bool read_only = false;
    bool is_locked = false;
    // After this many more changes, every one fails: the process is as good as dead.
    int64_t changes_left = INT64_MAX;

    // The process dies, and the kernel keeps what it was given.
    void kill() {
        is_locked = false;
        changes_left = INT64_MAX;
    }

    // What was not synced is kept, lost, or torn and ended with noise.
    void lose_power(Random random) {
        kill();
        std::erase_if(files,
                      [&](const auto& entry) { return !entry.second.is_named && random.below(2) == 0; });
        for (auto& [path, file] : files) {
            const auto unsynced = static_cast<uint32_t>(file.bytes.size() - file.synced);
            if (unsynced > 0 && random.below(3) != 0) {
                file.bytes.resize(file.synced + random.below(unsynced));
                file.bytes.append(random.below(2) * random.below(20),
                                  static_cast<char>(random.below(2) * 0x5a));
            }
            file.synced = file.bytes.size();
            file.is_named = true;
        }
    }

    size_t used() const {
        size_t bytes = 0;
        for (const auto& [path, file] : files) bytes += file.bytes.size();
        return bytes;
    }

    std::vector<std::string> paths_ending(std::string_view ending) const {
        std::vector<std::string> paths;
        for (const auto& [path, file] : files) {
            if (path.ends_with(ending)) paths.push_back(path);
        }
        return paths;
    }

    bool lock(const std::string& /*folder*/) override { return !std::exchange(is_locked, true); }

    std::vector<Entry> list(const std::string& folder) override {
        std::map<std::string, Entry> found;
        for (const auto& [path, file] : files) {
            if (!path.starts_with(folder + "/")) continue;
            const size_t slash = path.find('/', folder.size() + 1);
            const std::string name = path.substr(0, slash).substr(folder.size() + 1);
            found[name] = slash == std::string::npos ? Entry{name, file.bytes.size()} : Entry{name, 0, true};
        }
        std::vector<Entry> entries;
        entries.reserve(found.size());
        for (const auto& [name, entry] : found) entries.push_back(entry);
        return entries;
    }

    std::string read(const std::string& path) override { return existing(path).bytes; }

    void write(const std::string& path, uint64_t offset, std::string_view bytes) override {
        begin_change(path);
        File& file = offset == 0 ? files[path] : existing(path);
        file.bytes.resize(offset);
        file.synced = std::min<size_t>(file.synced, offset);
        const size_t room = capacity - std::min(capacity, used());
        file.bytes += bytes.substr(0, room);
        if (bytes.size() > room) throw DiskError("cannot write " + path + ": No space left on device");
    }

    void sync(const std::string& path) override {
        begin_change(path);
        for (auto& [name, file] : files) {
            if (name == path) file.synced = file.bytes.size();
            if (name.substr(0, name.rfind('/')) == path) file.is_named = true;
        }
    }

    void rename(const std::string& from, const std::string& to) override {
        begin_change(from);
        for (const std::string& path : paths_within(from))
            files[to + path.substr(from.size())] = files.extract(path).mapped();
    }

    void remove(const std::string& path) override {
        begin_change(path);
        for (const std::string& inner : paths_within(path)) files.erase(inner);
    }

private:
    void begin_change(const std::string& path) {
        if (read_only) throw DiskError("cannot change " + path + ": Read-only file system");
        if (--changes_left < 0) throw DiskError("cannot change " + path + ": Input/output error");
    }

    File& existing(const std::string& path) {
        if (!files.contains(path)) throw DiskError("cannot open " + path + ": No such file or directory");
        return files[path];
    }

    std::vector<std::string> paths_within(const std::string& top) const {
        std::vector<std::string> paths;
        for (const auto& [path, file] : files) {
            if (path == top || path.starts_with(top + "/")) paths.push_back(path);
        }
        return paths;
    }
};

}  // namespace lair::journal
