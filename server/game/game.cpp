#include "game/game.h"

#include <algorithm>
#include <utility>

#include "game/spawning.h"
#include "sim/combat.h"

namespace lair::game {

Game::Game(std::shared_ptr<const Definition> world_definition, uint64_t seed, Tick start)
    : definition(std::move(world_definition)),
      terrain(definition->terrain),
      world(definition->rules, terrain->grid(), seed, start),
      minds{.programs = definition->programs, .sleep_distance = definition->sleep_distance} {
    populate(*this);
}

EntityId join(Game& game, sim::KindId kind, std::string name) {
    const EntityId id = create(game, kind, start_point(game, game.world.last_serial + 1));
    if (id) game.players.push_back({id, std::move(name)});
    return id;
}

void leave(Game& game, EntityId player) {
    std::erase_if(game.players, [&](const Player& other) { return other.id == player; });
    destroy(game, player.slot);
}

const Player& player_of(const Game& game, EntityId id) {
    return *std::partition_point(game.players.begin(), game.players.end(),
                                 [&](const Player& player) { return player.id.serial < id.serial; });
}

std::optional<sim::KindId> find_class(const Definition& definition, std::string_view name) {
    const std::vector<sim::Kind>& kinds = definition.rules.kinds;
    for (size_t kind = 0; kind < kinds.size(); ++kind) {
        if (kinds[kind].role == sim::Role::kPlayer && (name.empty() || kinds[kind].name == name)) {
            return static_cast<sim::KindId>(kind);
        }
    }
    return std::nullopt;
}

void step(Game& game, std::span<const PlayerInput> inputs) {
    sim::World& world = game.world;
    world.tick = world.tick + 1;
    world.events.clear();
    game.intents.moves.clear();

    apply_inputs(world, inputs, game.intents);
    ai::decide(game.minds, world, game.intents);
    obey_commands(game);
    ai::search_paths(game.minds.routes, world, *game.terrain, game.planner, game.definition->path_budget);
    sim::move(world, game.intents.moves, game.pushes);
    sim::fight(world, game.intents.moves);
    clear_the_fallen(game);
    run_spawners(game);
}

}  // namespace lair::game
