// The latest results, for /admin/results, and how far a backend has collected them. On the acceptor thread.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "room/result.h"

namespace lair::host {

class Results {
public:
    // Past either, the oldest go.
    static constexpr size_t kMostKept = 10'000;
    static constexpr size_t kMostBytes = size_t{32} << 20;
    static constexpr size_t kPage = 1000;

    struct Listener {
        std::function<void(const room::Result&, int64_t cursor)> on_published;
        // Results are lost, or may be.
        std::function<void(const std::string& sentence)> on_loss;
    };

    // `origin` is above every cursor of an earlier run. With a journal, that gives the cursors.
    Results(int64_t origin, bool has_journal, Listener listener);

    void publish(room::Result result);
    // With the cursor that the journal gave it, which is above all before. It may be a mark.
    void publish(room::Result result, int64_t cursor);
    // No more will be published. If `has_lost_some`, some never were.
    void close(bool has_lost_some);

    // {"results": [...], "cursor": N, "missed": false}
    std::string page_after(int64_t cursor);

    // Whether this server gave that cursor, and has every result after it.
    bool knows(int64_t cursor) const;
    // The latest cursor that a backend can have acted on: with no backend, the latest of all.
    int64_t given() const { return has_reader_ ? given_ : last_; }
    // A result is collected once a backend asks for those after it, as it has then stored it.
    bool is_collected() const {
        return collected_ >= last_result_ || (!has_reader_ && last_result_ < origin_);
    }
    std::vector<room::Result> uncollected() const;
    // Whether a backend has yet to be told how they end.
    bool owes_last_page() const { return owes_last_page_; }

private:
    struct Kept {
        int64_t cursor = 0;
        room::Result result;
    };

    std::deque<Kept>::const_iterator first_after(int64_t cursor) const;
    void drop_oldest();

    int64_t origin_;
    bool has_journal_;
    Listener listener_;
    std::deque<Kept> kept_;
    size_t bytes_ = 0;
    int64_t last_ = 0;
    int64_t last_result_ = 0;  // that is no mark
    int64_t dropped_ = 0;      // the last that went
    int64_t whole_from_ = 0;   // a reader with an earlier cursor has missed something
    int64_t given_ = 0;
    int64_t collected_ = 0;
    bool has_reader_ = false;
    bool is_dropping_ = false;
    bool ends_in_loss_ = false;
    bool owes_last_page_ = false;
};

}  // namespace lair::host
