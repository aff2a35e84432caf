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
ssize_t transfer(long call, int descriptor, auto* bytes, size_t size) {
    const ssize_t result =
        syscall(call, descriptor, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL, nullptr, nullptr);
    return result < 0 ? -errno : result;
}

bool would_block(ssize_t result) { return result == -EAGAIN || result == -EINTR; }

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
      bulk_(std::move(other.bulk_)),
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
    note_read(buffer.data(), transfer(SYS_recvfrom, descriptor_, buffer.data(), buffer.size()));
}

void Stream::note_read(const char* bytes, ssize_t result) {
    if (result > 0) {
        take_in({bytes, static_cast<size_t>(result)});
    } else if (!would_block(result)) {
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

void Stream::send_shared(std::shared_ptr<const std::string> bytes) {
    if (bulk_) {
        outbox_ += *bytes;
        return;
    }
    bulk_ = std::make_unique<Bulk>(Bulk{outbox_.substr(sent_), std::move(bytes)});
    bulk_->rest = *bulk_->bytes;
    empty_outbox();
}

size_t Stream::write(std::string_view bytes) {
    if (bytes.empty()) return 0;
    return note_written(bytes, transfer(SYS_sendto, descriptor_, bytes.data(), bytes.size()));
}

size_t Stream::note_written(std::string_view bytes, ssize_t result) {
    if (result >= 0) return result;
    if (would_block(result)) return 0;
    gone_ = true;
    return bytes.size();
}

void Stream::empty_outbox() {
    outbox_.clear();
    if (outbox_.capacity() > spare_outbox.capacity() && outbox_.capacity() <= kKeptBytes)
        outbox_.swap(spare_outbox);
    free_buffer(outbox_);
    sent_ = 0;
}

void Stream::flush() {
    if (bulk_) [[unlikely]] {
        bulk_->before.erase(0, write(bulk_->before));
        if (bulk_->before.empty()) bulk_->rest.remove_prefix(write(bulk_->rest));
        if (!bulk_->before.empty() || !bulk_->rest.empty()) return;
        bulk_.reset();
    }
    if (queued() == 0) return;
    sent_ += write(std::string_view(outbox_).substr(sent_));
    if (queued() == 0) empty_outbox();
}

bool Stream::hand_over(std::string& batch, size_t most) {
    if (bulk_ || queued() == 0 || queued() > most) return false;
    batch.append(outbox_, sent_);
    empty_outbox();
    return true;
}

void Stream::take_back(std::string_view bytes, ssize_t result) {
    outbox_ = bytes.substr(note_written(bytes, result));
}

void Stream::finish_sending() const { shutdown(descriptor_, SHUT_WR); }

}  // namespace lair::net
