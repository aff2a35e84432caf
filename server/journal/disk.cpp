#include "journal/disk.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <future>
#include <optional>
#include <system_error>
#include <utility>

namespace lair::journal {
namespace {

namespace fs = std::filesystem;

void refuse_on(std::error_code fault, const std::string& verb, const std::string& path) {
    if (fault) throw DiskError("cannot " + verb + " " + path + ": " + fault.message());
}

void refuse_if(bool failed, const char* verb, const std::string& path) {
    if (failed) refuse_on({errno, std::generic_category()}, verb, path);
}

void make_folder(const std::string& folder) {
    std::error_code fault;
    fs::create_directories(folder, fault);
    refuse_on(fault, "make", folder);
}

struct Descriptor {
    // Recordings hold accounts and the codes of private rooms.
    static constexpr mode_t kOwnerOnly = 0600;

    Descriptor(const std::string& path, int flags)
        : number(open(path.c_str(), flags | O_CLOEXEC, kOwnerOnly)) {
        refuse_if(number < 0, "open", path);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number >= 0) close(number);
    }

    // A network disk may say only now that it is full, and a later sync will not say so again.
    void finish(const std::string& path) { refuse_if(close(std::exchange(number, -1)) != 0, "write", path); }

    int number;
};

// It holds no file open between calls, so rooms take none of the descriptors that clients need.
class RealDisk : public Disk {
public:
    bool lock(const std::string& folder) override {
        make_folder(folder);
        // On the folder itself, which works on a read-only disk too.
        if (flock(locked_.emplace(folder, O_RDONLY | O_DIRECTORY).number, LOCK_EX | LOCK_NB) == 0)
            return true;
        refuse_if(errno != EWOULDBLOCK, "lock", folder);
        return false;
    }

    std::vector<Entry> list(const std::string& folder) override {
        std::vector<Entry> entries;
        std::error_code fault;
        for (fs::directory_iterator next(folder, fault); !fault && next != fs::directory_iterator();
             next.increment(fault)) {
            std::error_code no_size;
            const uintmax_t bytes = next->file_size(no_size);
            entries.push_back({next->path().filename(), no_size ? 0 : bytes, next->is_directory(no_size)});
        }
        if (fault != std::errc::no_such_file_or_directory && fault != std::errc::not_a_directory)
            refuse_on(fault, "list", folder);
        std::sort(entries.begin(), entries.end(),
                  [](const Entry& a, const Entry& b) { return a.name < b.name; });
        return entries;
    }

    std::string read(const std::string& path) override {
        constexpr size_t kChunk = size_t{1} << 16;
        const Descriptor file(path, O_RDONLY);
        std::string bytes;
        for (ssize_t count = 1; count != 0;) {
            const size_t size = bytes.size();
            bytes.resize(size + kChunk);
            count = ::read(file.number, &bytes[size], kChunk);
            refuse_if(count < 0 && errno != EINTR, "read", path);
            bytes.resize(size + std::max<ssize_t>(count, 0));
        }
        return bytes;
    }

    void write(const std::string& path, uint64_t offset, std::string_view bytes) override {
        if (offset == 0) make_folder(fs::path(path).parent_path());
        Descriptor file(path, O_WRONLY | O_APPEND | (offset == 0 ? O_CREAT : 0));
        const auto start = static_cast<off_t>(offset);
        refuse_if(lseek(file.number, 0, SEEK_END) != start && ftruncate(file.number, start) != 0, "trim",
                  path);
        while (!bytes.empty()) {
            const ssize_t count = ::write(file.number, bytes.data(), bytes.size());
            refuse_if(count < 0 && errno != EINTR, "write", path);
            bytes.remove_prefix(std::max<ssize_t>(count, 0));
        }
        file.finish(path);
    }

    void sync(const std::string& path) override {
        const Descriptor file(path, O_RDONLY);
        refuse_if(fsync(file.number) != 0, "sync", path);
    }

    // Syncs that wait side by side share the file system's commits. One after another, a few hundred rooms
    // would need more than their second.
    std::map<std::string, std::string> sync_all(const std::set<std::string>& paths) override {
        constexpr size_t kMostAtOnce = 64;
        if (paths.size() < 2) return Disk::sync_all(paths);
        std::vector<std::set<std::string>> shares(std::min(kMostAtOnce, paths.size()));
        size_t turn = 0;
        for (const std::string& path : paths) shares[turn++ % shares.size()].insert(path);
        std::vector<std::future<std::map<std::string, std::string>>> answers;
        answers.reserve(shares.size());
        for (const std::set<std::string>& share : shares)
            answers.push_back(std::async([this, &share] { return Disk::sync_all(share); }));
        std::map<std::string, std::string> faults;
        for (auto& answer : answers) faults.merge(answer.get());
        return faults;
    }

    void rename(const std::string& from, const std::string& to) override {
        make_folder(fs::path(to).parent_path());
        std::error_code fault;
        fs::rename(from, to, fault);
        refuse_on(fault, "rename", from);
    }

    void remove(const std::string& path) override {
        std::error_code fault;
        fs::remove_all(path, fault);
        refuse_on(fault, "remove", path);
    }

private:
    std::optional<Descriptor> locked_;
};

}  // namespace

std::map<std::string, std::string> Disk::sync_all(const std::set<std::string>& paths) {
    std::map<std::string, std::string> faults;
    for (const std::string& path : paths) {
        try {
            sync(path);
        } catch (const DiskError& fault) {
            faults[path] = fault.what();
        }
    }
    return faults;
}

std::unique_ptr<Disk> real_disk() { return std::make_unique<RealDisk>(); }

}  // namespace lair::journal
