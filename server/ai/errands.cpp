#include "ai/errands.h"

#include <algorithm>

#include "map/sight.h"

namespace lair::ai {
namespace {

// Corner 0 is where it stood. The others follow from the seed, so the shape needs no storing.
Vec2 corner_of(const Memory& memory, uint32_t corner) {
    constexpr int32_t kSkew = Angle::kTurn / 16;
    const Quadrilateral& shape = memory.shape;
    Random random{shape.seed};
    const Angle first = Angle::of(random.between(0, Angle::kTurn - 1));
    const int32_t turn = random.below(2) == 0 ? Angle::kQuarter : -Angle::kQuarter;
    const auto side = [&](Angle way) { return unit(way) * random.between(shape.shortest, shape.longest); };
    const Vec2 one = side(first);
    const Vec2 two = one + side(first + turn + random.between(-kSkew, kSkew));
    const Vec2 three = side(first + turn + random.between(-kSkew, kSkew));
    return shape.origin + std::array{Vec2{}, one, two, three}.at(corner % 4);
}

}  // namespace

void scatter(Monster& m, Fixed spread) {
    Random random = m.random();
    m.brain.offset = {random.between(Fixed{}, spread), random.between(Fixed{}, spread)};
}

void patrol(Monster& m, Fixed speed, Fixed range, Fixed spread) {
    Memory& memory = m.memory();
    const std::vector<Vec2>& points = m.world.rules->patrols[memory.patrol].points;
    if (points.empty()) {
        // It does not walk back to a player that it has just given up on.
        if (!within(m.body.position, m.brain.home, range) && !m.shuns(memory.shunned))
            m.go_to(m.brain.home, speed);
        return;
    }
    const Vec2 point = points[memory.waypoint];
    if (m.brain.entered == m.world.tick || m.brain.offset == Vec2{}) scatter(m, spread);
    if (within(m.body.position, point, range) || m.body.position == m.scattered(point) ||
        m.minds.routes.all[m.brain.route].failed) {
        if (points.size() == 1) return;
        const auto count = static_cast<uint32_t>(points.size());
        memory.waypoint = (memory.waypoint + 1 + m.random().below(count - 1)) % count;
        release(m.minds.routes, m.brain.route);
        scatter(m, spread);
    }
    m.go_to(m.scattered(points[memory.waypoint]), speed);
}

void new_quadrilateral(Monster& m, Fixed shortest, Fixed longest) {
    m.memory().shape = {m.body.position, shortest, std::max(shortest, longest),
                        static_cast<uint32_t>(m.random().next()), 1};
}

void walk_quadrilateral(Monster& m, Fixed speed) {
    Memory& memory = m.memory();
    if (memory.shape.corner == 0) return;
    // A crowd may keep it off the very corner.
    const Fixed near = m.world.rules->on_grid ? Fixed::of(1) : Fixed::ratio(1, 4);
    if (within(m.body.position, corner_of(memory, memory.shape.corner), near))
        memory.shape.corner = memory.shape.corner % 4 + 1;
    m.walk_straight(corner_of(memory, memory.shape.corner), speed);
}

void pick_cell(Monster& m, int32_t reach, int32_t tries) {
    constexpr int32_t kMostTries = 1000;
    const sim::World& world = m.world;
    reach = std::clamp(reach, 0, limits::kMapSide);
    Random random = m.random();
    m.memory().has_goal = false;
    for (int32_t i = 0; i < std::min(tries, kMostTries); ++i) {
        const map::Cell cell = map::cell_of(m.body.position) +
                               map::Cell{random.between(-reach, reach), random.between(-reach, reach)};
        if (world.grid->blocked(cell) || (world.rules->on_grid && world.held.blocked(cell))) continue;
        m.memory().set_goal(map::centre_of(cell));
        return;
    }
}

void flee(Monster& m, Vec2 from, Fixed speed) {
    const sim::World& world = m.world;
    const Vec2 at = m.body.position;
    const bool on_grid = world.rules->on_grid;
    const Angle away = angle_of(at - from);
    const int32_t notch = on_grid ? Angle::kQuarter : Angle::kTurn / 12;
    // It keeps to the side that it is already turned to, or it would dither in front of a wall.
    const int32_t side = m.brain.heading - away < 0 ? -1 : 1;
    m.note_progress();
    for (const int32_t notches : {0, 1, 2, 3, -1, -2, -3}) {
        if (on_grid && std::abs(notches) > 1) continue;
        const Angle way = (on_grid ? nearest_axis(away) : away) + side * notches * notch;
        const Vec2 ahead = at + unit(way) * (on_grid ? Fixed::of(1) : Fixed::ratio(3, 2));
        if (!map::body_can_walk(*world.grid, at, ahead, world.kind_of(m.slot).wall_radius)) continue;
        m.walk_straight(ahead, speed);
        return;
    }
}

Slot find_idle_ally(const Monster& m, Fixed radius) {
    Slot ally = 0;
    Squared nearest = squared(radius) + 1;
    m.world.for_each_within(m.body.position, radius, [&](Slot slot) {
        const sim::Body& other = m.world.bodies[slot];
        if (slot == m.slot || other.role != sim::Role::kMonster || !other.is_living()) return;
        const Program& program = m.minds.programs[other.kind];
        const Brain& brain = m.minds.brains[slot];
        const Squared distance = distance_squared(m.body.position, other.position);
        if (distance >= nearest || brain.target || !program.senses.answers_calls ||
            program.states[brain.state].ignores_players)
            return;
        nearest = distance;
        ally = slot;
    });
    return ally;
}

}  // namespace lair::ai
