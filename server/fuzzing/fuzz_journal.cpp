// A segment of the journal, recovered and played on. A fuzzer cannot guess CRCs, so unless the input starts
// as a file does, it is taken for a segment's messages, each with its length in front, and framed here.
#include "fuzzing/fuzz.h"
#include "journal/journal.h"
#include "journal/layout.h"
#include "journal/recorder.h"
#include "journal/recording.h"
#include "journal/test_disk.h"
#include "wire/framing.h"

namespace lair::fuzzing {
namespace {

journal::Options quiet_options() {
    return {
        .folder = "data", .log = [](bool, const std::string&) {}, .publish = [](const journal::Result&) {}};
}

// A short recording of a fight.
struct Sample {
    Sample() {
        journal::Journal journal(disk, quiet_options());
        journal.recover([](const std::string&) { return nullptr; });
        game::Game game(world.definition, 1);
        const game::Entrant entrant{{{}, "Ada", "account", "key"}};
        game::join(game, entrant);
        const game::Player guest{.name = "Bea", .guest = "guest"};
        game::leave(game, game::join(game, {guest}));
        play_a_little(game);
        journal::Recorder recorder(journal, {"uid", "code", false, world.definition->name}, game,
                                   world.bundle);
        const game::Entrant returning{guest, game.departed.at(0).character};
        const auto apply = [&](const game::Change& change) {
            recorder.record(change);
            game::apply(game, change);
        };
        apply(game::Join{game.world.last_serial + 1, returning});
        const EntityId player = game.players.back().id;
        for (int tick = 0; tick < 2 * game.world.config->tick_rate; ++tick) {
            apply(game::Step{{{player, 700, tick, 1}}});
            if (tick == 3) recorder.result("id", "{}");
            recorder.end_tick();
        }
        journal.drain();
        disk.kill();
        segment = disk.paths_ending(journal::layout::kSegment).at(0);
    }

    content::LoadedWorld world = content::parse_world(R"(format = 1
        tick_rate = 5
        map.width = 10
        stats.gold = {}
        classes.archer.abilities = { shoot = 'bow', aim = 'gun' }
        weapons.bow = { form = 'projectile', projectile = 'arrow' }
        weapons.gun = { form = 'shot', max_rewind = 0.4 }
        weapons.bite = {}
        projectiles.arrow = {}
        monsters.wolf.behaviour = 'hunt'
        spawns = [{ kind = 'wolf', count = 3, respawn_time = 1 }]
        [behaviours.hunt]
        initial = 'idle'
        senses = { range = 9, threat = true }
        states.idle.on = [{ when = 'has_target', to = 'chase' }]
        states.chase = { do = ['chase_target(2)', 'attack(bite)'], on = [{ when = 'not has_target', to = 'idle' }] })",
                                                      "den.toml", {});
    journal::FakeDisk disk;
    std::string segment;
};

const Sample& sample() {
    static const Sample made;
    return made;
}

bool run_journal(std::string_view bytes) {
    std::string file(bytes);
    if (!bytes.starts_with("LAIR")) {
        file = journal::file_header();
        for (wire::Frame part;
             (part = wire::take_frame(bytes, bytes.size())).status == wire::Frame::Status::kWhole;)
            file += journal::frame(part.message);
    }
    journal::FakeDisk disk = sample().disk;
    disk.write(sample().segment, 0, file);
    std::vector<journal::Recovered> rooms;
    try {
        rooms = journal::Journal(disk, quiet_options()).recover([](const std::string&) {
            return &sample().world;
        });
    } catch (const journal::NewerFormat&) {
        return false;
    }
    try {
        for (journal::Recovered& room : rooms) play_a_little(room.game);
    } catch (const std::overflow_error&) {
        return false;  // it has used every entity id, which closes that room only
    }
    return !rooms.empty();
}

std::vector<std::string> journal_seeds() {
    const std::string& file = sample().disk.files.at(sample().segment).bytes;
    std::string messages;
    for (const journal::Framed::Record& record : journal::unframe(file, "sample").records)
        wire::append_frame(messages, record.message.value_or(""));
    return {file, messages};
}

}  // namespace

FuzzTarget journal_target() { return {"journal", run_journal, journal_seeds}; }

}  // namespace lair::fuzzing
