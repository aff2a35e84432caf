#include "game/rounds.h"

#include <algorithm>
#include <utility>

#include "game/doors.h"
#include "game/effects.h"
#include "game/pickups.h"
#include "game/spawning.h"
#include "sim/combat.h"

namespace lair::game {
namespace {

// Rules can raise events that fire rules, as when a door opens. Past this many links a chain is cut.
constexpr int kLongestChain = 4;

bool matches(const EventRule& rule, const sim::Event& event) {
    return rule.on == event.type && (!rule.source || rule.source == event.source_kind) &&
           (!rule.target || rule.target == event.target_kind) && (!rule.group || rule.group == event.amount);
}

// One who comes back has what it was given for this round, or has used it up.
bool is_given_again(const sim::Config& config, const sim::Effect& effect) {
    return info_of(effect).name == "add_stat" && config.stats[effect.arguments[0]].outlasts_rounds;
}

void run_rule(Game& game, const EventRule& rule, const sim::Event& event) {
    const sim::World& world = game.world;
    const bool is_return = event.type == sim::kJoin && event.amount != 0;
    for (const sim::Effect& effect : rule.effects) {
        const bool is_on_room = info_of(effect).on == EffectInfo::On::kRoom;
        if (is_return && !is_on_room && !is_given_again(*world.config, effect)) continue;
        if (is_on_room || rule.to != EventRule::To::kPlayers) {
            apply(game, {.effect = effect,
                         .subject = rule.to == EventRule::To::kSource ? event.source : event.target});
        } else {
            for (const Slot player : world.players)
                apply(game, {.effect = effect, .subject = world.id_of(player)});
        }
    }
}

// By value, as a rule may raise more events.
void answer_event(Game& game, sim::Event event) {
    if (event.type == sim::kDeath) drop_loot(game, event.target);
    for (const EventRule& rule : game.definition->event_rules) {
        if (matches(rule, event)) run_rule(game, rule, event);
    }
}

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
    world.bodies[slot].in_duel = false;
    world.bodies[slot].rooted = false;
    sim::revive(world, slot, start_point(game, world.bodies[slot].serial));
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
    reset_doors(game);
    for (Player& player : game.players) reset_player(game, player);
    populate(game);
    begin_round(game);
}

}  // namespace

void end_round(Game& game, const std::string& outcome) {
    if (!game.definition->rounds || game.round.is_over()) return;
    game.round.outcome = outcome;
    game.round.ends = game.world.tick + game.definition->rounds->pause;
    sim::announce(game.world, sim::kRoundEnd, game.round.number);
}

void restart_round(Game& game) {
    stop_bodies(game.world);
    next_round(game);
    game.world.events.clear();
}

void rank_players(Game& game) {
    game.standings.clear();
    const std::optional<sim::StatId> score = find_score(*game.definition);
    if (!score) return;
    for (const Player& player : game.players)
        game.standings.push_back({player.id.serial, player.name, game.world.stat(player.id.slot, *score)});
    std::stable_sort(game.standings.begin(), game.standings.end(),
                     [](const Standing& a, const Standing& b) { return a.score > b.score; });
}

void begin_round(Game& game) {
    const std::optional<Rounds>& rounds = game.definition->rounds;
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

    size_t next = 0;
    for (int link = 0; link < kLongestChain; ++link) {
        for (const size_t end = world.raised.size(); next < end; ++next)
            answer_event(game, world.raised[next]);
        if (time_is_up) end_round(game, "time_up");
    }
}

void wait_for_next_round(Game& game) {
    sim::World& world = game.world;
    stop_bodies(world);
    // One who joins during the pause must not miss what the world gives to a newcomer.
    for (size_t index = 0; index < world.raised.size(); ++index) {
        if (world.raised[index].type == sim::kJoin) answer_event(game, world.raised[index]);
    }
    if (world.tick < game.round.ends) return;
    next_round(game);
    apply_rules(game);
}

}  // namespace lair::game
