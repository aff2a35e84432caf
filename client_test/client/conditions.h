// What the protocol's own states and actions say of an entity, in any world.
#pragma once

#include "client/view.h"

namespace lair::client {

inline bool is_dead(const View& view, const Entity& entity) {
    return entity.health == 0 && view.kind(entity.kind).max_health() > 0;
}

inline bool is_acting(const View& view, const Entity& entity) {
    return view.tick() < entity.action_start_tick + entity.action_duration;
}

// For players: a monster's states are its world's own.
inline bool has_duel_turn(const View& view, const Entity& player) {
    return view.state_name(player.state) == "duel_turn";
}
inline bool is_duelling(const View& view, const Entity& player) {
    return has_duel_turn(view, player) || view.state_name(player.state) == "duel_wait";
}

// The area attack that it has begun and that has yet to land, or null.
inline const v1::ActionType* looming_area(const View& view, const Entity& entity) {
    if (!is_acting(view, entity)) return nullptr;
    const v1::ActionType& action = view.action(entity.action_type);
    const bool looms = action.form() == v1::ActionType::FORM_AREA &&
                       view.tick() < entity.action_start_tick + action.lands_after();
    return looms ? &action : nullptr;
}

}  // namespace lair::client
