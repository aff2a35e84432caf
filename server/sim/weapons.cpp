#include "sim/weapons.h"

#include <algorithm>
#include <cstdlib>

#include "map/sight.h"
#include "sim/grid_movement.h"
#include "sim/placement.h"

namespace lair::sim {
namespace {

bool can_harm(const World& world, Team team, Slot other) {
    const Body& body = world.bodies[other];
    return body.is_living() && !body.in_duel &&
           world.relation(team, world.kind_of(other).team) == Relation::kFoe;
}

// From its user's centre. However wide the user is, a weapon gets out past its body.
Fixed reach_of(const World& world, Slot user, const Weapon& weapon) {
    if (weapon.form == Weapon::Form::kHeal) return weapon.range;
    return std::max(weapon.range,
                    world.config->on_grid ? Fixed::of(1) : world.kind_of(user).radius + Fixed::ratio(1, 4));
}

// A blow needs only to reach the edge of a body.
bool is_in_range(const World& world, Slot user, Slot other, const Weapon& weapon) {
    const Vec2 from = world.bodies[user].position;
    const Vec2 at = world.bodies[other].position;
    const bool counts_edge = !world.config->on_grid && weapon.form != Weapon::Form::kHeal;
    const Fixed edge = counts_edge ? world.kind_of(other).radius : Fixed{};
    return within(from, at, reach_of(world, user, weapon) + edge) &&
           map::line_is_clear(*world.grid, from, at);
}

bool is_in_swing(const World& world, Slot attacker, Slot other, const Weapon& weapon) {
    const Body& body = world.bodies[attacker];
    const Vec2 at = world.bodies[other].position;
    if (attacker == other || !can_harm(world, world.kind_of(attacker).team, other)) return false;
    if (world.config->on_grid)
        return map::cell_of(at) == map::cell_of(body.position) + step_towards(body.facing);
    const Vec2 ahead = body.position + unit(body.facing) * length(at - body.position);
    const bool in_front = within(body.position, at, world.kind_of(attacker).radius) ||
                          within(ahead, at, world.kind_of(other).radius) ||
                          std::abs(angle_of(at - body.position) - body.facing) <= weapon.half_arc;
    return in_front && is_in_range(world, attacker, other, weapon);
}

// The one that the blow is meant for, or else the nearest.
Slot melee_victim(const World& world, Slot attacker, EntityId meant, const Weapon& weapon) {
    if (world.exists(meant) && is_in_swing(world, attacker, meant.slot, weapon)) return meant.slot;
    const Vec2 from = world.bodies[attacker].position;
    const Fixed range =
        world.config->on_grid ? Fixed::of(3) : reach_of(world, attacker, weapon) + world.widest;
    Slot victim = 0;
    Squared nearest = squared(range) + 1;
    world.for_each_within(from, range, [&](Slot other) {
        const Squared distance = distance_squared(from, world.bodies[other].position);
        if (distance >= nearest || !is_in_swing(world, attacker, other, weapon)) return;
        nearest = distance;
        victim = other;
    });
    return victim;
}

void deliver(const Weapon& weapon, EntityId user, EntityId subject, std::vector<Application>& effects) {
    for (const Effect& effect : weapon.effects) effects.push_back({effect, user, subject});
}

struct Ray {
    EntityId owner;
    Team team = Team::kNone;
    Vec2 from;
    Vec2 direction;  // of length 1
    Fixed length;
    Fixed width;  // to each side
    bool stops_at_allies = false;
    int32_t rewind = 0;
};

struct Impact {
    Slot creature = 0;
    Vec2 point;
    bool is_wall = false;
};

// The first creature or wall on the ray, or else its end.
Impact cast(const World& world, const Ray& ray) {
    const Vec2 end = ray.from + ray.direction * ray.length;
    Impact impact{.point = map::last_clear_point(*world.grid, ray.from, end)};
    impact.is_wall = impact.point != end;
    const Fixed open = length(impact.point - ray.from);
    const Fixed drift =
        Fixed::ratio(int64_t{limits::kSpeed} * ray.rewind, int64_t{kRewindSteps} * world.config->tick_rate);
    Fixed nearest = open + Fixed{1};
    world.for_each_within(ray.from, open + world.widest + ray.width + drift + Fixed::of(1), [&](Slot slot) {
        const Body& body = world.bodies[slot];
        if (world.id_of(slot) == ray.owner || !body.is_living() || body.in_duel) return;
        if (!ray.stops_at_allies && !can_harm(world, ray.team, slot)) return;
        const Vec2 at = world.histories[slot].position(body.position, world.tick, ray.rewind);
        // On a grid a creature fills its cell.
        const Fixed radius =
            world.config->on_grid ? Fixed::ratio(1, 2) : world.kind_of(slot).radius + ray.width;
        const Vec2 offset = at - ray.from;
        const Fixed along{static_cast<int32_t>(dot(offset, ray.direction) / Fixed::kOne)};
        const Squared aside = length_squared(offset - ray.direction * along);
        // A creature that runs at a projectile can get past it within one move.
        const bool ran_through = ray.width > Fixed{} && dot(offset - body.velocity, ray.direction) >= 0;
        if ((along < Fixed{} && !ran_through) || aside > squared(radius)) return;
        const Fixed entry =
            std::max(Fixed{}, along - Fixed{static_cast<int32_t>(isqrt(squared(radius) - aside))});
        const Vec2 point = ray.from + ray.direction * entry;
        // A body wider than a cell reaches into walls, and must not be hit through them.
        if (entry >= nearest || !map::line_is_clear(*world.grid, point, at)) return;
        nearest = entry;
        impact = {slot, point};
    });
    return impact;
}

// Gives the foe that it hits, or 0.
Slot shoot(World& world, Slot user, const Action& action, const Weapon& weapon) {
    const Body& body = world.bodies[user];
    const Team team = world.kind_of(user).team;
    const Impact impact = cast(world, {.owner = world.id_of(user),
                                       .team = team,
                                       .from = body.position,
                                       .direction = unit(body.facing),
                                       .length = reach_of(world, user, weapon),
                                       .stops_at_allies = weapon.stops_at_allies,
                                       .rewind = std::min(action.rewind, weapon.max_rewind * kRewindSteps)});
    raise(world, kShot, world.id_of(user), world.id_of(impact.creature), world.id_of(user));
    world.raised.back().position = impact.point;
    return can_harm(world, team, impact.creature) ? impact.creature : 0;
}

void launch(World& world, Slot user, WeaponId id, const Weapon& weapon) {
    const Body body = world.bodies[user];
    const EntityId projectile = spawn(world, weapon.projectile, body.position);
    if (!projectile) return;
    world.bodies[projectile.slot].facing = body.facing;
    world.projectiles.push_back(
        {projectile, world.id_of(user), reach_of(world, user, weapon), id, world.kind_of(user).team});
}

void affect_area(World& world, Slot user, const Weapon& weapon, std::vector<Application>& effects) {
    const Relation wanted = weapon.form == Weapon::Form::kHeal ? Relation::kAlly : Relation::kFoe;
    world.for_each_within(
        world.bodies[user].position, reach_of(world, user, weapon) + world.widest, [&](Slot slot) {
            const Body& other = world.bodies[slot];
            if (other.is_living() && !other.in_duel && world.relation(user, slot) == wanted &&
                is_in_range(world, user, slot, weapon))
                deliver(weapon, world.id_of(user), world.id_of(slot), effects);
        });
}

// Says whether its flight is over.
bool fly(World& world, Projectile& projectile, std::vector<Application>& effects) {
    if (!world.exists(projectile.id)) return true;
    const Slot slot = projectile.id.slot;
    const Kind& kind = world.kind_of(slot);
    const Weapon& weapon = world.config->weapons[projectile.weapon];
    const Fixed step = std::min(kind.speed, projectile.left);
    const Impact impact =
        cast(world, {projectile.owner, projectile.team, world.bodies[slot].position,
                     unit(world.bodies[slot].facing), step, kind.radius, weapon.stops_at_allies});
    projectile.left = projectile.left - step;
    if (impact.creature == 0 && !impact.is_wall && projectile.left > Fixed{}) {
        travel(world, slot, impact.point);
        return false;
    }
    if (can_harm(world, projectile.team, impact.creature))
        deliver(weapon, projectile.owner, world.id_of(impact.creature), effects);
    remove_entity(world, slot);
    return true;
}

}  // namespace

bool can_reach(const World& world, Slot user, Slot other, const Weapon& weapon) {
    const bool is_aimed = weapon.form != Weapon::Form::kArea && weapon.form != Weapon::Form::kHeal;
    if (world.config->on_grid && is_aimed) {
        if (weapon.form == Weapon::Form::kMelee) return touches(world, user, other);
        const map::Cell from = map::cell_of(world.bodies[user].position);
        const map::Cell to = map::cell_of(world.bodies[other].position);
        if (world.is_stepping(user) || (from.x != to.x && from.y != to.y)) return false;
    }
    return is_in_range(world, user, other, weapon);
}

bool touches(const World& world, Slot one, Slot other) {
    const Vec2 from = world.bodies[one].position;
    const Vec2 to = world.bodies[other].position;
    if (world.config->on_grid) {
        return !world.is_stepping(one) &&
               std::abs(to.x.floor() - from.x.floor()) + std::abs(to.y.floor() - from.y.floor()) == 1;
    }
    return world.config->separation &&
           within(from, to, world.kind_of(one).radius + world.kind_of(other).radius + Fixed::ratio(1, 8)) &&
           map::line_is_clear(*world.grid, from, to);
}

void land(World& world, Slot user, const Action& action, std::vector<Application>& effects) {
    const Weapon& weapon = world.config->weapons[action.weapon];
    if (weapon.noise > Fixed{} && world.bodies[user].role == Role::kPlayer) {
        world.noises.push_back({world.bodies[user].position, weapon.noise});
    }
    Slot victim = 0;
    switch (weapon.form) {
        case Weapon::Form::kMelee: victim = melee_victim(world, user, action.target, weapon); break;
        case Weapon::Form::kShot: victim = shoot(world, user, action, weapon); break;
        case Weapon::Form::kProjectile: launch(world, user, action.weapon, weapon); break;
        case Weapon::Form::kArea:
        case Weapon::Form::kHeal: affect_area(world, user, weapon, effects); break;
        case Weapon::Form::kFlee: break;
    }
    if (victim != 0) deliver(weapon, world.id_of(user), world.id_of(victim), effects);
}

void fly_projectiles(World& world, std::vector<Application>& effects) {
    std::erase_if(world.projectiles, [&](Projectile& projectile) { return fly(world, projectile, effects); });
}

}  // namespace lair::sim
