#include "host/accounts/results.h"

#include <algorithm>
#include <utility>

#include "journal/records.h"

namespace lair::host {

Results::Results(int64_t origin, bool has_journal, Listener listener)
    : origin_(origin), has_journal_(has_journal), listener_(std::move(listener)) {
    if (!has_journal) publish({}, journal::next_cursor(origin));
}

void Results::publish(room::Result result) { publish(std::move(result), journal::next_cursor(last_)); }

void Results::publish(room::Result result, int64_t cursor) {
    last_ = cursor;
    if (!result.json.empty()) {
        last_result_ = cursor;
        listener_.on_published(result, cursor);
    } else if (result.id.starts_with(journal::kGapMark)) {
        whole_from_ = cursor;
        if (cursor > origin_) listener_.on_loss("backends are told that results may be missing");
    }
    bytes_ += kept_.emplace_back(Kept{cursor, std::move(result)}).result.json.size();
    while (kept_.size() > kMostKept || (bytes_ > kMostBytes && kept_.size() > 1)) drop_oldest();
}

void Results::drop_oldest() {
    const auto& [cursor, result] = kept_.front();
    dropped_ = cursor;
    if (!result.json.empty()) {
        whole_from_ = std::max(whole_from_, cursor);
        // Nothing tells how far those of an earlier run were collected, until a backend asks.
        const bool is_lost = cursor > collected_ && cursor > origin_;
        if (!std::exchange(is_dropping_, is_lost) && is_lost)
            listener_.on_loss("results are being dropped that no backend has collected");
    }
    bytes_ -= result.json.size();
    kept_.pop_front();
}

void Results::close(bool has_lost_some) {
    ends_in_loss_ = has_lost_some;
    owes_last_page_ = has_lost_some || !has_journal_;
    if (has_journal_) return;
    int64_t cursor = last_ + 1;
    while (!journal::is_final_cursor(cursor)) ++cursor;
    publish({}, cursor);
}

std::deque<Results::Kept>::const_iterator Results::first_after(int64_t cursor) const {
    return std::partition_point(kept_.begin(), kept_.end(),
                                [&](const Kept& kept) { return kept.cursor <= cursor; });
}

bool Results::knows(int64_t cursor) const {
    const auto next = first_after(cursor);
    return cursor == (next == kept_.begin() ? dropped_ : std::prev(next)->cursor);
}

std::string Results::page_after(int64_t cursor) {
    const bool is_own = knows(cursor);
    const bool starts_afresh = cursor == 0 || (!is_own && journal::is_final_cursor(cursor));
    // Another run's cursor says nothing of these results, even if it is higher.
    const int64_t from = is_own ? cursor : 0;
    const bool missed = from < whole_from_ || (!is_own && !starts_afresh) || ends_in_loss_;
    if (missed) listener_.on_loss("a backend is told that it may have missed results");

    int64_t to = last_;
    std::string list;
    size_t count = 0;
    for (auto next = first_after(from); count < kPage && next != kept_.end(); ++next) {
        to = next->cursor;
        if (!next->result.json.empty()) list.append(count++ == 0 ? "" : ",").append(next->result.json);
    }
    has_reader_ = true;
    collected_ = std::max(collected_, from);
    given_ = std::max(given_, to);
    if (to == last_) owes_last_page_ = false;
    return R"({"results":[)" + list + R"(],"cursor":)" + std::to_string(to) + R"(,"missed":)" +
           (missed ? "true" : "false") + "}\n";
}

std::vector<room::Result> Results::uncollected() const {
    std::vector<room::Result> results;
    for (auto next = first_after(collected_); next != kept_.end(); ++next) {
        if (!next->result.json.empty()) results.push_back(next->result);
    }
    return results;
}

}  // namespace lair::host
