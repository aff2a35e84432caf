// Frames and sequences of messages, through the real links into a room. The first byte picks the transport
// and how many bytes arrive in a tick.
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "content/world_file.h"
#include "fuzzing/fuzz.h"
#include "game/validate.h"
#include "net/websocket.h"
#include "room/hello.h"
#include "room/room.h"
#include "wire/framing.h"

namespace lair::fuzzing {
namespace {

std::unique_ptr<Link> open_link(net::Closer& closer, int descriptor, bool is_websocket) {
    net::Stream stream(descriptor, {});
    if (!is_websocket) return net::make_tcp_link(closer, std::move(stream));
    const net::Request handshake{.method = "GET",
                                 .headers = {{"host", "lair"},
                                             {"connection", "upgrade"},
                                             {"upgrade", "websocket"},
                                             {"sec-websocket-version", "13"},
                                             {"sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="}}};
    return net::accept_websocket(closer, std::move(stream), handshake, "");
}

// Says whether there is more to do with this link.
bool greet(room::Room& room, std::unique_ptr<Link>& link) {
    link->poll();
    const Link::Incoming first = link->next();
    if (first.status != Link::Status::kMessage) return first.status == Link::Status::kNothing;
    v1::Hello hello;
    if (room::read_hello(first.message, hello) || room::check_name(hello.name())) return false;
    using enum room::Admission::Purpose;
    const auto watcher = hello.open_private_room() ? kDebugger : kSpectator;
    return !room.join({hello.name(), hello.spectate() ? watcher : kPlayer, hello.player_class()}, link);
}

bool run_session(std::string_view bytes) {
    constexpr int kMostTicks = 40;
    static const auto world = content::load_world("foundry", {"server/worlds"}).definition;
    std::array<int, 2> ends{};
    if (bytes.empty() || socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) != 0) return false;
    const auto mode = static_cast<uint8_t>(bytes[0]);
    bytes.remove_prefix(1);
    net::Loop loop;
    net::Closer closer(loop, {});
    room::Room room(world, {});
    std::unique_ptr<Link> link = open_link(closer, ends[0], mode % 2 == 1);
    for (int tick = 0; tick < kMostTicks && !bytes.empty(); ++tick) {
        const std::string_view piece = bytes.substr(0, 1 + size_t{mode} / 2 * mode / 4);
        bytes.remove_prefix(piece.size());
        send(ends[1], piece.data(), piece.size(), MSG_NOSIGNAL);
        if (link && !greet(room, link)) break;
        room.tick();
    }
    if (const std::string violation = game::find_violation(room.game()); !violation.empty())
        throw std::logic_error(violation);
    const bool is_seated = room.occupancy().players + room.occupancy().spectators > 0;
    close(ends[1]);
    room.close({v1::Close::REASON_SHUTDOWN, "Over."});
    return is_seated;
}

std::vector<std::string> session_seeds() {
    std::array<v1::ClientMessage, 6> messages;
    messages[0].mutable_hello()->set_protocol_version(1);
    messages[0].mutable_hello()->set_name("fuzzer");
    v1::Input& input = *messages[1].mutable_input();
    input.set_move_x(1000);
    input.set_buttons(3);
    input.set_view_delay(300);
    input.set_target_id(2);
    input.mutable_target_point()->set_x(900);
    messages[2].mutable_say()->set_text("hello");
    messages[3].mutable_ping()->set_nonce(1);
    messages[4].mutable_watch();
    messages[5].mutable_input()->set_ack_tick(1);
    std::string tcp = "\x08";
    std::string websocket = "\x09";
    for (const v1::ClientMessage& message : messages) {
        const std::string body = message.SerializeAsString();
        wire::append_frame(tcp, body);
        // A whole binary frame, masked with zeros.
        websocket += std::string{'\x82', static_cast<char>(0x80 + body.size()), 0, 0, 0, 0} + body;
    }
    return {tcp, websocket};
}

}  // namespace

FuzzTarget session_target() { return {"session", run_session, session_seeds}; }

}  // namespace lair::fuzzing
