#include "terminal/event_log.h"

#include <algorithm>

#include "terminal/looks.h"

namespace lair::terminal {
namespace {

constexpr size_t kMaxLogLines = 32;

std::string name_in_event(const client::View& view, uint32_t id) {
    constexpr int kNameColumns = 20;
    if (id == 0) return {};
    if (const client::Entity* entity = view.find(id)) return label_of(view, *entity, kNameColumns);
    for (const client::Departure& departure : view.departures()) {
        if (departure.entity.id == id) return label_of(view, departure.entity, kNameColumns);
    }
    return "#" + std::to_string(id);
}

}  // namespace

void EventLog::record(const client::View& view) {
    const std::vector<v1::Event>& events = view.events();
    for (size_t index = events.size() - std::min(events.size(), kMaxLogLines); index < events.size();
         ++index) {
        const v1::Event& event = events[index];
        if (view.event_name(event.type()).empty()) continue;
        std::string details = name_in_event(view, event.source());
        if (event.source() != 0 && event.target() != 0) details += " → ";
        details += name_in_event(view, event.target());
        if (event.amount() != 0) details += "  " + std::to_string(event.amount());
        lines_.push_back({view.tick(), std::string(view.event_name(event.type())), details, event.source(),
                          event.target()});
        if (lines_.size() > kMaxLogLines) lines_.pop_front();
    }
}

bool EventLog::just_hit(const client::View& view, uint32_t id) const {
    return std::any_of(lines_.begin(), lines_.end(), [&](const LogLine& line) {
        return line.target == id && line.event == "hit" &&
               view.tick() - line.tick <= view.welcome().tick_rate() / 5;
    });
}

}  // namespace lair::terminal
