#include "room/seat.h"

#include <algorithm>
#include <utility>

#include "replication/units.h"

namespace lair::room {
namespace {

constexpr int64_t kPingSeconds = 2;  // of silence

int64_t largest_burst(int32_t tick_rate, Timeouts timeouts) {
    return int64_t{limits::kMessagesPerTick} * tick_rate * timeouts.stall_seconds;
}

// Players are in the order of their serials. A wish of 0 is for the next.
EntityId choose_followed(const game::Game& game, uint32_t followed, std::optional<uint32_t> wish) {
    if (game.players.empty()) return {};
    if (wish && game::find_player(game, *wish) != nullptr) followed = *wish;
    if (wish == 0U) ++followed;
    const auto found =
        std::partition_point(game.players.begin(), game.players.end(),
                             [&](const game::Player& player) { return player.id.serial < followed; });
    return (found == game.players.end() ? game.players.front() : *found).id;
}

Fixed from_wire(int32_t position) {
    constexpr int32_t kFurthest = limits::kDistance * wire::kPositionUnits;
    return {std::clamp(position, -kFurthest, kFurthest) * replication::kRawPerPositionUnit};
}

}  // namespace

Seat::Seat(std::unique_ptr<Link> link, const Admission& admission, int32_t tick_rate, Timeouts timeouts,
           const SharedState& shared)
    : link_(std::move(link)),
      viewer_{.sees_all = admission.purpose == Admission::Purpose::kDebugger},
      tick_rate_(tick_rate),
      timeouts_(timeouts),
      pacer_(tick_rate),
      heard_at_(shared.now),
      progress_at_(shared.now),
      pinged_at_(shared.now),
      next_line_(shared.chat.end()),
      next_presence_(shared.presence.end()),
      cold_(std::make_unique<ColdData>(
          ColdData{admission.name,
                   {admission.resume_token, admission.guest_key, false, viewer_.sees_all},
                   admission.may_spectate})),
      inputs_(tick_rate) {}

void Seat::start_over(EntityId player, int32_t tick_rate) {
    viewer_.player = player;
    view_ = {};
    cold_->scripts.start_over();
    inputs_.rebind(player);
    is_welcome_due_ = true;
    if (std::exchange(tick_rate_, tick_rate) == tick_rate) return;
    inputs_ = InputQueue(tick_rate);
    pacer_ = Pacer(tick_rate);
}

std::optional<Closing> Seat::read(google::protobuf::Arena& arena, SharedState& shared) {
    if (has_asked_ && cold_->closing) return cold_->closing;
    const size_t requests = shared.requests.size();
    std::optional<Closing> closing = read_messages(arena, shared);
    if (!closing || shared.requests.size() == requests) return closing;
    // A player has to be there for the tick that handles what it asked.
    cold_->closing = std::move(closing);
    return std::nullopt;
}

std::optional<Closing> Seat::read_messages(google::protobuf::Arena& arena, SharedState& shared) {
    const int64_t now = shared.now;
    while (true) {
        const Link::Incoming incoming = link_->next();
        switch (incoming.status) {
            case Link::Status::kNothing: return check_timeouts(now);
            case Link::Status::kGone: return Closing{};
            case Link::Status::kTooLarge: return frame_too_large();
            case Link::Status::kFlooded: return too_many_messages();
            case Link::Status::kMessage: break;
        }
        heard_at_ = now;
        shared.received_bytes += static_cast<int64_t>(incoming.message.size());
        if (!message_rate_.allow(now * limits::kMessagesPerTick, 1, largest_burst(tick_rate_, timeouts_)))
            return too_many_messages();
        auto& message = *google::protobuf::Arena::CreateMessage<v1::ClientMessage>(&arena);
        if (!message.ParseFromArray(incoming.message.data(), static_cast<int>(incoming.message.size()))) {
            return Closing{v1::Close::REASON_BAD_MESSAGE, "A message was not a valid ClientMessage."};
        }
        if (std::optional<Closing> closing = handle(message, shared)) return closing;
    }
}

std::optional<Closing> Seat::handle(const v1::ClientMessage& message, SharedState& shared) {
    if (message.has_input()) return handle_input(message.input(), shared.now);
    if (message.has_hello())
        return Closing{v1::Close::REASON_BAD_MESSAGE, "A connection has one Hello only."};
    if (message.has_leave()) return Closing{.said_goodbye = true};
    if (message.has_say()) say(message.say().text(), shared);
    if (message.has_request()) {
        has_asked_ = true;
        if (auto request = cold_->scripts.admit(message.request(), player(), view_, shared.tick, tick_rate_))
            shared.requests.push_back(std::move(*request));
    }
    if (message.has_watch()) {
        cold_->wish = message.watch().player_id();
        if (viewer_.sees_all) cold_->map = message.watch().map();
    }
    if (message.has_ping()) {
        v1::ServerMessage pong;
        pong.mutable_pong()->set_nonce(message.ping().nonce());
        answer(pong.SerializeAsString());
    }
    return std::nullopt;
}

void Seat::answer(std::string message) {
    if (answers_.size() < limits::kMessagesPerTick) answers_.push_back(std::move(message));
}

void Seat::say(const std::string& text, SharedState& shared) {
    RateLimit<int64_t> rate = cold_->chat_rate;
    const bool is_too_fast = !rate.allow(shared.now, tick_rate_, int64_t{limits::kChatBurst} * tick_rate_);
    if (std::optional<std::string> refusal = refuse_line(text, is_too_fast)) {
        ++shared.refused_lines;
        answer(std::move(*refusal));
        return;
    }
    cold_->chat_rate = rate;
    shared.chat.add(encode_line(player().serial, cold_->name, text));
}

std::optional<Closing> Seat::handle_input(const v1::Input& input, int64_t now) {
    static_assert(game::PlayerInput::kFullSpeed == wire::kFullSpeed);
    if (input.ack_tick() > static_cast<uint64_t>(latest_sent_.count)) {
        return Closing{v1::Close::REASON_BAD_MESSAGE, "Input.ack_tick names a snapshot that was not sent."};
    }
    if (pacer_.acknowledge({static_cast<int64_t>(input.ack_tick())}, now)) progress_at_ = now;
    game::PlayerInput intent{player(), input.move_x(), input.move_y(), input.buttons()};
    if (input.has_aim()) intent.aim = Angle{static_cast<uint16_t>(input.aim())};
    if (input.has_target_point()) {
        intent.target_point =
            origin_ + Vec2{from_wire(input.target_point().x()), from_wire(input.target_point().y())};
        if (viewer_.sees_all) viewer_.eye = *intent.target_point;
    }
    if (input.target_id() != 0) intent.target = view_.find(input.target_id());
    static_assert(sim::kRewindSteps == wire::kViewDelaySteps);
    if (input.ack_tick() != 0) {
        intent.seen = std::max<int64_t>(
            1, static_cast<int64_t>(input.ack_tick()) * wire::kViewDelaySteps - input.view_delay());
    }
    inputs_.push(input.sequence(), intent);
    return std::nullopt;
}

std::optional<Closing> Seat::check_timeouts(int64_t now) {
    const size_t queued = link_->queued();
    if (queued < std::exchange(queued_, queued) || (queued == 0 && !pacer_.is_waiting())) progress_at_ = now;
    if (now - heard_at_ > int64_t{timeouts_.silence_seconds} * tick_rate_) {
        return Closing{v1::Close::REASON_SILENT,
                       "The client sent nothing for " + std::to_string(timeouts_.silence_seconds) + " s."};
    }
    if (now - progress_at_ > int64_t{timeouts_.stall_seconds} * tick_rate_) {
        return Closing{v1::Close::REASON_NOT_READING,
                       "The client acknowledged no snapshot (Input.ack_tick) for " +
                           std::to_string(timeouts_.stall_seconds) + " s."};
    }
    return std::nullopt;
}

void Seat::find_debuggers_viewpoint(const map::Atlas& atlas) {
    const map::Atlas::Map& map = atlas.maps()[game::index_of(atlas.maps(), cold_->map).value_or(0)];
    const Vec2 local = viewer_.eye - origin_;
    viewer_.eye = map.origin() + Vec2{std::clamp(local.x, {}, Fixed::of(map.area.width - 1)),
                                      std::clamp(local.y, {}, Fixed::of(map.area.height - 1))};
}

void Seat::find_viewpoint(const game::Game& game) {
    const map::Atlas& atlas = game.world.config->atlas;
    if (viewer_.sees_all) {
        find_debuggers_viewpoint(atlas);
    } else {
        EntityId followed = player();
        if (!followed) {
            followed = choose_followed(game, cold_->followed, std::exchange(cold_->wish, std::nullopt));
            cold_->followed = followed.serial;
        }
        viewer_.watching = followed ? game::viewpoint(game, followed) : EntityId{};
        if (followed) viewer_.eye = game.world.bodies[viewer_.watching.slot].position;
    }
    const map::MapIndex map = atlas.index_at(viewer_.eye);
    if (std::exchange(map_, map) != map) start_over(player(), tick_rate_);
    if (is_welcome_due_) origin_ = atlas.maps()[map].origin();
}

size_t Seat::send_welcome(const replication::Welcome& welcome) {
    const auto [head, map] = welcome.for_player(player().serial, cold_->facts, map_);
    link_->send_shared(head, map);
    cold_->facts.guest_key.clear();
    cold_->facts.returned = static_cast<bool>(player());
    is_welcome_due_ = false;
    return map->size();
}

void Seat::send_room_messages(const SharedState& shared) {
    const auto send_from = [&](const MessageLog& log, uint64_t& next) {
        for (next = std::max(next, log.begin()); next < log.end(); ++next) link_->send(log[next]);
    };
    send_from(shared.presence, next_presence_);
    send_from(shared.chat, next_line_);
    for (const std::string& message : answers_) link_->send(message);
    answers_.clear();
    if (shared.paused != was_told_paused_ || (shared.paused && shared.now % tick_rate_ == 0)) {
        was_told_paused_ = shared.paused;
        v1::ServerMessage message;
        message.mutable_pause()->set_paused(shared.paused);
        link_->send(message.SerializeAsString());
    }
    if (shared.now - std::max(heard_at_, pinged_at_) >= kPingSeconds * tick_rate_) ping(shared.now);
}

void Seat::ping(int64_t now) {
    pinged_at_ = now;
    v1::ServerMessage message;
    message.mutable_ping()->set_nonce(now);
    link_->send(message.SerializeAsString());
}

bool Seat::catch_up(const game::Game& game, const replication::Welcome& welcome, const SharedState& shared,
                    size_t& welcomed) {
    if (link_->queued() != 0) return false;
    if (is_welcome_due_ && welcomed >= limits::kWelcomeBytesPerTick) {
        // Neither end may take the wait for the other's silence.
        progress_at_ = shared.now;
        if (shared.now - pinged_at_ >= tick_rate_) ping(shared.now);
        return false;
    }
    if (is_welcome_due_) welcomed += send_welcome(welcome);
    send_room_messages(shared);
    if (game.machine || has_asked_) cold_->scripts.send(*link_, game, player());
    return !pacer_.is_behind(shared.now);
}

void Seat::write(replication::SnapshotWriter& writer, int64_t now, replication::MessageWriter& out) {
    writer.write(view_, viewer_, inputs_.progress(), out);
    pacer_.sent(view_.tick, now);
    latest_sent_ = std::max(latest_sent_, view_.tick);
}

void Seat::prefetch_link() const {
    prefetch(link_.get(), Link::kHotBytes);
    pacer_.prefetch_samples();
}

void Seat::prefetch_view() const {
    constexpr size_t kViewHead = 8192;
    prefetch(view_.entries.data(), std::min(kViewHead, view_.entries.size() * sizeof(view_.entries[0])));
}

}  // namespace lair::room
