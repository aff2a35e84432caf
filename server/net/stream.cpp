#include "net/stream.h"

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace lair::net {
namespace {

// The most that one poll reads. The rest waits in the kernel, which slows the sender.
constexpr size_t kReadBytes = size_t{32} << 10;
// An outbox that a map or a burst has grown past this is not kept as the spare.
constexpr size_t kKeptBytes = size_t{64} << 10;

// The thread's streams pass one outbox from each to the next, so it stays in the cache.
thread_local std::string spare_outbox;

// recv and send themselves are cancellation points, which costs two atomic operations on each call once a
// process has a second thread.
ssize_t transfer(long call, int descriptor, char* bytes, size_t size) {
    return syscall(call, descriptor, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL, nullptr, nullptr);
}

bool would_block() { return errno == EAGAIN || errno == EINTR; }

bool is_on_heap(const std::string& buffer) { return buffer.capacity() > std::string().capacity(); }

void free_buffer(std::string& buffer) {
    if (is_on_heap(buffer)) std::string().swap(buffer);
    buffer.clear();
}

}  // namespace

Stream::Stream(int descriptor, Peer peer) : descriptor_(descriptor), peer_(std::move(peer)) {}

Stream::Stream(Stream&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      gone_(other.gone_),
      sent_(other.sent_),
      outbox_(std::move(other.outbox_)),
      peer_(std::move(other.peer_)) {
    const size_t size = other.unread_.size();
    if (other.large_inbox_.empty()) {
        small_inbox_ = other.small_inbox_;
        unread_ = {small_inbox_.data() + (other.unread_.data() - other.small_inbox_.data()), size};
    } else {
        large_inbox_ = std::move(other.large_inbox_);
        unread_ = std::string_view(large_inbox_).substr(large_inbox_.size() - size);
    }
}

Stream::~Stream() {
    if (descriptor_ >= 0) close(descriptor_);
}

void Stream::poll() {
    std::array<char, kReadBytes> buffer;  // NOLINT(*-member-init): recv fills it
    const ssize_t size = transfer(SYS_recvfrom, descriptor_, buffer.data(), buffer.size());
    if (size > 0) {
        take_in({buffer.data(), static_cast<size_t>(size)});
    } else if (size == 0 || !would_block()) {
        gone_ = true;
    }
}

void Stream::take_in(std::string_view bytes) {
    if (unread_.empty() && bytes.size() <= small_inbox_.size()) {
        if (!large_inbox_.empty()) free_buffer(large_inbox_);
        std::copy(bytes.begin(), bytes.end(), small_inbox_.begin());
        unread_ = {small_inbox_.data(), bytes.size()};
        return;
    }
    if (large_inbox_.empty()) {
        large_inbox_ = unread_;
    } else {
        large_inbox_.erase(0, large_inbox_.size() - unread_.size());
    }
    unread_ = large_inbox_.append(bytes);
}

std::string& Stream::outbox() {
    if (outbox_.empty() && !is_on_heap(outbox_)) outbox_.swap(spare_outbox);
    return outbox_;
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
    outbox_.clear();
    if (outbox_.capacity() > spare_outbox.capacity() && outbox_.capacity() <= kKeptBytes)
        outbox_.swap(spare_outbox);
    free_buffer(outbox_);
    sent_ = 0;
}

void Stream::finish_sending() const { shutdown(descriptor_, SHUT_WR); }

}  // namespace lair::net
