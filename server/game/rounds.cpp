#include "game/rounds.h"

#include <algorithm>
#include <utility>

#include "game/doors.h"
#include "game/event_rules.h"
#include "game/scripts/calls.h"
#include "game/spawning.h"
#include "game/teams.h"
#include "sim/attributes.h"
#include "sim/combat.h"
#include "sim/inventory.h"
#include "sim/statuses.h"

namespace lair::game {
namespace {

void reset_player(Game& game, Player& player) {
    const Slot slot = player.id.slot;
    sim::World& world = game.world;
    const sim::Kind& kind = world.kind_of(slot);
    for (size_t stat = 0; stat < kind.stats.size(); ++stat) {
        if (world.config->stats[stat].outlasts_rounds) continue;
        const auto id = static_cast<sim::StatId>(stat);
        note_reset(player, world.config->stats[stat].name, world.stat(slot, id), kind.stats[stat]);
        sim::set_stat(world, slot, {id, kind.stats[stat]});
    }
    sim::cancel_action(world, slot);
    world.edit(world.abilities, slot).clear();
    sim::set_inventory(world, slot, kind.inventory);
    player.waiting_items.clear();
    world.bodies[slot].in_duel = false;
    world.bodies[slot].rooted = false;
    sim::clear_statuses(world, slot, sim::Clear::kAll);
    world.defections.erase(slot);
    sim::refresh(world, slot);
    game.zones.erase(slot);
    game.in_zones.erase(slot);
    sim::revive(world, slot, start_point(game, world.bodies[slot].serial, world.bodies[slot].team));
}

void stop_bodies(sim::World& world) {
    world.moving.for_each([&](Slot slot) { world.bodies[slot].velocity = {}; });
    world.moving.clear();
}

void next_round(Game& game) {
    sim::World& world = game.world;
    for (Slot slot = static_cast<Slot>(world.bodies.size()) - 1; slot > 0; --slot) {
        if (world.id_of(slot) && world.bodies[slot].role != sim::Role::kPlayer) destroy(game, slot);
    }
    world.raised.clear();  // sweeping up clears no group
    game.duels.clear();
    world.dead.clear();
    game.respawns.clear();
    world.team_scores.clear();
    place_doors(game, starting_doors(game.definition->doors));
    reset_scripts(game);
    for (Player& player : game.players) reset_player(game, player);
    populate(game);
    begin_round(game);
}

}  // namespace

void end_round(Game& game, const std::string& outcome, std::optional<sim::TeamId> winner) {
    if (!game.definition->rounds || game.round.is_over()) return;
    game.round.outcome = outcome;
    game.round.winner = winner;
    game.round.ends = game.world.tick + game.definition->rounds->pause;
    sim::announce(game.world, sim::kRoundEnd, game.round.number);
}

void restart_round(Game& game) {
    // No tick will answer these, and a script must not keep a player who has gone.
    for (const sim::Event& event : std::exchange(game.world.raised, {})) {
        if (event.type == sim::kLeave) tell_scripts(game, event, 1);
    }
    stop_bodies(game.world);
    next_round(game);
    game.world.events.clear();
}

void rank_players(Game& game) {
    game.standings.clear();
    const std::optional<sim::StatId> score = find_score(*game.definition);
    if (!score) return;
    for (const Player& player : game.players)
        game.standings.push_back({player.id.serial, player.name, game.world.stat(player.id.slot, *score),
                                  sim::own_team(game.world, player.id.slot)});
    std::stable_sort(game.standings.begin(), game.standings.end(),
                     [](const Standing& a, const Standing& b) { return a.score > b.score; });
}

void begin_round(Game& game) {
    const std::optional<Rounds>& rounds = game.definition->rounds;
    game.world.began = game.world.tick;
    if (!rounds) return;
    game.departed.clear();
    game.round = {.number = ++game.rounds_begun,
                  .ends = rounds->time > 0 ? game.world.tick + rounds->time : Tick{}};
    sim::announce(game.world, sim::kRoundStart, game.round.number);
}

void apply_rules(Game& game) {
    sim::World& world = game.world;
    Round& round = game.round;
    if (world.players.empty() && round.ends) round.ends = round.ends + 1;  // the clock waits for a player
    const bool all_down =
        !world.players.empty() && std::none_of(world.players.begin(), world.players.end(),
                                               [&](Slot slot) { return world.bodies[slot].is_living(); });
    if (!std::exchange(round.all_down, all_down) && all_down) sim::announce(world, sim::kAllDown);
    const bool time_is_up = round.ends && world.tick >= round.ends;
    if (time_is_up) sim::announce(world, sim::kTimeUp);

    run_timed_rules(game);
    size_t answered = answer_events(game);
    run_scripts(game);
    answered = answer_events(game, answered);
    if (!time_is_up) return;
    end_round(game, "time_up", leading_team(world));
    answer_events(game, answered);
}

void wait_for_next_round(Game& game) {
    sim::World& world = game.world;
    stop_bodies(world);
    answer_comings_and_goings(game);
    run_scripts(game);
    if (world.tick < game.round.ends) return;
    next_round(game);
    start_scripts(game);
    apply_rules(game);
}

}  // namespace lair::game
