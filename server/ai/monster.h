// One monster while it thinks: what facts read and what actions work with.
#pragma once

#include "ai/minds.h"
#include "map/collision.h"
#include "map/sight.h"
#include "sim/intent.h"
#include "sim/world.h"

namespace lair::ai {

// `kept` if the mask is all ones, and `other` if it is 0.
template <class Word>
Word choose_by(uint64_t mask, Word kept, Word other) {
    return std::bit_cast<Word>((std::bit_cast<uint64_t>(kept) & mask) |
                               (std::bit_cast<uint64_t>(other) & ~mask));
}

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
    Memory& memory() { return minds.memories[slot]; }
    const Memory& memory() const { return minds.memories[slot]; }

    // Whether a point is in the zone that its home is in. Without such a zone, everywhere is.
    bool in_own_zone(Vec2 point) const {
        const uint16_t zone = memory().zone;
        return zone == Memory::kNoZone || world.rules->zones[zone].area.contains(map::cell_of(point));
    }

    // Whether it may have this player for a target.
    bool can_target(EntityId player) const {
        if (!world.is_living(player) || world.bodies[player.slot].role != sim::Role::kPlayer) return false;
        return body.in_duel || !world.bodies[player.slot].in_duel;
    }

    bool shuns(EntityId player) const {
        return memory().shunned == player && world.tick < memory().shuns_until;
    }

    void drop_target() {
        if (program.senses.uses_threat) minds.threats[slot].drop(brain.target);
        brain.target = {};
    }

    // A new stream each time.
    Random random() { return world.random(body.serial, draws++); }

    void face(Vec2 point) { turn_along(point - body.position); }

    void turn_along(Vec2 way) {
        if (way.x == Fixed{} && way.y == Fixed{}) return;
        const Angle angle = angle_of(way);
        brain.heading = world.rules->on_grid ? nearest_axis(angle) : angle;
    }

    // It moves the way that it means to while its body is still turning, so it never circles a goal.
    void walk_straight(Vec2 point, Fixed speed) {
        const Vec2 way = point - body.position;
        turn_along(way);
        // On a grid a step is a whole cell, and its length only gives the speed.
        const bool arrives = within(way, {}, world.rules->on_grid ? Fixed{} : speed);
        step = arrives ? way : unit(brain.heading) * speed;
    }

    // With its own offset, unless that leads into a wall.
    Vec2 scattered(Vec2 point) const {
        if (brain.offset == Vec2{} || world.rules->on_grid ||
            !map::line_is_clear(*world.grid, point, point + brain.offset))
            return point;
        return map::push_out(*world.grid, point + brain.offset, world.kind_of(slot).wall_radius);
    }

    // It comes every few ticks, at no steady beat, so it takes no branch.
    void note_progress() {
        const bool is_fresh = brain.progress_at >= brain.entered;
        const bool is_near = within(body.position, brain.milestone, Fixed::ratio(3, 4));
        const uint64_t keep = -(static_cast<uint64_t>(is_fresh) & static_cast<uint64_t>(is_near));
        brain.milestone = choose_by(keep, brain.milestone, body.position);
        brain.progress_at = choose_by(keep, brain.progress_at, world.tick);
    }

    // Goes round walls.
    void go_to(Vec2 goal, Fixed speed) {
        note_progress();
        walk_straight(next_waypoint(minds.routes, brain.route, world, slot, goal), speed);
    }

    void command(sim::Command order) {
        order.slot = slot;
        intents.commands.push_back(order);
    }
};

}  // namespace lair::ai
