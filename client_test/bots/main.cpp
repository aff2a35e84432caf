// lair-bots: loads a server with bots, each of which checks what it is sent.
#include <sys/resource.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "bots/profile.h"
#include "bots/swarm.h"
#include "bots/tokens.h"
#include "client/stop_signals.h"

namespace {

using lair::bots::Phase;
using lair::bots::Report;

constexpr const char* kEraseLine = "\r\x1b[K";

void raise_file_limit(uint32_t bots) {
    constexpr rlim_t kOtherFiles = 16;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    if (limit.rlim_max < bots + kOtherFiles) {
        throw std::runtime_error(std::to_string(bots) + " bots need more open files than the limit of " +
                                 std::to_string(limit.rlim_max) + "; raise it (ulimit -Hn) or use fewer");
    }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

std::string progress_line(Phase phase, const Report& report) {
    std::ostringstream line;
    line << std::fixed << std::setprecision(0) << kEraseLine;
    if (phase == Phase::kJoining) {
        line << "joining: " << report.joined << " of " << report.bots;
        return line.str();
    }
    line << (phase == Phase::kWarmingUp ? "warming up " : "measuring ") << report.seconds
         << " s: " << report.joined - report.disconnects << " bots, " << std::setprecision(1)
         << report.snapshots_per_client_per_s << " snapshots/s, p99 " << report.latency_p99_ms << " ms, "
         << report.errors << " errors";
    return line.str();
}

int run_bots(const lair::bots::Options& options, bool json) {
    raise_file_limit(options.bots);
    const bool live = isatty(STDERR_FILENO) != 0;
    bool announced = false;
    bool stopped = false;
    const lair::client::StopSignals signals;
    const Report report = lair::bots::run_swarm(options, [&](Phase phase, const Report& so_far) {
        // A script that measures the server starts its own clock on this line.
        if (json && phase == Phase::kMeasuring && !announced) {
            std::cerr << (live ? kEraseLine : "") << "measuring\n";
            announced = true;
        }
        if (live) std::cerr << progress_line(phase, so_far);
        stopped = stopped || signals.take();
        return !stopped;
    });
    if (live) std::cerr << kEraseLine;
    if (report.joined > 0) std::cout << (json ? to_json(report) : to_summary(report)) << std::flush;
    if (stopped) throw std::runtime_error("stopped by a signal");
    if (report.clean()) return 0;
    std::cerr << "lair-bots: " << describe_problems(report) << "\n";
    return 1;
}

}  // namespace

int main(int argc, char** argv) try {
    constexpr double kMaxSeconds = 1e6;
    lair::bots::Options options;
    bool json = false;
    std::string tokens_path;
    std::string score_path;
    CLI::App app(
        "Loads a Lair server with bots. Exits 0 only if every bot joined, stayed and found no error.");
    app.option_defaults()->always_capture_default();
    app.add_option("--connect", options.address, "The server")->type_name("HOST:PORT");
    app.add_option("--world", options.world, "The world to join; by default the server's first");
    CLI::Option* room = app.add_option("--room", options.room, "The code of the room to join");
    app.add_option("--rooms", options.rooms, "Spread the bots evenly over this many new private rooms")
        ->check(CLI::Range(1, 1'000'000))
        ->default_str("")
        ->excludes(room);
    app.add_option("--tokens", tokens_path, "A file of join tokens, a line for each bot")->type_name("FILE");
    app.add_option("--class", options.player_class, "Every bot's class; by default the world's in turn");
    app.add_option("--bots", options.bots, "How many bots")->check(CLI::Range(1, 1'000'000));
    app.add_option("--seconds", options.seconds, "The measured time")->check(CLI::Range(0.1, kMaxSeconds));
    app.add_option("--warmup", options.warmup_seconds, "Seconds from the last join to the measured time")
        ->check(CLI::Range(0.0, kMaxSeconds));
    app.add_option("--profile", options.profile, "What the bots do")
        ->check(CLI::IsMember(lair::bots::profile_names()));
    app.add_option("--latency", options.latency_ms, "Milliseconds added to each round trip")
        ->check(CLI::Range(0, 5000));
    app.add_option("--jitter", options.jitter_ms, "Up to this many milliseconds more, at random")
        ->check(CLI::Range(0, 5000));
    app.add_flag("--resume", options.resume, "Ride out a lost connection or a restart of the server");
    app.add_option("--score-log", score_path, "Write each bot's score at each snapshot")->type_name("FILE");
    app.add_flag("--json", json, "Print the result as one JSON object");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 1;
    }
    if (options.rooms > options.bots) throw std::runtime_error("--rooms cannot be more than --bots");
    if (app.count("--tokens") > 0) options.tokens = lair::bots::read_tokens(tokens_path, options.bots);
    std::ofstream scores;
    if (app.count("--score-log") > 0) {
        scores.open(score_path);
        if (!scores) throw std::runtime_error("cannot write " + score_path);
        options.score_log = &scores;
    }
    return run_bots(options, json);
} catch (const std::exception& error) {
    std::cerr << "lair-bots: " << error.what() << "\n";
    return 1;
}
