// All that decides a game's future, apart from its definition: what a reload carries over and a checkpoint
// saves. It points at nothing, so it may go to another thread.
#pragma once

#include <vector>

#include "game/game.h"

namespace lair::game {

// Each field is the one of that name in Game, sim::World, ai::Minds or ai::Routes.
struct State {
    uint64_t seed = 0;
    Tick tick;
    std::vector<sim::Body> bodies;
    std::vector<sim::Actor> actors;
    std::vector<int32_t> stats;
    std::vector<Slot> free_slots;
    uint32_t last_serial = 0;
    std::vector<Slot> player_slots;
    std::vector<EntityId> moving;
    std::vector<EntityId> acting;
    std::vector<EntityId> fallen;
    std::vector<EntityId> striding;
    std::vector<sim::Flight> flights;
    std::vector<sim::Duel> duels;
    sim::Past past;
    std::vector<sim::Event> events;  // only those raised since the last tick

    std::vector<ai::Brain> brains;
    std::vector<ai::Memory> memories;
    std::vector<ai::ThreatTable> threats;
    std::vector<ai::Route> routes;
    std::vector<ai::RouteId> unused_routes;
    std::vector<ai::RouteId> route_queue;
    SlotSet sleepless;
    uint32_t last_pack = 0;
    std::vector<ai::PackCall> calls;
    std::vector<uint32_t> disbanding;
    std::vector<uint32_t> disbanded;
    std::vector<ai::Summons> summons;

    std::vector<Player> players;
    std::vector<uint32_t> spawned_by;
    std::vector<Respawn> respawns;
    std::vector<int32_t> group_sizes;
    std::vector<Perishable> perishables;
    std::vector<uint8_t> open_doors;
    Round round;
    int32_t rounds_begun = 0;
    std::vector<Standing> standings;
    std::vector<Departed> departed;
};

// Between ticks.
State capture(const Game& game);

// Puts `state` into a bare game on the same map, and rebuilds what follows from it. It renumbers nothing:
// see restore() in game/reload.h.
void install(Game& game, State state);

}  // namespace lair::game
