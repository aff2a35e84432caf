#include "host/results.h"

#include <algorithm>
#include <utility>

namespace lair::host {

void Results::publish(room::Result result, int64_t cursor) {
    last_ = cursor;
    bytes_ += kept_.emplace_back(Kept{cursor, std::move(result.json)}).json.size();
    while (kept_.size() > kMostKept || (bytes_ > kMostBytes && kept_.size() > 1)) {
        bytes_ -= kept_.front().json.size();
        dropped_ = kept_.front().cursor;
        kept_.pop_front();
    }
}

std::string Results::page_after(int64_t cursor) {
    auto next = std::partition_point(kept_.begin(), kept_.end(),
                                     [&](const Kept& kept) { return kept.cursor <= cursor; });
    int64_t to = last_;
    std::string list;
    for (size_t count = 0; count < kPage && next != kept_.end(); ++count, ++next) {
        list.append(count == 0 ? "" : ",").append(next->json);
        to = next->cursor;
    }
    has_reader_ = true;
    given_ = std::max(given_, to);
    return R"({"results":[)" + list + R"(],"cursor":)" + std::to_string(to) + R"(,"missed":)" +
           (cursor < dropped_ ? "true" : "false") + "}\n";
}

}  // namespace lair::host
