// Preloaded into a server, it makes the disk under LAIR_DATA fail while a file lies beside that folder. With
// DATA.full, writes fail. With DATA.remote they seem to work and close() fails, as on a full network disk.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

bool fails(int descriptor, const char* how) {
    const char* const data = std::getenv("LAIR_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets one
    if (data == nullptr || (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_WRONLY) return false;
    std::error_code ignored;
    const std::string path =
        std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored);
    return path.starts_with(std::string(data) + "/") &&
           std::filesystem::exists(std::string(data) + how, ignored);
}

int no_space() {
    errno = ENOSPC;
    return -1;
}

// A file is written and closed on one thread.
bool& has_dropped_bytes() {
    thread_local bool has_dropped = false;
    return has_dropped;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" ssize_t write(int descriptor, const void* bytes, size_t count) {
    if (fails(descriptor, ".full")) return no_space();
    if (!fails(descriptor, ".remote")) return syscall(SYS_write, descriptor, bytes, count);
    has_dropped_bytes() = true;
    return static_cast<ssize_t>(count);
}

extern "C" int close(int descriptor) {
    const auto status = static_cast<int>(syscall(SYS_close, descriptor));
    if (!has_dropped_bytes()) return status;
    has_dropped_bytes() = false;
    return no_space();
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
