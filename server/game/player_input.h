// What a player asks for in one tick, and the intent that it becomes.
#pragma once

#include <optional>
#include <span>

#include "sim/intent.h"
#include "sim/world.h"

namespace lair::game {

struct PlayerInput {
    static constexpr int32_t kFullSpeed = 1000;

    EntityId player;
    int32_t move_x = 0;  // thousandths of full speed
    int32_t move_y = 0;
    sim::Buttons buttons = 0;
    // Three ways to aim; a later one wins.
    std::optional<Angle> aim;
    std::optional<Vec2> target_point;
    EntityId target;
    int64_t seen = 0;  // the moment on its screen, in sim::kRewindSteps of a tick; 0 if unknown
};

// Part of the protocol: see "The movement step" in docs/clients/protocol.md.
Vec2 step_of(int32_t move_x, int32_t move_y, Fixed speed);

void apply_inputs(const sim::World& world, std::span<const PlayerInput> inputs, sim::Intents& intents);

}  // namespace lair::game
