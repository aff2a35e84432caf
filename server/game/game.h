// One running game: its state, and the tick. The same definition, seed and calls give the same state.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ai/thinking.h"
#include "game/game_state.h"
#include "game/player_input.h"
#include "game/scripts/output.h"
#include "game/scripts/script_log.h"
#include "nav/planner.h"
#include "sim/movement.h"
#include "sim/world.h"

namespace lair::game {

struct Game : GameState {
    // The first step is the tick after `start`.
    Game(std::shared_ptr<const Definition> world_definition, uint64_t seed, Tick start = {});
    // With nothing in it, and no round begun.
    struct Bare {};
    Game(Bare, std::shared_ptr<const Definition> world_definition);

    std::shared_ptr<const Definition> definition;
    // Null until a door moves. A reload that keeps the map passes it on.
    std::shared_ptr<nav::Terrain> own_terrain;
    const nav::Terrain& terrain() const { return own_terrain ? *own_terrain : *definition->terrain; }
    sim::World world;
    ai::AiSystem ai;
    std::vector<int32_t> group_sizes;
    std::vector<Entrant> displaced;  // those for whom the last reload had no place, and who are owed a result
    int32_t restarts = 0;            // by a reload or by an admin

    // How often a chain of effects was cut at its bound, and what the last one was.
    int64_t chains_cut = 0;
    std::string last_cut;

    std::unique_ptr<Machine> machine;  // null in a world without scripts
    ScriptLog script_log;
    ScriptOutput output;       // since the last tick ended
    ScriptOutput last_output;  // of the last tick

    // Scratch memory.
    bool is_filtering_damage = false;
    int32_t chained_effects = 0;  // in this tick
    int64_t door_work = 0;        // a total of the cells that moving doors have patched, to charge scripts by
    SlotSet despawning;
    sim::Intents intents;
    sim::Pushes pushes;
    nav::Planner planner;
};

// Between ticks. Gives no id when there is nowhere to stand. The game fills in the player's `id`, `start`
// and all that it keeps.
EntityId join(Game& game, const Entrant& entrant);
// Whether it is a newcomer that has yet to get what the world gives to one.
bool awaits_first_tick(const Game& game, EntityId player);
void leave(Game& game, EntityId player);
// For a persistent world's game that has been recovered, as the store has the last word on its characters:
// lists every player in `displaced`, and clears the ground.
void vacate(Game& game);

// `id` is a player of this game.
const Player& player_of(const Game& game, EntityId id);

// It exists, and no effect has sent it away. Any id will do, even one from a damaged checkpoint.
inline bool is_present(const Game& game, EntityId id) {
    return id.slot < game.world.bodies.size() && game.world.exists(id) && !game.despawning.contains(id.slot);
}

// Null if there is none.
const Player* find_player(const Game& game, uint32_t serial);

// Whose eyes a player sees through: its own or, while it is out for the round, a living player's on its map,
// unless that would show a foe through the fog.
EntityId viewpoint(const Game& game, EntityId player);

// The class of that name; the first if the name is empty.
std::optional<sim::KindId> find_class(const Definition& definition, std::string_view name);
std::vector<std::string_view> class_names(const Definition& definition);

std::optional<sim::StatId> find_stat(const sim::Config& config, std::string_view name);
// The stat that ranks the players, if the world has one.
std::optional<sim::StatId> find_score(const Definition& definition);

// The place in a table of the first entry of that name.
template <class Item>
std::optional<size_t> index_of(const std::vector<Item>& table, std::string_view name) {
    for (size_t index = 0; index < table.size(); ++index) {
        if (table[index].name == name) return index;
    }
    return std::nullopt;
}

using Thinking = void (*)(ai::AiSystem&, const sim::World&, sim::Intents&);

// At most one input for each player, in any order.
void step(Game& game, std::span<const PlayerInput> inputs, Thinking decide = ai::decide);

}  // namespace lair::game
