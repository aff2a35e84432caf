#include "net/waiting_room.h"

#include <utility>

namespace lair::net {

void WaitingRoom::add(Visitor visitor) {
    if (waits_.size() == kCapacity) end(waits_.begin(), Verdict::kTimedOut);
    const auto entry = waits_.emplace(waits_.end(), loop_, std::move(visitor));
    entry->deadline.call_after(time_, [this, entry] { end(entry, Verdict::kTimedOut); });
    look(entry);
}

void WaitingRoom::look(Entry entry) {
    if (entry->visitor.is_ready()) {
        end(entry, Verdict::kReady);
    } else {
        entry->watch.when_readable([this, entry] { look(entry); });
    }
}

void WaitingRoom::end(Entry entry, Verdict verdict) {
    const Visitor visitor = std::move(entry->visitor);
    waits_.erase(entry);
    visitor.then(verdict);
}

void WaitingRoom::stop() {
    while (!waits_.empty()) end(waits_.begin(), Verdict::kStopping);
}

}  // namespace lair::net
