// One monster while it thinks: what facts read and what actions work with.
#pragma once

#include "ai/ai_system.h"
#include "map/collision.h"
#include "map/sight.h"

namespace lair::ai {

struct Monster {
    const sim::World& world;
    AiSystem& ai;  // of other monsters, read only AiState::engaged: their brains change meanwhile
    sim::Intents& intents;
    const Slot slot;
    const sim::Body& body = world.bodies[slot];
    Brain& brain = ai.brains[slot];
    const Program& program = ai.programs[body.kind];
    Plan plan{.slot = slot};

    // Null without a target.
    const sim::Body* target() const { return brain.target ? &world.bodies[brain.target.slot] : nullptr; }
    Slot target_slot() const { return brain.target.slot; }
    const sim::Injury& injury() const { return world.injuries[slot]; }
    const sim::Weapon& weapon(int32_t button) const {
        return world.config->weapons[world.kind_of(slot).weapons.at(button)];
    }
    const Blackboard& blackboard() const { return ai.blackboards[slot]; }
    Blackboard& edit_blackboard() { return ai.blackboards.edit(slot); }

    // Whether a point is in the zone that its home is in. Without such a zone, everywhere is.
    bool in_own_zone(Vec2 point) const {
        const uint16_t zone = blackboard().zone;
        return zone == Blackboard::kNoZone || world.config->zones[zone].area.contains(map::cell_of(point));
    }

    // Whether it may have this one for a target. It notices only foes, but a neutral can provoke it.
    bool can_target(EntityId other) const {
        if (!world.is_living(other) || world.bodies[other.slot].has(sim::kUntargetable | sim::kHidden) ||
            world.relation(slot, other.slot) == sim::Relation::kAlly || !world.on_same_map(slot, other.slot))
            return false;
        return body.in_duel || !world.bodies[other.slot].in_duel;
    }

    bool shuns(EntityId other) const {
        return blackboard().shunned == other && world.tick < blackboard().shuns_until;
    }

    // Whether it would take this one for a new target, on noticing it or being hurt by it.
    bool would_target(EntityId other) const {
        return can_target(other) && !shuns(other) &&
               (!program.senses.own_zone || in_own_zone(world.bodies[other.slot].position));
    }

    void drop_target() {
        if (ai.threats.contains(slot)) ai.threats.edit(slot).drop(brain.target);
        brain.target = {};
    }

    // A new stream each time.
    Random random() { return world.random(body.serial, plan.draws++); }

    void press(int32_t button, bool turns = false) {
        if (!plan.is_once) {
            plan.buttons |= sim::Buttons{1} << button;
        } else if (body.is_living() || plan.has_last_word) {
            intents.presses.push_back({.slot = slot,
                                       .buttons = sim::Buttons{1} << button,
                                       .target = brain.target,
                                       .waits = true,
                                       .turns = turns});
        }
    }

    // An action's speed, with what its formula and its statuses make of that.
    Fixed paced(Fixed speed) const {
        if ((body.traits & sim::kModified) == 0) [[likely]]
            return speed;
        return std::min(speed * world.speed(slot), Fixed::of(limits::kSpeed) / world.config->tick_rate);
    }

    void face(Vec2 point) {
        if (point == body.position) return;
        const Angle angle = angle_of(point - body.position);
        brain.heading = world.config->on_grid ? nearest_axis(angle) : angle;
    }

    // It moves the way that it means to while its body is still turning, so it never circles a goal.
    void walk_straight(Vec2 point, Fixed speed) {
        const Vec2 way = point - body.position;
        speed = paced(speed);
        face(point);
        // On a grid a step is whole cells, and its length only gives the speed.
        const bool on_grid = world.config->on_grid;
        plan.step = within(way, {}, on_grid ? Fixed{} : speed) ? way : unit(brain.heading) * speed;
        if (on_grid)
            plan.most_cells = static_cast<uint8_t>(std::min(std::max(abs(way.x), abs(way.y)).floor(), 255));
    }

    // With its own offset, unless that leads into a wall.
    Vec2 scattered(Vec2 point) const {
        const Vec2 offset = blackboard().offset;
        if (offset == Vec2{} || world.config->on_grid ||
            !map::line_is_clear(*world.grid, point, point + offset))
            return point;
        return map::push_out(*world.grid, point + offset, world.kind_of(slot).wall_radius);
    }

    // Goes round walls.
    void go_to(Vec2 goal, Fixed speed) {
        // Walking makes progress at least this often.
        if (world.has_fixed_bodies && brain.trying_for > world.config->tick_rate / 2) [[unlikely]]
            ask_for_detour(ai, world, slot, goal);
        if (world.config->on_grid || (world.has_fixed_bodies && ai.routes[slot].is_detour) ||
            (ai.routes.contains(slot) && !is_time_to_look(world, slot, goal)) ||
            !map::body_can_walk(*world.grid, body.position, goal, world.kind_of(slot).wall_radius)) {
            goal = follow_route(ai, world, slot, goal);
            if (ai.routes[slot].queued) plan.hindrance = Plan::kAwaitsPath;
        } else if (ai.routes.contains(slot)) [[unlikely]] {
            ai.routes.erase(slot);
        }
        walk_straight(goal, speed);
    }
};

}  // namespace lair::ai
