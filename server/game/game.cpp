#include "game/game.h"

#include <algorithm>
#include <utility>

#include "ai/reactions.h"
#include "game/characters.h"
#include "game/doors.h"
#include "game/duels.h"
#include "game/effects.h"
#include "game/items.h"
#include "game/pickups.h"
#include "game/portals.h"
#include "game/rounds.h"
#include "game/scripts/calls.h"
#include "game/spawning.h"
#include "game/teams.h"
#include "game/zones.h"
#include "sim/attributes.h"
#include "sim/combat.h"

namespace lair::game {

Game::Game(std::shared_ptr<const Definition> world_definition, uint64_t seed, Tick start)
    : Game(Bare{}, std::move(world_definition)) {
    world.seed = seed;
    world.tick = start;
    populate(*this);
    begin_round(*this);
    build_machine(*this);
}

Game::Game(Bare, std::shared_ptr<const Definition> world_definition)
    : definition(std::move(world_definition)),
      world(definition->config, definition->walls, terrain().grid()) {
    ai.programs = definition->programs;
    ai.sleep_distance = definition->sleep_distance;
    ai.empty_maps_sleep = definition->empty_maps_sleep;
    open_doors = starting_doors(definition->doors);
}

EntityId join(Game& game, const Entrant& entrant) {
    sim::World& world = game.world;
    const Character& character = entrant.character;
    const sim::KindId kind = find_class(*game.definition, character.player_class).value_or(kFirstClass);
    const std::optional<Vec2> place = place_of(*world.config, character);
    const sim::TeamId team = team_for(world, kind, character.team);
    EntityId id = place ? create(game, kind, *place) : EntityId{};
    if (!id) id = create(game, kind, start_point(game, world.last_serial + 1, team));
    if (!id) return id;
    if (team != world.bodies[id.slot].team) sim::set_team(world, id.slot, team);
    Player& player = game.players.emplace_back(entrant.player);
    player.id = id;
    embody(game, player, character);
    player.start = character_of(game, player).stats;
    std::erase_if(game.departed, [&](const Departed& other) {
        if (!is_same_person(player, other)) return false;
        if (character.body && other.storage != 0) game.storages.edit(id.slot) = other.storage;
        return true;
    });
    sim::raise(world, sim::kJoin, {}, id, id, character.body ? 1 : 0);
    return id;
}

bool awaits_first_tick(const Game& game, EntityId player) {
    return std::ranges::any_of(game.world.raised, [&](const sim::Event& event) {
        return event.type == sim::kJoin && event.target == player && event.amount == 0;
    });
}

void leave(Game& game, EntityId player) {
    remember(game, player_of(game, player));
    // Rules and scripts hear of neither the coming nor the going of one who was there for no tick.
    if (std::erase_if(game.world.raised, [&](const sim::Event& event) {
            return game.definition->is_persistent && event.type == sim::kJoin && event.target == player;
        }) == 0) {
        note_leaver(game, player_of(game, player));
        if (game.definition->answers(sim::kLeave)) sim::raise(game.world, sim::kLeave, {}, player, player);
    }
    std::erase_if(game.players, [&](const Player& other) { return other.id == player; });
    destroy(game, player.slot);
}

void vacate(Game& game) {
    while (!game.players.empty()) {
        const Player& player = game.players.back();
        game.displaced.push_back({player, character_of(game, player)});
        leave(game, player.id);
    }
    clear_ground(game);
}

const Player& player_of(const Game& game, EntityId id) { return *find_player(game, id.serial); }

const Player* find_player(const Game& game, uint32_t serial) {
    const auto found = std::partition_point(game.players.begin(), game.players.end(),
                                            [&](const Player& player) { return player.id.serial < serial; });
    return found != game.players.end() && found->id.serial == serial ? &*found : nullptr;
}

EntityId viewpoint(const Game& game, EntityId player) {
    const sim::World& world = game.world;
    if (world.is_living(player) || world.kind_of(player.slot).respawns) return player;
    // Events reach a client by its view, and it must not miss that of its own death.
    if (world.injuries[player.slot].died_at == world.tick) return player;
    const ViewSettings& view = game.definition->view;
    const bool hides_foes = view.hides && view.spectators != Spectators::kAnyone;
    for (const Slot other : world.players) {
        const bool is_hidden = hides_foes && world.relation(player.slot, other) != sim::Relation::kAlly;
        if (world.bodies[other].is_living() && !is_hidden && world.on_same_map(player.slot, other))
            return world.id_of(other);
    }
    return player;
}

std::optional<sim::KindId> find_class(const Definition& definition, std::string_view name) {
    const std::vector<sim::Kind>& kinds = definition.config.kinds;
    for (size_t kind = 0; kind < kinds.size(); ++kind) {
        if (kinds[kind].role == sim::Role::kPlayer && (name.empty() || kinds[kind].name == name)) {
            return static_cast<sim::KindId>(kind);
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> class_names(const Definition& definition) {
    std::vector<std::string_view> names;
    for (const sim::Kind& kind : definition.config.kinds) {
        if (kind.role == sim::Role::kPlayer) names.emplace_back(kind.name);
    }
    return names;
}

std::optional<sim::StatId> find_stat(const sim::Config& config, std::string_view name) {
    const std::optional<size_t> index = index_of(config.stats, name);
    return index ? std::optional(static_cast<sim::StatId>(*index)) : std::nullopt;
}

std::optional<sim::StatId> find_score(const Definition& definition) {
    const std::optional<sim::StatId> stat = find_stat(definition.config, "score");
    return stat && definition.config.stats[*stat].is_public ? stat : std::nullopt;
}

namespace {

void think(Game& game, Thinking thinking) {
    const ScriptFacts facts(game);
    thinking(game.ai, game.world, game.intents);
    ai::finish_thinking(game.ai, game.world, game.intents);
    apply_queued_effects(game);
}

void play(Game& game, std::span<const PlayerInput> inputs, Thinking decide) {
    sim::World& world = game.world;
    start_scripts(game);
    apply_inputs(world, inputs, game.intents);
    think(game, ai::start_monsters);
    ai::wake_the_hurt(game.ai, world);
    think(game, decide);
    ai::search_paths(game.ai, world, game.terrain(), game.planner, game.definition->path_budget);
    sim::move(world, game.intents.moves, game.pushes);
    take_portals(game);
    sim::fight(world, game.intents);
    apply_queued_effects(game);
    run_duels(game);
    run_items(game);
    take_pickups(game);
    clear_the_dead(game);
    run_spawners(game);
    run_zones(game);  // after all that can appear, so that nobody is seen to respawn in a hiding place
    run_statuses(game);
    apply_rules(game);
    gather_pets(game);
    ai::react(game.ai, world);
    // Or a monster whose death ended the round would lie in its last living state until the next.
    if (game.round.is_over()) think(game, ai::decide_for_the_dead);
}

}  // namespace

void step(Game& game, std::span<const PlayerInput> inputs, Thinking decide) {
    sim::World& world = game.world;
    world.tick = world.tick + 1;
    world.noises.clear();
    game.chained_effects = 0;
    game.intents.moves.clear();
    game.intents.presses.clear();
    const int32_t ended = game.round.ended();
    if (game.round.is_over()) {
        wait_for_next_round(game);
    } else {
        play(game, inputs, decide);
    }
    despawn(game);
    strip_the_dead(game);
    if (game.round.ended() != ended) rank_players(game);
    finish_scripts(game);
    world.events.swap(world.raised);
    world.raised.clear();
}

}  // namespace lair::game
