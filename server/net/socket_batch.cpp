#include "net/socket_batch.h"

#include <liburing.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>

#include <vector>

#include "core/prefetch.h"
#include "net/socket_link.h"

namespace lair::net {
namespace {

constexpr size_t kMostCalls = 128;
constexpr size_t kBatchedReadBytes = 256;  // a few ticks of a player's inputs
// More than this at a time is not worth a copy to save a call.
constexpr size_t kBatchedWriteBytes = 2048;

// No call waits, so each has ended when `run` returns.
class SocketBatch final : public LinkBatch {
public:
    ~SocketBatch() override {
        if (is_open_) io_uring_queue_exit(&ring_);
    }

    bool open() {
        constexpr unsigned kFlags =
            IORING_SETUP_SUBMIT_ALL | IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN;
        return is_open_ = io_uring_queue_init(kMostCalls, &ring_, kFlags) == 0;
    }

    void poll(std::span<Link* const> links) override {
        if (!is_open_) return LinkBatch::poll(links);
        calls_.clear();
        for (size_t index = 0; index < links.size(); ++index) {
            prefetch(links[std::min(index + 4, links.size() - 1)], Link::kHotBytes);
            if (auto* socket = dynamic_cast<SocketLink*>(links[index])) {
                calls_.push_back({socket, calls_.size() * kBatchedReadBytes, kBatchedReadBytes});
            } else {
                links[index]->poll();
            }
            if (calls_.size() == kMostCalls || index + 1 == links.size()) read();
        }
    }

    void flush(std::span<const Packet> packets) override {
        if (!is_open_) return LinkBatch::flush(packets);
        calls_.clear();
        out_.clear();
        for (size_t index = 0; index < packets.size(); ++index) {
            prefetch(packets[std::min(index + 4, packets.size() - 1)].link, Link::kHotBytes);
            const auto& [link, message] = packets[index];
            if (!message.empty()) link->send(message);
            auto* socket = dynamic_cast<SocketLink*>(link);
            const size_t offset = out_.size();
            if (socket != nullptr && socket->stream().hand_over(out_, kBatchedWriteBytes)) {
                calls_.push_back({socket, offset, out_.size() - offset});
            } else {
                link->flush();
            }
            if (calls_.size() == kMostCalls || index + 1 == packets.size()) write();
        }
    }

private:
    struct Call {
        SocketLink* link = nullptr;
        size_t offset = 0;  // in `in_` or `out_`
        size_t size = 0;
        int result = -EAGAIN;
    };

    void read() {
        run([&](io_uring_sqe* entry, const Call& call) {
            io_uring_prep_recv(entry, call.link->stream().descriptor(), &in_[call.offset], call.size,
                               MSG_DONTWAIT);
        });
        for (const Call& call : calls_) {
            Stream& stream = call.link->stream();
            stream.note_read(&in_[call.offset], call.result);
            if (call.result == static_cast<int>(call.size)) stream.poll();
            call.link->decode();
        }
        calls_.clear();
    }

    void write() {
        run([&](io_uring_sqe* entry, const Call& call) {
            io_uring_prep_send(entry, call.link->stream().descriptor(), &out_[call.offset], call.size,
                               MSG_DONTWAIT | MSG_NOSIGNAL);
        });
        for (const Call& call : calls_) {
            if (call.result != static_cast<int>(call.size))
                call.link->stream().take_back({&out_[call.offset], call.size}, call.result);
        }
        calls_.clear();
        out_.clear();
    }

    // If the ring fails, the calls that it did not make count as finding their sockets busy, and it is
    // replaced.
    template <class Prepare>
    void run(Prepare prepare) {
        if (!is_open_) return;
        for (Call& call : calls_) {
            io_uring_sqe* entry = io_uring_get_sqe(&ring_);
            prepare(entry, call);
            io_uring_sqe_set_data(entry, &call);
        }
        for (auto left = static_cast<unsigned>(calls_.size()); left > 0;) {
            const int status = io_uring_submit_and_wait(&ring_, left);
            std::array<io_uring_cqe*, kMostCalls> ends;  // NOLINT(*-member-init): the next line fills it
            const unsigned count = io_uring_peek_batch_cqe(&ring_, ends.data(), left);
            for (const io_uring_cqe* end : std::span(ends).first(count))
                static_cast<Call*>(io_uring_cqe_get_data(end))->result = end->res;
            io_uring_cq_advance(&ring_, count);
            left -= count;
            if (status >= 0 || status == -EINTR) continue;
            io_uring_queue_exit(&ring_);
            open();
            return;
        }
    }

    io_uring ring_{};
    bool is_open_ = false;
    std::vector<Call> calls_;
    std::vector<char> in_ = std::vector<char>(kMostCalls * kBatchedReadBytes);
    std::string out_;
};

}  // namespace

std::unique_ptr<LinkBatch> make_socket_batch() {
    auto batch = std::make_unique<SocketBatch>();
    return batch->open() ? std::move(batch) : nullptr;
}

}  // namespace lair::net
