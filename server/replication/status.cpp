#include "replication/status.h"

#include "lair/v1/protocol.pb.h"

namespace lair::replication {

bool can_move(const game::Game& game, EntityId player) {
    const sim::Body& body = game.world.bodies[player.slot];
    return body.is_living() && !body.rooted;
}

std::string encode_status(const game::Game& game, EntityId player) {
    const sim::World& world = game.world;
    const sim::Kind& kind = world.kind_of(player.slot);
    const sim::Actor& actor = world.actors[player.slot];
    v1::Status status;
    status.set_speed(kind.speed.raw);
    status.set_radius(kind.wall_radius.raw);
    status.set_can_move(can_move(game, player));
    for (uint32_t button = 0; button < actor.weapons.size(); ++button) {
        if (actor.weapons[button] == sim::kNoWeapon) continue;
        v1::Ability& ability = *status.add_abilities();
        ability.set_button(button);
        ability.set_action(actor.weapons[button]);
        ability.set_ready_tick(actor.ready[button].count);
    }
    for (const int32_t value : world.stats_of(player.slot)) status.add_stats(value);
    if (!world.is_living(player)) status.set_respawn_tick((actor.died_at + kind.dead_for).count);
    status.set_watching(player.serial);
    return status.SerializeAsString();
}

}  // namespace lair::replication
