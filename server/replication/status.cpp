#include "replication/status.h"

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
    status.set_speed(kind.speed.raw);
    status.set_radius(kind.wall_radius.raw);
    status.set_can_move(can_move(game, player));
    for (uint32_t button = 0; button < world.config->buttons.size(); ++button) {
        const sim::WeaponId weapon = world.weapon_on(player.slot, button);
        if (weapon == sim::kNoWeapon) continue;
        v1::Ability& ability = *status.add_abilities();
        ability.set_button(button);
        ability.set_action(weapon);
        ability.set_ready_tick(world.ready_at(player.slot, button).count);
    }
    for (const int32_t value : world.stats_of(player.slot)) status.add_stats(value);
    if (!world.is_living(player) && kind.respawns)
        status.set_respawn_tick((world.injuries[player.slot].died_at + kind.dead_for).count);
    return status.SerializeAsString();
}

}  // namespace lair::replication
