// The latest results, for /admin/results. On the front thread.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "room/result.h"

namespace lair::host {

class Results {
public:
    // Past either, the oldest go.
    static constexpr size_t kMostKept = 10'000;
    static constexpr size_t kMostBytes = size_t{32} << 20;
    static constexpr size_t kPage = 1000;

    // Cursors count up from `origin`, which must be above every cursor of an earlier run.
    explicit Results(int64_t origin) : last_(origin) {}

    void publish(room::Result result) { publish(std::move(result), last_ + 1); }
    // With the cursor that the journal gave it, which is above all before.
    void publish(room::Result result, int64_t cursor);

    // {"results": [...], "cursor": N, "missed": false}
    std::string page_after(int64_t cursor);
    // Whether a reader has been given all there is, or there has never been a reader.
    bool is_collected() const { return !has_reader_ || given_ == last_; }

private:
    struct Kept {
        int64_t cursor = 0;
        std::string json;
    };

    std::deque<Kept> kept_;
    size_t bytes_ = 0;
    int64_t last_;
    int64_t dropped_ = 0;  // the cursor of the last that went
    int64_t given_ = 0;
    bool has_reader_ = false;
};

}  // namespace lair::host
