#include "host/event_log.h"

#include <algorithm>

#include "core/text.h"

namespace lair::host {

void EventLog::write(const std::string& topic, bool is_warning, std::string_view line, Time now) {
    constexpr size_t kLongestLine = 400;
    const std::lock_guard lock(mutex_);
    Topic& state = topics_[topic];
    ++state.count;
    if (!state.rate.allow(now, std::chrono::seconds(1), std::chrono::seconds(kBurst))) {
        ++state.unwritten;
        return;
    }
    size_t size = std::min(line.size(), kLongestLine);
    while (size < line.size() && size > 0 && !starts_character(line[size])) --size;
    std::string text = printable(line.substr(0, size));
    if (state.unwritten > 0) text += " (and " + std::to_string(state.unwritten) + " more like it)";
    state.unwritten = 0;
    sink_(is_warning, text);
}

std::string EventLog::totals() const {
    const std::lock_guard lock(mutex_);
    std::string text;
    for (const auto& [name, topic] : topics_)
        text += (text.empty() ? "" : ", ") + name + " " + std::to_string(topic.count);
    return text;
}

}  // namespace lair::host
