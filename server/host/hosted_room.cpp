#include "host/hosted_room.h"

#include <fmt/core.h>

#include <utility>

namespace lair::host {

HostedRoom::HostedRoom(net::Loop& loop, EventLog& log, std::shared_ptr<const game::Definition> definition,
                       room::Options options)
    : log_(log),
      definition_(std::move(definition)),
      options_(std::move(options)),
      room_(std::make_unique<room::Room>(definition_, options_)),
      schedule_(definition_->rules.tick_rate, net::Clock::now()),
      timer_(loop) {
    schedule();
}

void HostedRoom::schedule() {
    const net::Clock::time_point now = net::Clock::now();
    const int64_t dropped = schedule_.dropped();
    timer_.call_at(schedule_.next(now), [this] { tick(); });
    if (schedule_.dropped() > dropped) {
        log_.write(
            "overloads", true,
            fmt::format("{} cannot keep up: it gave up {} ticks", world(), schedule_.dropped() - dropped),
            now);
    }
}

void HostedRoom::tick() {
    try {
        room_->tick();
    } catch (const std::exception& fault) {
        log_.write("room_failures", true,
                   fmt::format("{} failed and starts again: {}", world(), fault.what()), net::Clock::now());
        room_->close({v1::Close::REASON_INTERNAL_ERROR, "The room failed."});
        room_ = std::make_unique<room::Room>(definition_, options_);
    }
    schedule();
}

}  // namespace lair::host
