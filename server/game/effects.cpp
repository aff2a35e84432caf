// Every effect. To add one, add an entry.
#include "game/effects.h"

#include "game/doors.h"
#include "game/duels.h"
#include "game/rounds.h"
#include "game/spawning.h"
#include "sim/combat.h"
#include "sim/placement.h"

namespace lair::game {

std::span<const EffectInfo> effects() {
    using enum EffectInfo::On;
    using expr::kDistance, expr::kSeconds, expr::kWhole, sim::kEvent, sim::kKind, sim::kStat, sim::kWeapon;
    using G = Game&;
    using E = const sim::Application&;
    using A = const expr::Arguments&;
    // clang-format off
    static const std::vector<EffectInfo> table{
        {"heal", kAnybody, {{"amount", kWhole}}, "Gains hit points, up to its most.",
         [](G g, E e, A a) { sim::heal(g.world, e.source, e.subject.slot, a[0]); }},

        {"heal_fully", kAnybody, {}, "Gains all its hit points back.",
         [](G g, E e, A) { sim::heal(g.world, e.source, e.subject.slot, limits::kAmount); }},

        {"add_stat", kAnybody, {{"name", kStat}, {"amount", kWhole}}, "Changes one of its own stats.",
         [](G g, E e, A a) { sim::add_to_stat(g.world, e.subject.slot, {static_cast<sim::StatId>(a[0]), a[1]}); }},

        {"die", kAnybody, {}, "Dies, with no killer.",
         [](G g, E e, A) { sim::kill(g.world, {}, e.subject.slot); }},

        {"raise", kAnybody, {{"event", kEvent}}, "Raises an event, with itself as source and its target as target.",
         [](G g, E e, A a) { sim::raise(g.world, static_cast<sim::EventType>(a[0]), e.subject, e.target, e.subject); }},

        {"summon", kAnybody, {{"kind", kKind}, {"count", kWhole}, {"radius", kDistance}},
         "Spawns monsters or pickups within `radius`. Monsters start with its target.",
         [](G g, E e, A a) { summon(g, e.subject, e.target, static_cast<sim::KindId>(a[0]), a[1], Fixed{a[2]}); }},

        {"cancel_attack", kAnybody, {}, "Breaks off the use of a weapon. If it has not landed, it never does.",
         [](G g, E e, A) { sim::cancel_action(g.world, e.subject.slot); }},

        {"teleport_home", kMonster, {}, "Is home at once.",
         [](G g, E e, A) { sim::teleport(g.world, e.subject.slot, g.ai.brains[e.subject.slot].home); }},

        {"defeat_target", kMonster, {{"event", kEvent}}, "Kills its target outright, and raises the event if that happened.",
         [](G g, E e, A a) {
             if (!g.world.is_living(e.target) || g.world.bodies[e.target.slot].in_duel) return;
             sim::raise(g.world, static_cast<sim::EventType>(a[0]), e.subject, e.target, e.target);
             sim::kill(g.world, e.subject, e.target.slot);
         }},

        {"engage", kMonster, {{"weapon", kWeapon}, {"turn_time", kSeconds}, {"reply_time", kSeconds}},
         "Locks itself and its target into a duel. The player has `turn_time` for a turn, and it answers after `reply_time`.",
         [](G g, E e, A a) { begin_duel(g, {e.subject, e.target, g.world.weapon_on(e.subject.slot, a[0]), a[1], a[2]}); }},

        {"damage", kAnybody, {{"amount"}}, {},
         [](G g, E e, A a) { sim::hurt(g.world, e.source, e.subject.slot, a[0]); }},

        // A monster's buttons are its behaviour's own.
        {"grant", kPlayer, {{"button"}, {"weapon"}}, {},
         [](G g, E e, A a) { sim::grant(g.world, e.subject.slot, static_cast<sim::ButtonId>(a[0]), static_cast<sim::WeaponId>(a[1])); }},

        {"open", kRoom, {{"door_set"}}, {},
         [](G g, E, A a) { set_doors(g, g.definition->door_sets[a[0]], true); }},

        {"close", kRoom, {{"door_set"}}, {},
         [](G g, E, A a) { set_doors(g, g.definition->door_sets[a[0]], false); }},

        {"end_round", kRoom, {{"outcome"}}, {},
         [](G g, E, A a) { end_round(g, g.definition->outcomes[a[0]]); }},
    };
    // clang-format on
    return table;
}

sim::Effect make_effect(std::string_view name, expr::Arguments arguments) {
    const std::span<const EffectInfo> table = effects();
    return {static_cast<uint32_t>(std::ranges::find(table, name, &EffectInfo::name) - table.begin()),
            arguments};
}

void apply(Game& game, const sim::Application& application) {
    using enum EffectInfo::On;
    const EffectInfo& info = info_of(application.effect);
    const sim::Role role = game.world.bodies[application.subject.slot].role;
    const bool fits =
        info.on == kAnybody || role == (info.on == kMonster ? sim::Role::kMonster : sim::Role::kPlayer);
    if (info.on == kRoom || (fits && game.world.exists(application.subject)))
        info.run(game, application, application.effect.arguments);
}

void apply_queued_effects(Game& game) {
    for (const sim::Application& application : game.intents.effects) apply(game, application);
    game.intents.effects.clear();
}

}  // namespace lair::game
