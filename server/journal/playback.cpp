#include "journal/playback.h"

#include <algorithm>
#include <utility>

namespace lair::journal {

Playback::Playback(Recording& recording) : recording_(recording) {
    bool is_whole = false;  // the segment before
    for (size_t index = 0; index < recording.segment_count(); ++index) {
        Segment segment = recording.read(index);
        const bool follows = std::exchange(is_whole, segment.checkpoint && segment.lost_bytes == 0);
        if (!segment.checkpoint) continue;
        room_ = segment.checkpoint->room;
        const Tick first = segment.checkpoint->tick();
        const std::string cause = segment.checkpoint->why_not_replayable();
        if (!cause.empty()) {
            why_not_replayable_ = cause;
            segment.batches.clear();
        }
        ends_in_failure_ = !segment.batches.empty() && !segment.batches.back().failure.empty();
        const Tick last = segment.batches.empty() ? first : segment.batches.back().tick;
        spans_.push_back({index, first, std::max(first, last - (ends_in_failure_ ? 1 : 0)),
                          follows && segment.checkpoint->continues && cause.empty()});
    }
    if (spans_.empty()) throw Damaged(recording.folder() + " has no whole checkpoint");
    open(0);
}

void Playback::open(size_t span) {
    Segment segment = recording_.read(spans_[span].segment);
    if (!segment.checkpoint) throw Damaged(segment.path + " has changed");
    game::Game start = restore(*segment.checkpoint, recording_.world(segment.checkpoint->world).definition);
    span_ = span;
    batches_ = std::move(segment.batches);
    if (!segment.checkpoint->why_not_replayable().empty()) batches_.clear();
    if (replayer_) {
        replayer_->game() = std::move(start);
    } else {
        replayer_.emplace(recording_, std::move(start), Replayer::Mode::kExact);
    }
    replayer_->feed(batches_);
    ++jumps_;
}

bool Playback::step() {
    if (ends_in_failure_ && game().world.tick >= spans_.back().last) return false;
    while (!replayer_->step()) {
        if (span_ + 1 == spans_.size()) return false;
        if (spans_[span_ + 1].continues && spans_[span_ + 1].first == game().world.tick) {
            batches_ = recording_.read(spans_[++span_].segment).batches;
            replayer_->feed(batches_);
        } else {
            open(span_ + 1);
            if (batches_.empty() && !why_not_replayable_.empty()) return true;
        }
    }
    return true;
}

void Playback::seek(Tick tick) {
    // After a recovery that lost a tail, two segments hold the same ticks. The later one is what counted.
    size_t span = spans_.size() - 1;
    while (span > 0 && spans_[span].first >= tick) --span;
    if (span + 1 < spans_.size() && spans_[span].last < tick && spans_[span + 1].first == tick) ++span;
    if (span != span_ || game().world.tick > tick) open(span);
    while (game().world.tick < std::min(tick, spans_[span].last) && replayer_->step()) {
    }
}

}  // namespace lair::journal
