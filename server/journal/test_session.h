// A server in small: one game, recorded on a fake disk, with no thread.
#pragma once

#include <map>
#include <optional>

#include "game/reload.h"
#include "game/state_hash.h"
#include "game/test_story.h"
#include "journal/journal.h"
#include "journal/recorder.h"
#include "journal/test_disk.h"

namespace lair::journal {

// A wolf, and a player who starts 8 cells from it.
inline content::LoadedWorld den(const std::string& alert = "4") {
    return content::parse_world(R"(format = 1
        stats.gold = {}
        classes.knight = { speed = 2 }
        monsters.wolf = { behaviour = 'wary' }
        spawns = [{ kind = 'wolf', at = [9.5, 1.5] }]
        starts = [{ at = [1.5, 1.5] }]
        map = { width = 40, height = 3 }
        [behaviours.wary]
        initial = 'idle'
        senses.range = 20
        states.idle.on = [{ when = 'target_distance < alert', to = 'warn' }]
        states.warn.on = [{ when = 'target_distance > 12', to = 'idle' }]
        params.alert = )" + alert,
                                "den.toml", {});
}

struct Session {
    // Recovers what is on the disk, or else opens a room.
    Session(Disk& disk, content::LoadedWorld served, Options options = {}) : world(std::move(served)) {
        if (options.folder.empty()) options.folder = "data";
        options.log = [this](bool, const std::string& line) { log += line + "\n"; };
        options.publish = [this](const Result& result) {
            if (result.id.starts_with(kGapMark)) {
                ++gaps;
                return;
            }
            published.push_back(std::to_string(result.cursor) + ":" + result.id);
        };
        journal.emplace(disk, options);
        std::vector<Recovered> rooms = journal->recover([&](const std::string&) { return &world; });
        was_recovered = !rooms.empty();
        game.emplace(was_recovered ? std::move(rooms[0].game) : game::Game(world.definition, 5));
        recorder.emplace(*journal, RoomInfo{"uid", "code", false, world.definition->name}, *game,
                         world.bundle);
        hashes[tick()] = hash();
    }

    int64_t tick() const { return game->world.tick.count; }
    uint64_t hash() const { return game::state_hash(*game); }

    EntityId join(const game::Entrant& entrant = {{{}, "Ada", "account", "key"}, {"knight"}}) {
        apply(game::Join{game->world.last_serial + 1, entrant});
        return game->players.back().id;
    }

    void leave(EntityId id) {
        recorder->result("leave-" + std::to_string(id.serial), "{}");
        apply(game::Leave{id.serial});
    }

    void reload(content::LoadedWorld next) {
        world = std::move(next);
        apply(game::Reload{world.bundle->digest, world.definition}, world.bundle);
    }

    void apply(const game::Change& change, const std::shared_ptr<const content::Bundle>& bundle = {}) {
        recorder->record(change, bundle);
        game::apply(*game, change);
    }

    // Every field of an input is used now and then.
    game::PlayerInput wild_input(EntityId player) const {
        Random random{player.serial, static_cast<uint64_t>(tick() / 7)};
        game::PlayerInput input{player, random.between(-1000, 1000), random.between(-1000, 1000),
                                static_cast<uint8_t>(random.below(8))};
        if (random.below(2) == 0) input.aim = Angle::of(random.between(0, Angle::kTurn - 1));
        if (random.below(4) == 0) input.target_point = game::point(random.below(40), random.below(40));
        if (random.below(4) == 0)
            input.target = game->world.id_of(random.below(static_cast<uint32_t>(game->world.bodies.size())));
        input.seen = tick() * sim::kRewindSteps - random.below(900);
        return input;
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            std::vector<game::PlayerInput> inputs;
            for (const game::Player& player : game->players)
                inputs.push_back(walks_right ? game::PlayerInput{player.id, 1000} : wild_input(player.id));
            apply(game::Step{inputs});
            recorder->end_tick(rests && game->players.empty());
            hashes[tick()] = hash();
            if (drains) journal->drain();
        }
    }

    content::LoadedWorld world;
    std::string log;
    std::vector<std::string> published;  // "CURSOR:ID"
    int gaps = 0;
    std::optional<Journal> journal;
    std::optional<game::Game> game;
    std::optional<Recorder> recorder;
    std::map<int64_t, uint64_t> hashes;  // by tick
    bool was_recovered = false;
    bool walks_right = false;
    bool drains = true;
    bool rests = false;  // while it has no player
};

// Rewrites the records of a segment, with CRCs that are right.
template <class Change>
void tamper(FakeDisk& disk, const std::string& path, Change change) {
    const Framed framed = unframe(disk.read(path), path);
    Checkpoint checkpoint = decode_checkpoint(*framed.records[0].message);
    std::vector<Batch> batches;
    for (size_t index = 1; index < framed.records.size(); ++index)
        batches.push_back(decode_batch(*framed.records[index].message));
    change(checkpoint, batches);
    std::string file = file_header() + frame(encode(checkpoint));
    for (const Batch& batch : batches) file += frame(encode(batch));
    disk.write(path, 0, file);
}

}  // namespace lair::journal
