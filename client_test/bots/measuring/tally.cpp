#include "bots/measuring/tally.h"

#include <algorithm>
#include <utility>

namespace lair::bots {
namespace {

double ratio(uint64_t count, double over) { return over > 0 ? static_cast<double>(count) / over : 0; }

Figures figures_of(const Traffic& traffic, double client_seconds) {
    return {.snapshots_per_client_per_s = ratio(traffic.snapshots, client_seconds),
            .down_bytes_per_client_per_s = ratio(traffic.down_bytes, client_seconds),
            .mean_in_view = ratio(traffic.entities, static_cast<double>(traffic.snapshots)),
            .inputs_timed = traffic.input_latency.size(),
            .latency_p50_ms = traffic.input_latency.percentile_ms(0.5),
            .latency_p99_ms = traffic.input_latency.percentile_ms(0.99),
            .latency_max_ms = traffic.input_latency.percentile_ms(1)};
}

double busy_share(Duration slept, double seconds) {
    return seconds > 0 ? std::clamp(1 - to_seconds(slept) / seconds, 0.0, 1.0) : 0;
}

}  // namespace

Tally::Tally(const Mix& mix, Time epoch) : epoch_(epoch), restarted_at_(epoch), moment_at_(epoch) {
    for (const Share& share : mix)
        shares_.push_back({.counts = {.name = share.profile}, .steady = share.steady});
}

void Tally::on_join(uint32_t share) {
    ++shares_[share].counts.joined;
    const bool any_steady = std::any_of(shares_.begin(), shares_.end(), [](const OfShare& each) {
        return each.steady && each.counts.joined > 0;
    });
    for (OfShare& each : shares_) each.counts.in_totals = each.steady || !any_steady;
}

void Tally::on_disconnect(uint32_t share) { ++shares_[share].counts.disconnects; }

void Tally::on_sleep(Duration duration) {
    slept_since_restart_ += duration;
    slept_since_moment_ += duration;
}

void Tally::collect() {
    for (OfShare& share : shares_) {
        share.since_restart.add(share.fresh);
        share.since_moment.add(share.fresh);
        share.fresh = {};
    }
}

void Tally::restart(Time now) {
    collect();
    for (OfShare& share : shares_) share.since_restart = {};
    restarted_at_ = now;
    slept_since_restart_ = {};
}

void Tally::measure(Time now, const std::vector<Histogram>& overdue, Report& report) {
    collect();
    report.seconds = to_seconds(now - restarted_at_);
    report.profiles.clear();
    Traffic total;
    uint32_t bots = 0;
    for (size_t index = 0; index < shares_.size(); ++index) {
        Traffic traffic = shares_[index].since_restart;
        if (!overdue.empty()) traffic.input_latency.add(overdue[index]);
        ProfileReport& profile = report.profiles.emplace_back(shares_[index].counts);
        profile.figures = figures_of(traffic, profile.joined * report.seconds);
        if (!profile.in_totals) continue;
        total.add(traffic);
        bots += profile.joined;
    }
    report.figures = figures_of(total, bots * report.seconds);
    report.strain = {.busy = busy_share(slept_since_restart_, report.seconds)};
    if (total.lateness.size() > 0) report.strain.late_p99_ms = total.lateness.percentile_ms(0.99);
}

Moment Tally::take_moment(Time now, const std::vector<Histogram>& overdue) {
    collect();
    const double seconds = to_seconds(now - std::exchange(moment_at_, now));
    Moment moment{.at = to_seconds(now - epoch_),
                  .busy = busy_share(std::exchange(slept_since_moment_, {}), seconds)};
    Traffic total;
    double client_seconds = 0;
    for (size_t index = 0; index < shares_.size(); ++index) {
        OfShare& share = shares_[index];
        const Traffic traffic = std::exchange(share.since_moment, {});
        const uint32_t bots = share.counts.joined - share.counts.disconnects;
        const uint32_t bots_before = std::exchange(share.bots_at_moment, bots);
        moment.bots += bots;
        moment.down_bytes_per_s += ratio(traffic.down_bytes, seconds);
        moment.up_bytes_per_s += ratio(traffic.up_bytes, seconds);
        if (!share.counts.in_totals) continue;
        total.add(traffic);
        if (!overdue.empty()) total.input_latency.add(overdue[index]);
        // Those that came or went were there for half of the time, on average.
        client_seconds += (bots + bots_before) * seconds / 2;
    }
    moment.figures = figures_of(total, client_seconds);
    return moment;
}

}  // namespace lair::bots
