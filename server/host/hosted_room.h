// A room on a clock.
#pragma once

#include <memory>

#include "host/event_log.h"
#include "host/tick_schedule.h"
#include "net/loop.h"
#include "room/room.h"

namespace lair::host {

class HostedRoom {
public:
    HostedRoom(net::Loop& loop, EventLog& log, std::shared_ptr<const game::Definition> definition,
               room::Options options);

    room::Room& room() { return *room_; }
    const std::string& world() const { return definition_->name; }

private:
    void schedule();
    void tick();

    EventLog& log_;
    std::shared_ptr<const game::Definition> definition_;
    room::Options options_;
    std::unique_ptr<room::Room> room_;
    TickSchedule schedule_;
    net::Timer timer_;
};

}  // namespace lair::host
