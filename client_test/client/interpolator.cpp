#include "client/interpolator.h"

#include <algorithm>
#include <cmath>

#include "wire/constants.h"

namespace lair::client {
namespace {

// A snapshot that is early or late moves the clock by this share of the difference, so jitter
// barely shows. Past kResyncSeconds it is a stall, and the clock jumps.
constexpr double kClockGain = 0.05;
constexpr double kResyncSeconds = 0.25;

Pose blend(const Pose& from, Pose to, double share) {
    to.x = std::lerp(from.x, to.x, share);
    to.y = std::lerp(from.y, to.y, share);
    const double facing = from.facing + std::remainder(to.facing - from.facing, 1.0) * share;
    to.facing = facing - std::floor(facing);
    return to;
}

}  // namespace

void Interpolator::record(const View& view, Time now) {
    const auto tick = static_cast<double>(view.tick());
    const double rate = view.welcome().tick_rate();
    if (!frames_.empty() && (tick <= frames_.back().tick || view.welcomes() != welcomes_)) frames_.clear();
    welcomes_ = view.welcomes();
    tick_rate_ = rate;

    const double error = tick - now.count() * rate - tick_at_zero_;
    const bool jump = frames_.empty() || std::abs(error) > kResyncSeconds * rate;
    tick_at_zero_ += jump ? error : error * kClockGain;

    Frame& frame = frames_.emplace_back(Frame{tick, {}});
    frame.samples.reserve(view.entities().size());
    for (const Entity& entity : view.entities()) {
        const Pose pose{entity.id, entity.kind,
                        entity.anchor.x_at(view.tick()) / double{wire::kPositionUnits},
                        entity.anchor.y_at(view.tick()) / double{wire::kPositionUnits},
                        entity.facing / double{wire::kFacingSteps}};
        frame.samples.push_back({pose, entity.teleports});
    }
    std::sort(frame.samples.begin(), frame.samples.end(),
              [](const Sample& a, const Sample& b) { return a.pose.id < b.pose.id; });

    const double oldest_needed = tick - delay_ticks_ - kResyncSeconds * rate;
    while (frames_.size() > 1 && frames_[1].tick <= oldest_needed) frames_.pop_front();
}

double Interpolator::tick_at(Time now) const {
    if (frames_.empty()) return 0;
    const double wanted = tick_at_zero_ + now.count() * tick_rate_ - delay_ticks_;
    return std::clamp(wanted, frames_.front().tick, frames_.back().tick);
}

uint32_t Interpolator::view_delay(Time now) const {
    if (frames_.empty()) return 0;
    return static_cast<uint32_t>(std::lround((frames_.back().tick - tick_at(now)) * wire::kViewDelaySteps));
}

std::vector<Pose> Interpolator::poses(Time now) const {
    if (frames_.empty()) return {};
    const double tick = tick_at(now);
    size_t index = frames_.size() - 1;
    while (index > 0 && frames_[index].tick > tick) --index;
    const Frame& before = frames_[index];
    const Frame& after = frames_[std::min(index + 1, frames_.size() - 1)];
    const double share = &after == &before ? 0 : (tick - before.tick) / (after.tick - before.tick);

    std::vector<Pose> poses;
    poses.reserve(before.samples.size());
    auto next = after.samples.begin();
    for (const Sample& sample : before.samples) {
        while (next != after.samples.end() && next->pose.id < sample.pose.id) ++next;
        const bool continues = next != after.samples.end() && next->pose.id == sample.pose.id &&
                               next->teleports == sample.teleports;
        poses.push_back(continues ? blend(sample.pose, next->pose, share) : sample.pose);
    }
    return poses;
}

}  // namespace lair::client
