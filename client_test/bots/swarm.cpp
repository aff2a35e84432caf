#include "bots/swarm.h"

#include <thread>
#include <utility>
#include <vector>

#include "bots/bot.h"

namespace lair::bots {
namespace {

constexpr std::chrono::seconds kConnectTimeout{5};
constexpr Duration kProgressInterval = std::chrono::milliseconds(250);

// How long the end of a run waits for bots that are reconnecting, on top of their added latency. It covers
// the longest back-off.
constexpr std::chrono::seconds kLeavingTime{10};
constexpr std::chrono::seconds kLeavingTimeWhenStopped{2};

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
        while (!stopped_ && (joining_ > 0 || wants_more_bots())) {
            start_bots();
            beat();
            show_progress_if_due();
        }
        play(Phase::kWarmingUp, options_.warmup_seconds);
        play(Phase::kMeasuring, options_.seconds);
        measure();
        leave();
        return finish();
    }

private:
    // The first bot joins alone, so that a wrong world is refused once and not a hundred times.
    bool wants_more_bots() const {
        if (bots_.size() == options_.bots || outcome_.joined == 0 || !outcome_.problems.empty()) return false;
        const Bot* opener = opener_for(bots_.size());
        return opener == nullptr || opener->joined();
    }

    // The first bots open a room each, and the others are dealt out to them. Null if `index` needs no code.
    const Bot* opener_for(size_t index) const {
        return options_.rooms == 0 || index < options_.rooms ? nullptr : &bots_[index % options_.rooms];
    }

    v1::Hello hello_of(uint32_t index) const {
        v1::Hello hello;
        hello.set_name("bot" + std::to_string(index + 1));
        hello.set_world(options_.world);
        if (!options_.tokens.empty()) hello.set_token(options_.tokens.at(index));
        const Bot* opener = opener_for(index);
        hello.set_room(opener != nullptr ? opener->session().view().welcome().room() : options_.room);
        hello.set_open_private_room(index < options_.rooms);
        // Classes take turns within each room.
        const uint32_t turn = options_.rooms == 0 ? index : index / options_.rooms + index % options_.rooms;
        hello.set_player_class(index == 0 || !options_.player_class.empty()
                                   ? options_.player_class
                                   : class_in_turn(bots_.front().session().view().welcome(), turn));
        return hello;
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
        bots_.emplace_back(std::move(socket), index, hello_of(index), options_, epoch_, now);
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
        if (playing_ == 0 || stopped_) return;
        begin(phase);
        while (playing_ > 0 && !stopped_ &&
               Clock::now() - phase_start_ < std::chrono::duration<double>(seconds)) {
            beat();
            show_progress_if_due();
        }
    }

    void leave() {
        const Time now = Clock::now();
        for (size_t index = 0; index < bots_.size(); ++index) {
            bots_[index].start_leaving();
            if (bots_[index].session().playing() && !bots_[index].ending()) visits_[index] = now;
        }
        // A resume and a Leave take a round trip each.
        const Time deadline = now + (stopped_ ? kLeavingTimeWhenStopped : kLeavingTime) +
                              2 * std::chrono::milliseconds(options_.latency_ms + options_.jitter_ms);
        while (playing_ + joining_ > 0 && Clock::now() < deadline) beat();
    }

    void beat() {
        std::this_thread::sleep_until(next_beat_);
        const Time now = Clock::now();
        next_beat_ = now + kBeat - (now - epoch_) % kBeat;
        for (size_t index = 0; index < bots_.size(); ++index) {
            if (visits_[index] <= now) visits_[index] = serve(bots_[index]);
        }
    }

    Time serve(Bot& bot) {
        const bool had_joined = bot.joined();
        const Time next_visit = bot.serve(Clock::now(), traffic_);
        if (bot.joined() && !had_joined) {
            --joining_;
            ++playing_;
            ++outcome_.joined;
        }
        if (const auto& ending = bot.ending()) count_ending(*ending, bot.joined());
        return next_visit;
    }

    void count_ending(const client::Ending& ending, bool joined) {
        --(joined ? playing_ : joining_);
        if (ending.cause == client::Ending::Cause::kLeft) return;
        const bool dropped = joined && ending.cause != client::Ending::Cause::kProtocolError;
        ++(dropped ? outcome_.disconnects : outcome_.errors);
        ++outcome_.problems[joined ? ending.message : "cannot join: " + ending.message];
    }

    void show_progress() {
        next_progress_ = Clock::now() + kProgressInterval;
        if (!on_progress_(phase_, report())) stopped_ = true;
    }

    void show_progress_if_due() {
        if (Clock::now() >= next_progress_) show_progress();
    }

    void measure() {
        if (phase_ != Phase::kMeasuring) return;
        const Time now = Clock::now();
        const double usual_ms = traffic_.input_latency.percentile_ms(0.5);
        for (const Bot& bot : bots_) {
            if (bot.session().playing()) bot.input_timer().add_overdue(now, usual_ms, traffic_.input_latency);
        }
        if (playing_ > 0 && traffic_.snapshots == 0 && !traffic_.paused && !stopped_) {
            outcome_.errors += playing_;
            outcome_.problems["no snapshot came in the measured time"] = playing_;
        }
        outcome_ = report();
    }

    Report finish() {
        for (const Bot& bot : bots_) {
            outcome_.checksums += bot.session().view().checksums_verified();
            outcome_.resumes += bot.reconnector().resumes();
            outcome_.rejoins += bot.reconnector().rejoins();
            if (const auto& outage = bot.reconnector().outage(); outage && !bot.ending()) {
                ++outcome_.disconnects;
                ++outcome_.problems[outage->cause.message + " (not back by the end of the run)"];
            }
        }
        return outcome_;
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
    uint32_t playing_ = 0;  // those that are reconnecting too
    bool stopped_ = false;
    Time epoch_;
    Time next_beat_;
    Time next_progress_;
    Phase phase_ = Phase::kJoining;
    Time phase_start_;
    Traffic traffic_;  // of this phase
    Report outcome_;   // the counts, and the measured figures once they are final
};

}  // namespace

Report run_swarm(const Options& options, const ProgressHandler& on_progress) {
    return Swarm(options, on_progress).run();
}

}  // namespace lair::bots
