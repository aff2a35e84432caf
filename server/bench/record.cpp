// lair-record: writes what `lair serve keep --data DIR` would under eight `play` bots in ten minutes,
// without waiting for the clock.
#include <exception>
#include <iostream>
#include <stdexcept>

#include "bench/party.h"
#include "content/world_file.h"
#include "journal/journal.h"

namespace lair::bench {
namespace {

constexpr uint32_t kRecordedBots = 8;
constexpr int64_t kRecordedSeconds = 600;

void record(const std::string& library, const std::string& folder) {
    const content::LoadedWorld world = content::load_world("keep", {.library = library});
    const std::unique_ptr<journal::Disk> disk = journal::real_disk();
    if (!disk->list(folder).empty()) throw std::runtime_error(folder + " is not empty");
    journal::Journal journal(*disk, {.folder = folder,
                                     .log = [](bool, const std::string& line) { std::cerr << line << "\n"; },
                                     .publish = [](auto&&...) {}});
    journal.recover({});

    room::Room room(world.definition, {.code = "keep", .uid = "bench"});
    room.record(journal, {.uid = "bench", .code = "keep", .world_name = "keep"}, world.bundle);
    Party party(room, kRecordedBots, "play");
    const int32_t tick_rate = world.definition->config.tick_rate;
    for (int64_t second = 0; second < kRecordedSeconds; ++second) {
        for (int32_t tick = 0; tick < tick_rate; ++tick) {
            party.play();
            room.tick();
        }
        journal.drain();
    }
    room.suspend({v1::Close::REASON_SHUTDOWN});
    journal.drain();
    if (journal.gauges().failures > 0) throw std::runtime_error(folder + " could not be written");
    const int64_t ticks = room.counters().ticks;
    std::cout << R"({"ticks":)" << ticks << R"(,"seconds":)" << ticks / tick_rate << "}\n";
}

}  // namespace
}  // namespace lair::bench

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: lair-record WORLDS DIR\nWORLDS is the folder of the shipped worlds.\n";
        return 1;
    }
    try {
        lair::bench::record(argv[1], argv[2]);
    } catch (const std::exception& fault) {
        std::cerr << "lair-record: " << fault.what() << "\n";
        return 1;
    }
}
