#include "replication/status.h"

#include <algorithm>

#include "lair/v1/protocol.pb.h"

namespace lair::replication {

bool can_move(const game::Game& game, EntityId player) {
    return game.world.bodies[player.slot].can_move() && !game.round.is_over();
}

std::string encode_status(const game::Game& game, const Viewer& viewer) {
    const EntityId player = viewer.player;
    v1::Status status;
    status.set_watching(viewer.watching.serial);
    if (!player) return status.SerializeAsString();
    const sim::World& world = game.world;
    const sim::Kind& kind = world.kind_of(player.slot);
    const sim::Actor& actor = world.actors[player.slot];
    status.set_speed(kind.speed.raw);
    status.set_radius(kind.wall_radius.raw);
    status.set_can_move(can_move(game, player));
    for (uint32_t button = 0; button < actor.weapons.size(); ++button) {
        if (actor.weapons[button] == sim::kNoWeapon) continue;
        v1::Ability& ability = *status.add_abilities();
        ability.set_button(button);
        ability.set_action(actor.weapons[button]);
        ability.set_ready_tick(actor.cooldowns.ready_at(button).count);
    }
    for (const int32_t value : world.stats_of(player.slot)) status.add_stats(value);
    if (!world.is_living(player) && kind.respawns)
        status.set_respawn_tick((actor.died_at + kind.dead_for).count);
    return status.SerializeAsString();
}

void RoomState::update(const game::Game& game) {
    constexpr size_t kMostScores = 16;
    const sim::World& world = game.world;
    const std::vector<sim::Stat>& stats = world.rules->stats;
    const auto score = std::find_if(stats.begin(), stats.end(), [](const sim::Stat& stat) {
        return stat.name == "score" && stat.is_public;
    });
    ranking_.clear();
    for (const game::Player& player : game.players) {
        if (score != stats.end())
            ranking_.emplace_back(-world.stats_of(player.id.slot)[score - stats.begin()], player.id.serial);
    }
    const auto listed = ranking_.begin() + static_cast<ptrdiff_t>(std::min(kMostScores, ranking_.size()));
    std::partial_sort(ranking_.begin(), listed, ranking_.end());
    ranking_.erase(listed, ranking_.end());

    Hash hash;
    hash.add(game.round.number).add(game.round.outcome.size()).add(game.round.ends.count);
    for (const uint8_t open : game.open_doors) hash.add(open);
    for (const auto& [negated, serial] : ranking_) hash.add(negated).add(serial);
    if (std::exchange(version_, hash.value()) == hash.value()) return;

    v1::RoomState state;
    state.set_round(game.round.number);
    state.set_outcome(game.round.outcome);
    state.set_ends_tick(game.round.ends.count);
    for (const auto& [negated, serial] : ranking_) {
        v1::Score& entry = *state.add_scores();
        entry.set_player_id(serial);
        entry.set_name(game::player_of(game, {0, serial}).name);
        entry.set_score(-negated);
    }
    for (uint32_t door = 0; door < game.open_doors.size(); ++door) {
        if (game.open_doors[door] != 0) state.add_open_doors(door);
    }
    bytes_ = state.SerializeAsString();
}

}  // namespace lair::replication
