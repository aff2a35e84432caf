#include "net/stream.h"

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

namespace lair::net {
namespace {

// The most that one poll reads. The rest waits in the kernel, which slows the sender.
constexpr size_t kReadBytes = size_t{32} << 10;
// A buffer that a map or a burst has grown past this is given back.
constexpr size_t kKeptBytes = size_t{8} << 10;

// recv and send themselves are cancellation points, which costs two atomic operations on each call once a
// process has a second thread.
ssize_t transfer(long call, int descriptor, char* bytes, size_t size) {
    return syscall(call, descriptor, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL, nullptr, nullptr);
}

bool would_block() { return errno == EAGAIN || errno == EINTR; }

void empty_out(std::string& buffer) {
    buffer.clear();
    if (buffer.capacity() > kKeptBytes) buffer.shrink_to_fit();
}

}  // namespace

Stream::Stream(int descriptor, Peer peer) : descriptor_(descriptor), peer_(std::move(peer)) {}

Stream::Stream(Stream&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      gone_(other.gone_),
      inbox_(std::move(other.inbox_)),
      taken_(other.taken_),
      outbox_(std::move(other.outbox_)),
      sent_(other.sent_),
      peer_(std::move(other.peer_)) {}

Stream::~Stream() {
    if (descriptor_ >= 0) close(descriptor_);
}

void Stream::poll() {
    if (taken_ == inbox_.size()) {
        empty_out(inbox_);
    } else {
        inbox_.erase(0, taken_);
    }
    taken_ = 0;
    std::array<char, kReadBytes> buffer;  // NOLINT(*-member-init): recv fills it
    const ssize_t size = transfer(SYS_recvfrom, descriptor_, buffer.data(), buffer.size());
    if (size > 0) {
        inbox_.append(buffer.data(), size);
    } else if (size == 0 || !would_block()) {
        gone_ = true;
    }
}

void Stream::flush() {
    if (queued() == 0) return;
    const ssize_t size = transfer(SYS_sendto, descriptor_, outbox_.data() + sent_, queued());
    if (size >= 0) {
        sent_ += size;
    } else if (!would_block()) {
        gone_ = true;
        sent_ = outbox_.size();
    }
    if (queued() > 0) return;
    empty_out(outbox_);
    sent_ = 0;
}

void Stream::finish_sending() const { shutdown(descriptor_, SHUT_WR); }

}  // namespace lair::net
