// What a bot makes of its view at one tick.
#pragma once

#include <cstdint>
#include <vector>

#include "client/geometry.h"

namespace lair::bots {

struct Sighting {
    const client::Entity* entity = nullptr;
    client::Spot spot;
    double distance = 0;
};

struct Scene {
    // Cells. What is further away is of no interest yet.
    static constexpr double kAttention = 14;

    // Its pointers last as long as the view's own. `player` is the bot's entity.
    void read(const client::View& seen, const client::Entity& player);

    // The tick that is `seconds` from now.
    uint64_t after(double seconds) const;

    const client::View* view = nullptr;
    const client::Entity* self = nullptr;
    uint64_t now = 0;
    bool grid = false;
    client::Spot spot;
    client::Square square;  // on a grid, where the step under way ends

    // The living only. Monsters and pickups come nearest first.
    std::vector<Sighting> monsters;
    std::vector<Sighting> pickups;
    std::vector<Sighting> allies;
    std::vector<client::Square> taken;  // on a grid, the cells that others hold
};

// From 0 to 1.
double health_share(const client::View& view, const client::Entity& entity);

}  // namespace lair::bots
