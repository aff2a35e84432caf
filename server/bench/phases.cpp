// lair-phases: Google Benchmark cases for the parts of a tick, with 500 walking bots and no sockets.
// A case's Time is the CPU time of its part alone. Its CPU column also holds the rest of the tick, and the
// bots.
#include <benchmark/benchmark.h>

#include <array>
#include <ctime>
#include <exception>
#include <filesystem>
#include <iostream>
#include <optional>

#include "bench/party.h"
#include "content/world_file.h"
#include "game/saved_game.h"
#include "game/state_hash.h"

namespace lair::bench {
namespace {

constexpr uint32_t kWalkers = 500;
constexpr int kWarmupTicks = 200;
constexpr int kMeasuredTicks = 200;

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

// A room in play, which times the phases of its latest tick.
class TimedRoom {
public:
    TimedRoom(const std::string& world, const content::LoadOptions& options)
        : room_(content::load_world(world, options).definition,
                {.on_phase = [this](room::Phase phase) { end_phase(phase); }}) {
        for (int count = 0; count < kWarmupTicks; ++count) tick();
    }

    void tick() {
        party_.play();
        seconds_ = {};
        phase_began_ = thread_seconds();
        room_.tick();
    }

    double seconds_in(room::Phase phase) const { return seconds_.at(static_cast<size_t>(phase)); }
    const game::Game& game() const { return room_.game(); }

private:
    void end_phase(room::Phase phase) {
        const double now = thread_seconds();
        seconds_.at(static_cast<size_t>(phase)) += now - phase_began_;
        phase_began_ = now;
    }

    std::array<double, static_cast<size_t>(room::Phase::kSend) + 1> seconds_{};
    double phase_began_ = 0;
    room::Room room_;
    Party party_{room_, kWalkers, "walk"};
};

template <room::Phase kPhase>
double time_phase(const TimedRoom& room) {
    return room.seconds_in(kPhase);
}

// The journal does these straight after a tick, which decides what is in the caches.
template <auto kWork>
double time_after_tick(const TimedRoom& room) {
    const double began = thread_seconds();
    auto result = kWork(room.game());
    benchmark::DoNotOptimize(result);
    return thread_seconds() - began;
}

uint64_t hash_of(const game::Game& game) { return game::state_hash(game); }

struct Part {
    const char* name;
    double (*seconds)(const TimedRoom&);
};

constexpr std::array kParts{
    Part{"read", time_phase<room::Phase::kRead>},
    Part{"simulate", time_phase<room::Phase::kSimulate>},
    Part{"encode", time_phase<room::Phase::kEncode>},
    Part{"state_hash", time_after_tick<hash_of>},
    Part{"checkpoint_copy", time_after_tick<game::capture>},
};

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered with it.

// A world's cases share one room, which the first of them to run makes.
void add_cases(const std::string& world, const content::LoadOptions& options) {
    const auto room = std::make_shared<std::optional<TimedRoom>>();
    for (const Part& part : kParts) {
        const auto run = [=](benchmark::State& state) {
            if (!*room) room->emplace(world, options);
            while (state.KeepRunning()) {
                (*room)->tick();
                state.SetIterationTime(part.seconds(**room));
            }
        };
        benchmark::RegisterBenchmark((world + "/" + part.name).c_str(), run)
            ->UseManualTime()
            ->Iterations(kMeasuredTicks)
            ->Unit(benchmark::kMillisecond);
    }
}

}  // namespace
}  // namespace lair::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 3) {
        if (argc > 3) std::cerr << "lair-phases: there is no flag " << argv[3] << "\n";
        std::cerr << "usage: lair-phases WORLDS SIEGE_MAP [FLAGS]\n--help lists Google Benchmark's flags.\n";
        return 1;
    }
    try {
        lair::bench::add_cases("crowd", {.library = argv[1]});
        if (std::filesystem::is_regular_file(argv[2])) {
            lair::bench::add_cases("siege", {.library = argv[1], .map = argv[2]});
        } else {
            std::cerr << "siege: SKIPPED: " << argv[2] << " is missing\n";
        }
        return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
    } catch (const std::exception& fault) {
        std::cerr << "lair-phases: " << fault.what() << "\n";
        return 1;
    }
}

// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
