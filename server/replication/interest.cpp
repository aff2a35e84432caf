#include "replication/interest.h"

#include <algorithm>

#include "map/sight.h"

namespace lair::replication {

bool can_see(const game::Game& game, Vec2 eye, Vec2 point) {
    const game::ViewSettings& view = game.definition->view;
    return within(eye, point, view.radius) && (!view.fog || map::line_is_clear(*game.world.grid, eye, point));
}

std::span<const Slot> find_visible(const game::Game& game, Vec2 eye, std::vector<Slot>& scratch) {
    const sim::World& world = game.world;
    const game::ViewSettings& view = game.definition->view;
    const sim::Body* bodies = world.bodies.data();
    const Squared limit = squared(view.radius);
    size_t count = 0;
    world.index.for_each_bucket(eye, view.radius, [&](std::span<const Slot> slots) {
        if (scratch.size() < count + slots.size()) scratch.resize(2 * (count + slots.size()));
        // Whether one is in range is a coin toss, so it is counted and not branched on.
        Slot* out = scratch.data() + count;
        for (const Slot slot : slots) {
            *out = slot;
            out += distance_squared(bodies[slot].position, eye) <= limit ? 1 : 0;
        }
        count = out - scratch.data();
    });
    const std::span<Slot> near(scratch.data(), count);
    if (!view.fog) return near;
    return {near.begin(), std::remove_if(near.begin(), near.end(), [&](Slot slot) {
                return !map::line_is_clear(*world.grid, eye, bodies[slot].position);
            })};
}

std::vector<Slot> find_visible_slowly(const game::Game& game, Vec2 eye) {
    std::vector<Slot> visible;
    for (Slot slot = 1; slot < game.world.bodies.size(); ++slot) {
        const sim::Body& body = game.world.bodies[slot];
        if (body.serial != 0 && can_see(game, eye, body.position)) visible.push_back(slot);
    }
    return visible;
}

}  // namespace lair::replication
