#include "host/results.h"

#include <algorithm>
#include <utility>

namespace lair::host {

void Results::publish(room::Result result) {
    ++last_;
    bytes_ += kept_.emplace_back(std::move(result.json)).size();
    while (kept_.size() > kMostKept || (bytes_ > kMostBytes && kept_.size() > 1)) {
        bytes_ -= kept_.front().size();
        kept_.pop_front();
        dropped_ = last_ - static_cast<int64_t>(kept_.size());
    }
}

std::string Results::page_after(int64_t cursor) {
    const int64_t before_first = last_ - static_cast<int64_t>(kept_.size());
    const int64_t from = std::clamp(cursor, before_first, last_);
    const int64_t to = std::min(from + static_cast<int64_t>(kPage), last_);
    std::string list;
    for (int64_t at = from; at < to; ++at)
        list.append(at == from ? "" : ",").append(kept_[at - before_first]);
    has_reader_ = true;
    given_ = std::max(given_, to);
    return R"({"results":[)" + list + R"(],"cursor":)" + std::to_string(to) + R"(,"missed":)" +
           (cursor < dropped_ ? "true" : "false") + "}\n";
}

}  // namespace lair::host
