#include "game/characters.h"

#include <algorithm>

namespace lair::game {
namespace {

void restore_ability(sim::World& world, Slot slot, const Character::Ability& ability) {
    const sim::Rules& rules = *world.rules;
    const auto named = std::find(rules.buttons.begin(), rules.buttons.end(), ability.button);
    if (named == rules.buttons.end()) return;
    const auto button = static_cast<size_t>(named - rules.buttons.begin());
    sim::Actor& actor = world.actors[slot];
    const std::optional<size_t> weapon = index_of(rules.weapons, ability.granted);
    if (weapon && !ability.granted.empty()) actor.weapons.at(button) = static_cast<sim::WeaponId>(*weapon);
    const int64_t left = std::min(ability.ready_at - world.tick, int64_t{limits::kSeconds} * rules.tick_rate);
    if (left > 0) actor.cooldowns.start(button, world.tick, static_cast<Ticks>(left));
}

void restore_body(sim::World& world, EntityId id, const Character::Body& saved) {
    sim::Body& body = world.bodies[id.slot];
    const sim::Kind& kind = world.kind_of(id.slot);
    body.facing = saved.facing;
    for (const Character::Ability& ability : saved.abilities) restore_ability(world, id.slot, ability);
    if (saved.health > 0) {
        // The same share, as the class may be another.
        const int64_t health = int64_t{saved.health} * kind.max_health / std::max(saved.max_health, 1);
        body.health = static_cast<int32_t>(std::clamp<int64_t>(health, 1, kind.max_health));
        return;
    }
    sim::release_cells(world, id.slot);
    body.health = 0;
    body.state = sim::kDead;
    world.actors[id.slot].died_at = saved.died_at;
    if (kind.respawns) world.fallen.push_back(id);
}

bool is_forgotten(const Game& game, const Departed& departed) {
    if (game.definition->rounds || !departed.character.body) return false;
    Tick since = departed.left_at;
    for (const Character::Ability& ability : departed.character.body->abilities)
        since = std::max(since, ability.ready_at);
    return game.world.tick - since > int64_t{limits::kRememberSeconds} * game.world.rules->tick_rate;
}

}  // namespace

Character character_of(const Game& game, const Player& player) {
    const sim::World& world = game.world;
    const sim::Rules& rules = *world.rules;
    const Slot slot = player.id.slot;
    const sim::Kind& kind = world.kind_of(slot);
    const sim::Body& body = world.bodies[slot];
    const sim::Actor& actor = world.actors[slot];
    Character::Body saved{body.health, kind.max_health, actor.died_at, body.position, body.facing};
    for (size_t button = 0; button < rules.buttons.size(); ++button) {
        const sim::WeaponId held = actor.weapons.at(button);
        const bool was_granted = held != sim::kNoWeapon && held != kind.weapons.at(button);
        const Tick ready_at = actor.cooldowns.ready_at(button);
        if (was_granted || ready_at > world.tick)
            saved.abilities.push_back(
                {rules.buttons[button], was_granted ? rules.weapons[held].name : "", ready_at});
    }
    Amounts stats;
    for (size_t stat = 0; stat < rules.stats.size(); ++stat)
        stats.push_back({rules.stats[stat].name, world.stats_of(slot)[stat]});
    stats.insert(stats.end(), player.kept.begin(), player.kept.end());
    return {kind.name, std::move(stats), std::move(saved)};
}

void set_stats(Game& game, Player& player, const Amounts& stats) {
    const std::vector<sim::Stat>& known = game.world.rules->stats;
    for (const auto& [name, amount] : stats) {
        if (const std::optional<size_t> stat = index_of(known, name)) {
            game.world.stats[player.id.slot * known.size() + *stat] =
                std::clamp(amount, -limits::kAmount, limits::kAmount);
        } else {
            set_amount(player.kept, name, amount);
        }
    }
}

void embody(Game& game, Player& player, const Character& character) {
    player.kept.clear();
    set_stats(game, player, character.stats);
    if (character.body) restore_body(game.world, player.id, *character.body);
}

void remember(Game& game, const Player& player) {
    if (player.subject.empty() && player.guest.empty()) return;
    std::vector<Departed>& departed = game.departed;
    std::erase_if(departed, [&](const Departed& other) { return is_forgotten(game, other); });
    if (departed.size() >= limits::kRememberedPlayers) departed.erase(departed.begin());
    departed.push_back({player.subject, player.guest, game.world.tick, character_of(game, player)});
}

std::optional<Character> recall(const Game& game, const Player& player, const std::string& player_class) {
    const auto found = std::find_if(game.departed.begin(), game.departed.end(),
                                    [&](const Departed& other) { return is_same_person(player, other); });
    if (found == game.departed.end() || is_forgotten(game, *found)) return std::nullopt;
    Character character = found->character;
    if (player_class.empty() || player_class == character.player_class) return character;
    // A stat that stands where the old class began it takes the new class's start.
    const sim::Rules& rules = *game.world.rules;
    const sim::Kind& old = rules.kinds[find_class(*game.definition, character.player_class).value_or(0)];
    std::erase_if(character.stats, [&](const NamedAmount& own) {
        const std::optional<size_t> stat = index_of(rules.stats, own.name);
        return stat && !rules.stats[*stat].outlasts_rounds && own.amount == old.stats[*stat];
    });
    character.player_class = player_class;
    return character;
}

bool is_round_abandoned(const Game& game, const Player& player) {
    if (!game.definition->rounds || !game.players.empty() || game.departed.empty()) return false;
    const int64_t empty_for = game.world.tick - game.departed.back().left_at;
    return empty_for > int64_t{limits::kAbandonSeconds} * game.world.rules->tick_rate ||
           !recall(game, player, {});
}

}  // namespace lair::game
