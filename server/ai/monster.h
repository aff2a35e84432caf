// One monster while it thinks: what facts read and what actions work with.
#pragma once

#include "ai/minds.h"
#include "sim/intent.h"
#include "sim/world.h"

namespace lair::ai {

struct Monster {
    const sim::World& world;
    Minds& minds;
    sim::Intents& intents;
    const Slot slot;
    const sim::Body& body = world.bodies[slot];
    Brain& brain = minds.brains[slot];
    const Program& program = minds.programs[body.kind];

    // What it will do in this tick.
    Vec2 step{};
    uint8_t buttons = 0;
    uint32_t draws = 0;

    // Null without a target.
    const sim::Body* target() const { return brain.target ? &world.bodies[brain.target.slot] : nullptr; }
    const sim::Actor& actor() const { return world.actors[slot]; }

    // A new stream each time.
    Random random() { return world.random(body.serial, draws++); }

    void face(Vec2 point) {
        if (point != body.position) brain.heading = angle_of(point - body.position);
    }

    // It moves the way that it means to while its body is still turning, so it never circles a goal.
    void walk_straight(Vec2 point, Fixed speed) {
        face(point);
        step = within(body.position, point, speed) ? point - body.position : unit(brain.heading) * speed;
    }

    // Goes round walls.
    void go_to(Vec2 goal, Fixed speed) {
        walk_straight(next_waypoint(minds.routes, brain.route, world, slot, goal), speed);
    }

    void command(sim::Command order) {
        order.slot = slot;
        intents.commands.push_back(order);
    }
};

}  // namespace lair::ai
