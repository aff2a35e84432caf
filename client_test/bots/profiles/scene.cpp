#include "bots/profiles/scene.h"

#include <algorithm>

#include "client/conditions.h"

namespace lair::bots {
namespace {

// A creature between two centres is bound for the one ahead of it.
client::Square end_of_step(const client::Entity& entity, client::Spot spot) {
    constexpr double kAlmostHalf = 0.49;
    const client::Spot velocity{static_cast<double>(entity.anchor.vx), static_cast<double>(entity.anchor.vy)};
    return client::square_at(spot + velocity.unit() * kAlmostHalf);
}

}  // namespace

void Scene::read(const client::View& seen, const client::Entity& player) {
    view = &seen;
    self = &player;
    now = seen.tick();
    grid = seen.welcome().movement() == v1::Welcome::MOVEMENT_GRID;
    spot = client::own_spot(seen);
    square = grid ? end_of_step(player, spot) : client::square_at(spot);

    taken.clear();
    for (std::vector<Sighting>* list : {&monsters, &pickups, &allies}) list->clear();
    for (const client::Entity& entity : seen.entities()) {
        const client::Spot at = client::spot_of(seen, entity);
        const Sighting sighting{&entity, at, client::distance(at, spot)};
        if (&entity == self || sighting.distance > kAttention || client::is_dead(seen, entity)) continue;
        const v1::Kind::Role role = seen.kind(entity.kind).role();
        if (role == v1::Kind::ROLE_PICKUP) pickups.push_back(sighting);
        if (role != v1::Kind::ROLE_MONSTER && role != v1::Kind::ROLE_PLAYER) continue;
        (role == v1::Kind::ROLE_MONSTER ? monsters : allies).push_back(sighting);
        if (grid) taken.push_back(end_of_step(entity, at));
    }
    for (std::vector<Sighting>* list : {&monsters, &pickups}) {
        std::sort(list->begin(), list->end(), [](const Sighting& a, const Sighting& b) {
            return std::pair(a.distance, a.entity->id) < std::pair(b.distance, b.entity->id);
        });
    }
}

uint64_t Scene::after(double seconds) const {
    return now + static_cast<uint64_t>(std::ceil(seconds * view->welcome().tick_rate()));
}

double health_share(const client::View& view, const client::Entity& entity) {
    const uint32_t most = view.kind(entity.kind).max_health();
    return most == 0 ? 1 : static_cast<double>(entity.health) / most;
}

}  // namespace lair::bots
