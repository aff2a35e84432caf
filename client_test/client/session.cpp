#include "client/session.h"

#include <array>
#include <cstddef>
#include <utility>

#include "client/text.h"
#include "wire/constants.h"
#include "wire/framing.h"

namespace lair::client {
namespace {

// Minutes of input at the highest tick rate.
constexpr size_t kMaxOutgoing = size_t{1} << 20;

// Holds an ordinary snapshot, which is then parsed with no allocation.
constexpr size_t kArenaBytes = 8192;

// Far above any server's, and low enough that a loop which sends an input a tick keeps up.
constexpr uint32_t kMaxTickRate = 1000;

}  // namespace

Session::Session(v1::Hello hello) {
    hello.set_protocol_version(wire::kProtocolVersion);
    v1::ClientMessage message;
    *message.mutable_hello() = std::move(hello);
    send(message);
}

void Session::receive(std::string_view bytes, const SnapshotHandler& on_snapshot) {
    if (ending_) return;
    if (!unfinished_.empty()) bytes = unfinished_.append(bytes);
    try {
        while (!ending_) {
            const wire::Frame frame = wire::take_frame(bytes, wire::kMaxServerFrame);
            if (frame.status == wire::Frame::Status::kIncomplete) break;
            if (frame.status == wire::Frame::Status::kTooLarge) throw ProtocolError("a message is too large");
            handle(frame.message, on_snapshot);
        }
    } catch (const ProtocolError& error) {
        const std::string what =
            welcomed_ ? "the server broke the protocol: " : "this is not a Lair server: ";
        end(Ending::Cause::kProtocolError, what + error.what());
    }
    if (bytes.data() == unfinished_.data()) return;
    // A fresh string gives back the room that a large map took.
    std::string(bytes).swap(unfinished_);
}

void Session::handle(std::string_view frame, const SnapshotHandler& on_snapshot) {
    alignas(std::max_align_t) std::array<char, kArenaBytes> block;
    google::protobuf::Arena arena(block.data(), block.size());
    v1::ServerMessage& message = *v1::ServerMessage::default_instance().New(&arena);
    if (!message.ParseFromArray(frame.data(), static_cast<int>(frame.size()))) {
        throw ProtocolError("a message does not parse");
    }

    if (message.has_snapshot()) {
        if (!welcomed_) throw ProtocolError("a snapshot came before the Welcome");
        view_.apply(message.snapshot());
        if (on_snapshot) on_snapshot(view_);
    } else if (message.has_welcome()) {
        const uint32_t rate = message.welcome().tick_rate();
        if (rate == 0 || rate > kMaxTickRate) throw ProtocolError("the tick rate is " + std::to_string(rate));
        view_.reset(message.welcome());
        welcomed_ = true;
    } else if (message.has_ping()) {
        v1::ClientMessage reply;
        reply.mutable_pong()->set_nonce(message.ping().nonce());
        send(reply);
    } else if (message.has_close()) {
        const v1::Close& close = message.close();
        const std::string fallback =
            "the server ended the session, with reason " + std::to_string(close.reason());
        end(Ending::Cause::kClosed, close.message().empty() ? fallback : close.message(), close);
    }
}

uint32_t Session::send_input(v1::Input input) {
    if (!playing()) return 0;
    input.set_sequence(++sequence_);
    input.set_ack_tick(view_.tick());
    v1::ClientMessage message;
    *message.mutable_input() = std::move(input);
    send(message);
    return sequence_;
}

void Session::send(const v1::ClientMessage& message) {
    wire::append_frame(outgoing_, message.SerializeAsString());
    if (outgoing_.size() > kMaxOutgoing) lose("the server has stopped reading");
}

void Session::end(Ending::Cause cause, std::string_view why, const v1::Close& close) {
    if (!ending_) ending_ = Ending{cause, printable(why), close};
}

}  // namespace lair::client
