#include "sim/weapons.h"

#include <algorithm>
#include <cstdlib>

#include "map/sight.h"
#include "sim/combat.h"
#include "sim/grid_movement.h"

namespace lair::sim {
namespace {

bool can_harm(const World& world, Role attacker, const Body& other) {
    if (!other.is_living() || other.in_duel) return false;
    return attacker != other.role || (attacker == Role::kPlayer && world.rules->friendly_fire);
}

bool in_reach(const World& world, Slot attacker, Slot other, const Weapon& weapon) {
    const Body& body = world.bodies[attacker];
    const Vec2 at = world.bodies[other].position;
    if (attacker == other || !can_harm(world, body.role, world.bodies[other])) return false;
    if (world.rules->on_grid)
        return map::cell_of(at) == map::cell_of(body.position) + step_towards(body.facing);
    if (!within(body.position, at, weapon.range)) return false;
    const bool in_front = within(body.position, at, world.kind_of(attacker).radius) ||
                          std::abs(angle_of(at - body.position) - body.facing) <= weapon.half_arc;
    return in_front && map::line_is_clear(*world.grid, body.position, at);
}

// The one that the blow is meant for, or else the nearest.
Slot melee_victim(const World& world, Slot attacker, EntityId meant, const Weapon& weapon) {
    if (world.exists(meant) && in_reach(world, attacker, meant.slot, weapon)) return meant.slot;
    const Vec2 from = world.bodies[attacker].position;
    const Fixed range = world.rules->on_grid ? Fixed::of(3) : weapon.range;
    Slot victim = 0;
    Squared nearest = squared(range) + 1;
    world.for_each_within(from, range, [&](Slot other) {
        const Squared distance = distance_squared(from, world.bodies[other].position);
        if (distance >= nearest || !in_reach(world, attacker, other, weapon)) return;
        nearest = distance;
        victim = other;
    });
    return victim;
}

struct Ray {
    EntityId owner;
    Role side = Role::kNone;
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
        Fixed::ratio(int64_t{limits::kSpeed} * ray.rewind, int64_t{kRewindSteps} * world.rules->tick_rate);
    Fixed nearest = open + Fixed{1};
    world.for_each_within(ray.from, open + world.widest + ray.width + drift + Fixed::of(1), [&](Slot slot) {
        const Body& body = world.bodies[slot];
        if (world.id_of(slot) == ray.owner || !body.is_living() || body.in_duel) return;
        if (!ray.stops_at_allies && !can_harm(world, ray.side, body)) return;
        const Vec2 at = world.past.position(slot, body.position, world.tick, ray.rewind);
        // On a grid a creature fills its cell.
        const Fixed radius =
            world.rules->on_grid ? Fixed::ratio(1, 2) : world.kind_of(slot).radius + ray.width;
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

void shoot(World& world, EntityId user, const Action& action, const Weapon& weapon) {
    const Body& body = world.bodies[user.slot];
    const Impact impact = cast(world, {user,
                                       body.role,
                                       body.position,
                                       unit(body.facing),
                                       weapon.range,
                                       {},
                                       weapon.stops_at_allies,
                                       std::min(action.rewind, weapon.max_rewind * kRewindSteps)});
    raise(world, kShot, user, world.id_of(impact.creature), user);
    world.events.back().position = impact.point;
    if (can_harm(world, body.role, world.bodies[impact.creature]))
        hurt(world, user, impact.creature, weapon.damage);
}

void launch(World& world, EntityId user, WeaponId id, const Weapon& weapon) {
    const Body body = world.bodies[user.slot];
    const EntityId projectile = spawn(world, weapon.projectile, body.position);
    if (!projectile) return;
    world.bodies[projectile.slot].facing = body.facing;
    world.flights.push_back({projectile, user, weapon.range, id, body.role});
}

void affect_area(World& world, EntityId user, const Weapon& weapon) {
    const Body& body = world.bodies[user.slot];
    world.for_each_within(body.position, weapon.range, [&](Slot slot) {
        const Body& other = world.bodies[slot];
        const bool heals = weapon.form == Weapon::Form::kHeal;
        const bool applies = heals ? other.role == body.role && !other.in_duel
                                   : slot != user.slot && can_harm(world, body.role, other);
        if (!applies || !map::line_is_clear(*world.grid, body.position, other.position)) return;
        (heals ? heal : hurt)(world, user, slot, weapon.damage);
    });
}

// Says whether the flight is over.
bool fly(World& world, Flight& flight) {
    if (!world.exists(flight.id)) return true;
    const Slot slot = flight.id.slot;
    const Kind& kind = world.kind_of(slot);
    const Weapon& weapon = world.rules->weapons[flight.weapon];
    const Fixed step = std::min(kind.speed, flight.left);
    const Impact impact =
        cast(world, {flight.owner, flight.side, world.bodies[slot].position, unit(world.bodies[slot].facing),
                     step, kind.radius, weapon.stops_at_allies});
    flight.left = flight.left - step;
    if (impact.creature == 0 && !impact.is_wall && flight.left > Fixed{}) {
        travel(world, slot, impact.point);
        return false;
    }
    if (can_harm(world, flight.side, world.bodies[impact.creature]))
        hurt(world, flight.owner, impact.creature, weapon.damage);
    remove(world, slot);
    return true;
}

}  // namespace

void land(World& world, EntityId user, const Action& action) {
    const Weapon& weapon = world.rules->weapons[action.weapon];
    if (weapon.noise > Fixed{} && world.bodies[user.slot].role == Role::kPlayer) {
        world.noises.push_back({world.bodies[user.slot].position, weapon.noise});
    }
    switch (weapon.form) {
        case Weapon::Form::kMelee:
            if (const Slot victim = melee_victim(world, user.slot, action.target, weapon)) {
                hurt(world, user, victim, weapon.damage);
            }
            break;
        case Weapon::Form::kShot: shoot(world, user, action, weapon); break;
        case Weapon::Form::kProjectile: launch(world, user, action.weapon, weapon); break;
        case Weapon::Form::kArea:
        case Weapon::Form::kHeal: affect_area(world, user, weapon); break;
        case Weapon::Form::kFlee: break;
    }
}

void fly_projectiles(World& world) {
    std::erase_if(world.flights, [&](Flight& flight) { return fly(world, flight); });
}

}  // namespace lair::sim
