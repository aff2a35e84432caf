#include "game/relocation.h"

#include <algorithm>

#include "game/spawning.h"
#include "map/collision.h"
#include "sim/placement.h"

namespace lair::game {
namespace {

// What has become of one of the old maps. One that is gone stands in for the first.
struct Move {
    map::Rect from;
    map::Rect to;
    bool is_gone = false;

    map::Cell operator()(map::Cell cell) const { return {cell.x - from.x + to.x, cell.y - from.y + to.y}; }
    // Never off the new map.
    Vec2 operator()(Vec2 point) const {
        const map::Cell cell = (*this)(map::cell_of(point));
        if (to.contains(cell)) return point + Vec2{Fixed::of(to.x - from.x), Fixed::of(to.y - from.y)};
        return map::centre_of(
            {std::clamp(cell.x, to.x, to.x + to.width - 1), std::clamp(cell.y, to.y, to.y + to.height - 1)});
    }
    map::Rect operator()(const map::Rect& area) const {
        const map::Cell corner = (*this)(map::Cell{area.x, area.y});
        return area == from ? to : map::Rect{corner.x, corner.y, area.width, area.height};
    }
};

class Moves {
public:
    Moves(const Schema& schema, const map::Atlas& atlas) : nowhere_{{}, atlas.maps()[0].area, true} {
        // A world that has one map before and after may name it as it likes.
        const bool is_single = schema.maps.size() == 1 && !atlas.has_many();
        for (const map::Atlas::Map& old : schema.maps) {
            const std::optional<size_t> index = is_single ? 0 : index_of(atlas.maps(), old.name);
            moves_.push_back({old.area, atlas.maps()[index.value_or(0)].area, !index});
        }
    }

    const Move& at(map::Cell cell) const {
        const auto found =
            std::ranges::find_if(moves_, [&](const Move& move) { return move.from.contains(cell); });
        return found == moves_.end() ? nowhere_ : *found;
    }
    const Move& at(Vec2 point) const { return at(map::cell_of(point)); }

private:
    std::vector<Move> moves_;
    Move nowhere_;
};

void move_body(sim::WorldState& state, Slot slot, const Move& move) {
    sim::Body& body = state.bodies[slot];
    body.position = move(body.position);
    if (state.actions.contains(slot))
        sim::edit_saved(state.actions, slot).point = move(state.actions[slot].point);
    if (!state.grid_steps.contains(slot)) return;
    sim::GridStep& step = sim::edit_saved(state.grid_steps, slot);
    step.from = move(step.from);
    step.to = move(step.to);
    if (!move.is_gone && move.to.contains(step.from) && move.to.contains(step.to)) return;
    state.grid_steps.erase(slot);
    state.stepping.erase(slot);
}

void move_brain(ai::AiState& state, Slot slot, const Move& move) {
    ai::Brain& brain = state.brains[slot];
    brain.home = move(brain.home);
    brain.milestone = move(brain.milestone);
    if (!state.blackboards.contains(slot)) return;
    ai::Blackboard& blackboard = state.blackboards.edit(slot);
    blackboard.goal = move(blackboard.goal);
    blackboard.shape.origin = move(blackboard.shape.origin);
}

// A door is the one that was in its place, or else one of its name.
std::vector<uint8_t> carry_doors(const std::vector<uint8_t>& open, const Schema& schema, const Moves& moves,
                                 const Definition& definition) {
    std::vector<uint8_t> carried;
    for (const Door& door : definition.doors) {
        auto old = std::ranges::find_if(schema.doors, [&](const Schema::Door& other) {
            const Move& move = moves.at(map::Cell{other.area.x, other.area.y});
            return !move.is_gone && move(other.area) == door.area.bounds;
        });
        if (old == schema.doors.end() && !door.name.empty())
            old = std::ranges::find(schema.doors, door.name, &Schema::Door::name);
        const auto index = static_cast<size_t>(old - schema.doors.begin());
        carried.push_back(old != schema.doors.end() && index < open.size()
                              ? open[index]
                              : static_cast<uint8_t>(door.starts_open));
    }
    return carried;
}

void leave_walls(Game& game, Slot slot) {
    sim::World& world = game.world;
    const sim::Body& body = world.bodies[slot];
    const sim::GridStep& step = world.grid_steps[slot];
    const bool holds_cells = world.config->on_grid && body.is_living();
    if (world.grid->blocked(map::cell_of(body.position)) ||
        (holds_cells && (world.grid->blocked(step.from) || world.grid->blocked(step.to)))) {
        if (body.role == sim::Role::kProjectile) return destroy(game, slot);
        sim::release_cells(world, slot);
        const bool has_place = sim::has_place_for(world, slot, body.position);
        if (!has_place && body.role != sim::Role::kPlayer) return destroy(game, slot);
        sim::teleport(world, slot, has_place ? body.position : start_point(game, body.serial, body.team));
    } else if (body.is_creature() && !holds_cells) {
        sim::set_position(world, slot,
                          map::push_out(*world.grid, body.position, world.kind_of(slot).wall_radius));
    }
    if (body.role == sim::Role::kMonster && world.grid->blocked(map::cell_of(game.ai.brains[slot].home)))
        game.ai.brains[slot].home = body.position;
}

}  // namespace

Relocation::Relocation(SavedGame& state, Schema& schema, const Definition& definition) {
    const Moves moves(schema, definition.config.atlas);
    sim::WorldState& world = state.world;
    for (Slot slot = 1; slot < world.bodies.size(); ++slot) {
        const sim::Body& body = world.bodies[slot];
        if (body.serial == 0) continue;
        const Move& move = moves.at(body.position);
        if (move.is_gone) homeless_.push_back({slot, body.serial});
        move_body(world, slot, move);
        if (body.role == sim::Role::kMonster) move_brain(state.ai, slot, move);
    }
    for (sim::Projectile& projectile : world.projectiles)
        projectile.origin = moves.at(projectile.origin)(projectile.origin);
    for (sim::Event& event : world.raised) event.position = moves.at(event.position)(event.position);
    world.histories = {};
    state.ai.routes = {};
    state.ai.route_queue.clear();
    state.ai.shared_goals.clear();
    state.game.open_doors = carry_doors(state.game.open_doors, schema, moves, definition);

    for (Schema::Spawner& spawner : schema.spawners) {
        const Move& move =
            spawner.point ? moves.at(*spawner.point) : moves.at(map::Cell{spawner.area.x, spawner.area.y});
        if (move.is_gone) {
            spawner.area.width = -1;  // so that it is paired with none
        } else if (spawner.point) {
            spawner.point = move(*spawner.point);
        } else {
            spawner.area = move(spawner.area);
        }
    }
}

void Relocation::settle(Game& game) const {
    sim::World& world = game.world;
    for (const EntityId id : homeless_) {
        if (!world.exists(id)) continue;
        const sim::Body& body = world.bodies[id.slot];
        if (body.role == sim::Role::kPlayer) {
            sim::teleport(world, id.slot, start_point(game, id.serial, body.team));
        } else if (!game.ai.programs[body.kind].is_pet) {
            destroy(game, id.slot);
        }
    }
    for (Slot slot = 1; slot < world.bodies.size(); ++slot) {
        if (world.id_of(slot)) leave_walls(game, slot);
    }
}

}  // namespace lair::game
