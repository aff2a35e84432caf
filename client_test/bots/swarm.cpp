#include "bots/swarm.h"

#include <thread>
#include <utility>
#include <vector>

#include "bots/bot.h"

namespace lair::bots {
namespace {

constexpr std::chrono::seconds kConnectTimeout{5};
constexpr Duration kProgressInterval = std::chrono::milliseconds(250);

// Fewer than a listener's usual backlog, past which the kernel drops connections for a second.
constexpr uint32_t kMaxJoining = 100;

class Swarm {
public:
    Swarm(const Options& options, const ProgressHandler& on_progress)
        : options_(options), on_progress_(on_progress) {
        outcome_.bots = options.bots;
        bots_.reserve(options.bots);
        client::Socket first = client::Socket::connect(options.address, kConnectTimeout);
        server_ = first.peer();
        epoch_ = Clock::now();
        add_bot(std::move(first));
    }

    Report run() {
        begin(Phase::kJoining);
        while (joining_ > 0 || wants_more_bots()) {
            start_bots();
            beat();
        }
        play(Phase::kWarmingUp, options_.warmup_seconds);
        play(Phase::kMeasuring, options_.seconds);
        return finish();
    }

private:
    // The first bot joins alone, so that a wrong world is refused once and not a hundred times.
    bool wants_more_bots() const {
        return bots_.size() < options_.bots && outcome_.joined > 0 && outcome_.problems.empty();
    }

    void start_bots() {
        try {
            while (joining_ < kMaxJoining && wants_more_bots())
                add_bot(client::Socket::start_connecting(server_));
        } catch (const client::ConnectionError& error) {
            ++outcome_.errors;
            ++outcome_.problems[std::string("cannot join: ") + error.what()];
        }
    }

    void add_bot(client::Socket socket) {
        const Time now = Clock::now();
        const auto index = static_cast<uint32_t>(bots_.size());
        const std::string player_class = index == 0 || !options_.player_class.empty()
                                             ? options_.player_class
                                             : class_in_turn(bots_.front().session().view().welcome(), index);
        bots_.emplace_back(std::move(socket), index, player_class, options_, epoch_, now);
        visits_.push_back(now);
        ++joining_;
    }

    void begin(Phase phase) {
        phase_ = phase;
        phase_start_ = Clock::now();
        traffic_ = {};
        show_progress();
    }

    void play(Phase phase, double seconds) {
        if (playing_ == 0) return;
        begin(phase);
        while (playing_ > 0 && Clock::now() - phase_start_ < std::chrono::duration<double>(seconds)) beat();
    }

    void beat() {
        std::this_thread::sleep_until(next_beat_);
        const Time now = Clock::now();
        next_beat_ = now + kBeat - (now - epoch_) % kBeat;
        for (size_t index = 0; index < bots_.size(); ++index) {
            if (visits_[index] <= now) visits_[index] = serve(bots_[index]);
        }
        if (now >= next_progress_) show_progress();
    }

    Time serve(Bot& bot) {
        const bool had_joined = bot.joined();
        const Time next_visit = bot.serve(Clock::now(), traffic_);
        if (bot.joined() && !had_joined) {
            --joining_;
            ++playing_;
            ++outcome_.joined;
        }
        if (const auto& ending = bot.session().ending()) count_ending(*ending, bot.joined());
        return next_visit;
    }

    void count_ending(const client::Ending& ending, bool joined) {
        --(joined ? playing_ : joining_);
        const bool dropped = joined && ending.cause != client::Ending::Cause::kProtocolError;
        ++(dropped ? outcome_.disconnects : outcome_.errors);
        ++outcome_.problems[joined ? ending.message : "cannot join: " + ending.message];
    }

    void show_progress() {
        next_progress_ = Clock::now() + kProgressInterval;
        on_progress_(phase_, report());
    }

    Report finish() {
        const Time now = Clock::now();
        const double usual_ms = traffic_.input_latency.percentile_ms(0.5);
        for (const Bot& bot : bots_) {
            outcome_.checksums += bot.session().view().checksums_verified();
            if (bot.session().playing()) bot.input_timer().add_overdue(now, usual_ms, traffic_.input_latency);
        }
        if (phase_ != Phase::kMeasuring) return outcome_;
        if (playing_ > 0 && traffic_.snapshots == 0) {
            outcome_.errors += playing_;
            outcome_.problems["no snapshot came in the measured time"] = playing_;
        }
        return report();
    }

    Report report() const {
        Report report = outcome_;
        report.seconds = std::chrono::duration<double>(Clock::now() - phase_start_).count();
        if (traffic_.snapshots > 0) {
            const auto snapshots = static_cast<double>(traffic_.snapshots);
            const double client_seconds = report.joined * report.seconds;
            report.snapshots_per_client_per_s = snapshots / client_seconds;
            report.down_bytes_per_client_per_s = static_cast<double>(traffic_.bytes) / client_seconds;
            report.mean_in_view = static_cast<double>(traffic_.entities) / snapshots;
        }
        report.latency_p50_ms = traffic_.input_latency.percentile_ms(0.5);
        report.latency_p99_ms = traffic_.input_latency.percentile_ms(0.99);
        report.latency_max_ms = traffic_.input_latency.percentile_ms(1);
        return report;
    }

    const Options& options_;
    const ProgressHandler& on_progress_;
    client::Endpoint server_;
    std::vector<Bot> bots_;
    std::vector<Time> visits_;  // when to serve each bot: apart, so that a beat touches only those due
    uint32_t joining_ = 0;
    uint32_t playing_ = 0;
    Time epoch_;
    Time next_beat_;
    Time next_progress_;
    Phase phase_ = Phase::kJoining;
    Time phase_start_;
    Traffic traffic_;  // of this phase
    Report outcome_;   // the counts, without the measured figures
};

}  // namespace

Report run_swarm(const Options& options, const ProgressHandler& on_progress) {
    return Swarm(options, on_progress).run();
}

}  // namespace lair::bots
