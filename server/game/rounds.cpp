#include "game/rounds.h"

#include <algorithm>
#include <utility>

#include "game/doors.h"
#include "game/spawning.h"
#include "sim/combat.h"

namespace lair::game {
namespace {

// Rules can raise events that fire rules, as when a door opens. Past this many links a chain is cut.
constexpr int kLongestChain = 4;

void end_round(Game& game, const std::string& outcome) {
    if (!game.definition->rounds || game.round.is_over()) return;
    game.round.outcome = outcome;
    game.round.ends = game.world.tick + game.definition->rounds->pause;
    sim::announce(game.world, sim::kRoundEnd, game.round.number);
}

bool matches(const EventRule& rule, const sim::Event& event) {
    return rule.on == event.type && (!rule.source || rule.source == event.source_kind) &&
           (!rule.target || rule.target == event.target_kind) && (!rule.group || rule.group == event.amount);
}

// One who comes back has what it was given for this round, or has used it up.
sim::Gift gift_on_return(const sim::Rules& rules, const sim::Gift& gift) {
    sim::Gift lasting{.stats = gift.stats};
    std::erase_if(lasting.stats,
                  [&](sim::StatAmount part) { return !rules.stats[part.stat].outlasts_rounds; });
    return lasting;
}

void run_rule(Game& game, const EventRule& rule, const sim::Event& event) {
    sim::World& world = game.world;
    const bool is_return = event.type == sim::kJoin && event.amount != 0;
    const sim::Gift lasting = is_return ? gift_on_return(*world.rules, rule.gift) : sim::Gift{};
    const sim::Gift& gift = is_return ? lasting : rule.gift;
    const EntityId one = rule.to == EventRule::To::kSource ? event.source : event.target;
    if (rule.to == EventRule::To::kPlayers) {
        for (const Slot player : world.players) sim::give(world, {}, player, gift);
    } else if (world.exists(one)) {
        sim::give(world, {}, one.slot, gift);
    }
    set_doors(game, rule.opens, true);
    set_doors(game, rule.closes, false);
    if (!rule.ends_round.empty()) end_round(game, rule.ends_round);
}

// By value, as a rule may raise more events.
void answer_event(Game& game, sim::Event event) {
    for (const EventRule& rule : game.definition->event_rules) {
        if (matches(rule, event)) run_rule(game, rule, event);
    }
}

void reset_player(Game& game, Player& player) {
    const Slot slot = player.id.slot;
    sim::World& world = game.world;
    const sim::Kind& kind = world.kind_of(slot);
    for (size_t stat = 0; stat < kind.stats.size(); ++stat) {
        if (world.rules->stats[stat].outlasts_rounds) continue;
        note_reset(player, world.rules->stats[stat].name, world.stats_of(slot)[stat], kind.stats[stat]);
        world.stats[slot * kind.stats.size() + stat] = kind.stats[stat];
    }
    sim::cancel_action(world, slot);
    world.actors[slot].weapons = kind.weapons;
    world.actors[slot].cooldowns = {};
    world.bodies[slot].in_duel = false;
    world.bodies[slot].rooted = false;
    sim::revive(world, slot, start_point(game, world.bodies[slot].serial));
}

void stop_bodies(sim::World& world) {
    for (const EntityId id : world.moving) world.bodies[id.slot].velocity = {};
    world.moving.clear();
}

void next_round(Game& game) {
    sim::World& world = game.world;
    for (Slot slot = static_cast<Slot>(world.bodies.size()) - 1; slot > 0; --slot) {
        if (world.id_of(slot) && world.bodies[slot].role != sim::Role::kPlayer) destroy(game, slot);
    }
    world.events.clear();  // sweeping up clears no group
    world.duels.clear();
    world.fallen.clear();
    game.respawns.clear();
    reset_doors(game);
    for (Player& player : game.players) reset_player(game, player);
    populate(game);
    begin_round(game);
}

}  // namespace

void restart_round(Game& game) {
    stop_bodies(game.world);
    next_round(game);
    game.told_events = 0;
}

void rank_players(Game& game) {
    game.standings.clear();
    const std::optional<size_t> score = find_score(*game.definition);
    if (!score) return;
    for (const Player& player : game.players)
        game.standings.push_back(
            {player.id.serial, player.name, game.world.stats_of(player.id.slot)[*score]});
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
        for (const size_t end = world.events.size(); next < end; ++next)
            answer_event(game, world.events[next]);
        if (time_is_up) end_round(game, "time_up");
    }
}

void wait_for_next_round(Game& game) {
    sim::World& world = game.world;
    stop_bodies(world);
    // One who joins during the pause must not miss what the world gives to a newcomer.
    for (size_t index = 0; index < world.events.size(); ++index) {
        if (world.events[index].type == sim::kJoin) answer_event(game, world.events[index]);
    }
    if (world.tick < game.round.ends) return;
    next_round(game);
    apply_rules(game);
}

}  // namespace lair::game
