// One running game: its state, and the tick. The same definition, seed and calls give the same state.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ai/minds.h"
#include "game/definition.h"
#include "game/player.h"
#include "game/player_input.h"
#include "nav/planner.h"
#include "sim/movement.h"
#include "sim/world.h"

namespace lair::game {

// Which spawner an entity came from.
inline constexpr uint32_t kNoSpawner = 0xffffffff;

struct Respawn {
    Tick due;
    uint32_t spawner = 0;
};

struct Perishable {
    EntityId id;
    Tick until;
};

struct Round {
    int32_t number = 0;   // 0 in a world without rounds
    std::string outcome;  // empty while it is being played
    Tick ends;            // when time is up or, once it is over, when the next begins
    bool all_down = false;

    bool is_over() const { return !outcome.empty(); }
    // The number of the last round that is behind it. It changes in the tick in which a round ends.
    int32_t ended() const { return is_over() ? number : number - 1; }
};

struct Standing {
    uint32_t player = 0;  // its serial
    std::string name;
    int32_t score = 0;
};

// A player who touches a pickup.
struct Claim {
    Squared distance = 0;
    EntityId pickup;
    Slot player = 0;
};

struct Game {
    // The first step is the tick after `start`.
    Game(std::shared_ptr<const Definition> world_definition, uint64_t seed, Tick start = {});
    // With nothing in it, and no round begun.
    struct Bare {};
    Game(Bare, std::shared_ptr<const Definition> world_definition, uint64_t seed, Tick start);

    std::shared_ptr<const Definition> definition;
    std::shared_ptr<const nav::Terrain> terrain;
    sim::World world;
    ai::Minds minds;
    std::vector<Player> players;       // in the order of joining, which is that of their serials
    std::vector<uint32_t> spawned_by;  // by slot
    std::vector<Respawn> respawns;
    std::vector<int32_t> group_sizes;
    std::vector<Perishable> perishables;
    std::vector<uint8_t> open_doors;  // 1 for each of the definition's doors that is open
    Round round;
    int32_t rounds_begun = 0;         // it outlasts a reload to a world without rounds
    std::vector<Standing> standings;  // as the last round ended, best first
    std::vector<Departed> departed;   // in the order of leaving
    size_t told_events = 0;           // those after it were raised between ticks, and are a part of the next
    std::vector<Entrant> displaced;  // those for whom the last reload had no place, and who are owed a result

    // Scratch memory.
    sim::Intents intents;
    sim::Pushes pushes;
    nav::Planner planner;
    std::vector<Claim> claims;
};

// Between ticks. Gives no id when there is nowhere to stand. The game fills in the player's `id`, `start`
// and `kept`.
EntityId join(Game& game, const Entrant& entrant);
EntityId join(Game& game, sim::KindId kind, std::string name);
void leave(Game& game, EntityId player);

// `id` is a player of this game.
const Player& player_of(const Game& game, EntityId id);

// Null if there is none.
const Player* find_player(const Game& game, uint32_t serial);

// Whose eyes a player sees through: its own or, while it is out for the round, a living player's, unless that
// would show a foe through the fog.
EntityId viewpoint(const Game& game, EntityId player);

// The class of that name; the first if the name is empty.
std::optional<sim::KindId> find_class(const Definition& definition, std::string_view name);
std::vector<std::string_view> class_names(const Definition& definition);

// The stat that ranks the players, if the world has one.
std::optional<size_t> find_score(const Definition& definition);

// The place in a table of the first entry of that name.
template <class Item>
std::optional<size_t> index_of(const std::vector<Item>& table, std::string_view name) {
    for (size_t index = 0; index < table.size(); ++index) {
        if (table[index].name == name) return index;
    }
    return std::nullopt;
}

// At most one input for each player.
void step(Game& game, std::span<const PlayerInput> inputs);

}  // namespace lair::game
