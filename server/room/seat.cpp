#include "room/seat.h"

#include <algorithm>
#include <utility>

#include "core/prefetch.h"
#include "replication/units.h"

namespace lair::room {
namespace {

constexpr int64_t kPingSeconds = 2;  // of silence

int64_t largest_burst(int32_t tick_rate, Patience patience) {
    return int64_t{limits::kMessagesPerTick} * tick_rate * patience.stall_seconds;
}

Fixed from_wire(int32_t position) {
    constexpr int32_t kFurthest = limits::kDistance * wire::kPositionUnits;
    return {std::clamp(position, -kFurthest, kFurthest) * replication::kRawPerPositionUnit};
}

}  // namespace

Seat::Seat(std::unique_ptr<Link> link, EntityId player, int32_t tick_rate, Patience patience, int64_t now)
    : link_(std::move(link)),
      player_(player),
      tick_rate_(tick_rate),
      patience_(patience),
      inputs_(tick_rate),
      pacer_(tick_rate),
      allowance_(largest_burst(tick_rate, patience)),
      heard_at_(now),
      progress_at_(now),
      pinged_at_(now) {}

std::optional<Closing> Seat::read(google::protobuf::Arena& arena, int64_t now) {
    allowance_ = std::min(allowance_ + limits::kMessagesPerTick, largest_burst(tick_rate_, patience_));

    while (true) {
        const Link::Incoming incoming = link_->next();
        switch (incoming.status) {
            case Link::Status::kNothing: return check_patience(now);
            case Link::Status::kGone: return Closing{};
            case Link::Status::kTooLarge: return frame_too_large();
            case Link::Status::kMessage: break;
        }
        heard_at_ = now;
        if (--allowance_ < 0) {
            return Closing{
                v1::Close::REASON_TOO_MANY_MESSAGES,
                "A client may send " + std::to_string(limits::kMessagesPerTick) + " messages a tick."};
        }
        auto& message = *google::protobuf::Arena::CreateMessage<v1::ClientMessage>(&arena);
        if (!message.ParseFromArray(incoming.message.data(), static_cast<int>(incoming.message.size()))) {
            return Closing{v1::Close::REASON_BAD_MESSAGE, "A message was not a valid ClientMessage."};
        }
        if (std::optional<Closing> closing = handle(message, now)) return closing;
    }
}

std::optional<Closing> Seat::handle(const v1::ClientMessage& message, int64_t now) {
    if (message.has_input()) return handle_input(message.input(), now);
    if (message.has_hello())
        return Closing{v1::Close::REASON_BAD_MESSAGE, "A connection has one Hello only."};
    if (message.has_ping() && pongs_due_.size() < limits::kMessagesPerTick)
        pongs_due_.push_back(message.ping().nonce());
    return std::nullopt;
}

std::optional<Closing> Seat::handle_input(const v1::Input& input, int64_t now) {
    static_assert(game::PlayerInput::kFullSpeed == wire::kFullSpeed);
    if (input.ack_tick() > static_cast<uint64_t>(view_.tick.count)) {
        return Closing{v1::Close::REASON_BAD_MESSAGE, "Input.ack_tick names a snapshot that was not sent."};
    }
    if (pacer_.acknowledge({static_cast<int64_t>(input.ack_tick())}, now)) progress_at_ = now;
    game::PlayerInput intent{player_, input.move_x(), input.move_y(), static_cast<uint8_t>(input.buttons())};
    if (input.has_aim()) intent.aim = Angle{static_cast<uint16_t>(input.aim())};
    if (input.has_target_point()) {
        intent.target_point = Vec2{from_wire(input.target_point().x()), from_wire(input.target_point().y())};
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

std::optional<Closing> Seat::check_patience(int64_t now) {
    if (queued_ == 0 && !pacer_.is_waiting()) progress_at_ = now;
    if (now - heard_at_ > int64_t{patience_.silence_seconds} * tick_rate_) {
        return Closing{v1::Close::REASON_SILENT,
                       "The client sent nothing for " + std::to_string(patience_.silence_seconds) + " s."};
    }
    if (now - progress_at_ > int64_t{patience_.stall_seconds} * tick_rate_) {
        return Closing{v1::Close::REASON_NOT_READING,
                       "The client acknowledged no snapshot (Input.ack_tick) for " +
                           std::to_string(patience_.stall_seconds) + " s."};
    }
    return std::nullopt;
}

void Seat::send_pings_and_pongs(int64_t now) {
    for (const uint64_t nonce : pongs_due_) {
        v1::ServerMessage message;
        message.mutable_pong()->set_nonce(nonce);
        link_->send(message.SerializeAsString());
    }
    pongs_due_.clear();
    if (now - std::max(heard_at_, pinged_at_) < kPingSeconds * tick_rate_) return;
    pinged_at_ = now;
    v1::ServerMessage message;
    message.mutable_ping()->set_nonce(now);
    link_->send(message.SerializeAsString());
}

size_t Seat::write(replication::SnapshotWriter& writer, int64_t now) {
    size_t size = 0;
    if (link_->queued() == 0) {
        send_pings_and_pongs(now);
        if (!pacer_.is_behind(now)) {
            const std::string_view snapshot = writer.write(view_, player_, inputs_.progress());
            link_->send(snapshot);
            pacer_.sent(view_.tick, now);
            size = snapshot.size();
        }
    }
    return size;
}

void Seat::prefetch_link() const {
    constexpr size_t kLinkHead = 128;
    prefetch(link_.get(), kLinkHead);
    pacer_.prefetch_samples();
}

void Seat::prefetch_view() const {
    constexpr size_t kViewHead = 1024;
    prefetch(view_.entries.data(), std::min(kViewHead, view_.entries.size() * sizeof(view_.entries[0])));
}

void Seat::flush(int64_t now) {
    link_->flush();
    const size_t queued = link_->queued();
    if (queued < queued_) progress_at_ = now;
    queued_ = queued;
}

}  // namespace lair::room
