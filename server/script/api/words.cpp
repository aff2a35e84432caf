// Makes a function of each fact and effect, from the tables that world files use.

#include <algorithm>
#include <cmath>

#include "ai/vocabulary.h"
#include "game/effects.h"
#include "script/api/arguments.h"
#include "script/api/function.h"
#include "sim/formulas.h"

namespace lair::script {
namespace {

bool is_of_room(const ai::FactInfo& fact) { return (fact.sort & ~sim::kClockSort) == 0; }

void push_fact(lua_State* lua, expr::Value raw, expr::Scale scale) {
    if (scale == expr::Scale::kFlag) return lua_pushboolean(lua, raw != 0 ? 1 : 0);
    if (raw >= expr::kInfinite) return lua_pushnumber(lua, HUGE_VAL);
    if (scale == expr::Scale::kNumber && raw % expr::kOne == 0) return lua_pushinteger(lua, raw / expr::kOne);
    if (scale == expr::Scale::kNumber) {
        // The game rounds down, and 20 of 100 must not be less than 0.2.
        const double exact = static_cast<double>(raw) / expr::kOne;
        const double decimal = std::round(exact * 1e4) / 1e4;
        return lua_pushnumber(lua,
                              std::floor(decimal * expr::kOne) == static_cast<double>(raw) ? decimal : exact);
    }
    const auto value = static_cast<double>(scale == expr::Scale::kSquared ? isqrt(raw) : raw);
    lua_pushnumber(
        lua, value / expr::kOne / (scale == expr::Scale::kTicks ? context_of(lua).program->tick_rate : 1));
}

int read_fact(lua_State* lua) {
    const uint32_t word = *running_function(lua).word;
    const ai::FactInfo& fact = ai::facts()[word];
    game::Game& game = game_of(lua);
    const sim::World& world = game.world;
    const EntityId id = is_of_room(fact)               ? EntityId{}
                        : fact.sort == sim::kBrainSort ? self_with_role(lua, sim::Role::kMonster)
                                                       : self_of(lua);
    const int index = id ? 2 : 1;
    const bool is_given =
        !fact.parameters.empty() && !(fact.parameters[0].is_optional && lua_isnoneornil(lua, index));
    const int32_t argument =
        is_given ? argument_at(lua, index, fact.parameters[0], &world.kind_of(id.slot)) : expr::kAbsent;
    if (world.bodies[id.slot].role != sim::Role::kMonster) {
        push_fact(lua, sim::formula_facts()[word].read({world, id}, argument), fact.scale);
        return 1;
    }
    // A monster drops a target that is gone only when it next thinks.
    ai::Brain brain = game.ai.brains[id.slot];
    if (!world.exists(brain.target)) brain.target = {};
    push_fact(lua,
              fact.code.read({world, game.ai, game.intents, id.slot, world.bodies[id.slot], brain}, argument),
              fact.scale);
    return 1;
}

int apply_effect(lua_State* lua) {
    game::Game& game = game_of(lua);
    const sim::World& world = game.world;
    sim::Application application{{*running_function(lua).word}};
    const game::EffectInfo& info = game::info_of(application.effect);
    const bool is_on_room = info.on == game::EffectInfo::On::kRoom;
    const int first = is_on_room ? 1 : 2;
    if (!is_on_room) application.subject = self_of(lua);
    if (lua_gettop(lua) >= first && lua_islightuserdata(lua, -1)) {
        application.source = present_entity(lua, -1, "source");
        if (is_on_room) application.subject = application.source;
        lua_pop(lua, 1);
    }
    const sim::Kind& kind = world.kind_of(application.subject.slot);
    constexpr std::array kSubjects{"", "players and monsters", "monsters", "players",
                                   "monsters, pickups and props"};
    if (!info.fits(kind))
        fail("'{}' is for {}, and '{}' is none", info.name, kSubjects.at(static_cast<size_t>(info.on)),
             kind.name);
    if (info.needs_rounds && !game.definition->rounds) fail("'{}' needs a [rounds] table", info.name);
    for (int place = 0; place < std::ssize(info.parameters); ++place) {
        const expr::Parameter& parameter = info.parameters[place];
        // What is left out follows from the subject.
        const bool is_absent =
            parameter.is_optional && application.subject && lua_isnoneornil(lua, first + place);
        application.effect.arguments.at(place) =
            is_absent ? expr::kAbsent : argument_at(lua, first + place, parameter, &kind);
    }
    if (!info.parameters.empty() && info.parameters[0].type == sim::kText && text_at(lua, first).empty()) {
        if (is_on_room) fail("'{}' is empty", info.parameters[0].name);
        return 0;
    }
    if (kind.role == sim::Role::kMonster)
        application.target = game.ai.brains[application.subject.slot].target;
    constexpr int64_t kEffectCost = 20;
    const bool spawns = !info.parameters.empty() && info.parameters[0].type == sim::kKind;
    Sandbox::of(lua).charge(kEffectCost + (spawns ? kSpawnCost * application.effect.arguments[1] : 0));
    const int64_t door_work = game.door_work;
    game::apply(game, application);
    if (game.door_work != door_work)
        Sandbox::of(lua).charge(std::min(4 * (game.door_work - door_work), limits::kCallInstructions / 5));
    return 0;
}

// An effect's source may stand in the place of any argument that is left out.
std::string written(const std::vector<expr::Parameter>& parameters, bool has_source) {
    std::string text;
    for (const expr::Parameter& parameter : parameters)
        text += fmt::format("{}{}{}: {}{}", text.empty() ? "" : ", ", parameter.name,
                            parameter.is_optional ? "?" : "",
                            expr::is_number(parameter.type) ? "number" : "string",
                            has_source && parameter.is_optional ? "|Entity" : "");
    return has_source ? text + (text.empty() ? "" : ", ") + "source?: Entity" : text;
}

}  // namespace

void add_words(Functions& functions, bool of_room) {
    const auto add = [&](Function function) {
        if (!function.name.empty() && std::ranges::count(functions, function.name, &Function::name) == 0)
            functions.push_back(std::move(function));
    };
    for (uint32_t word = 0; word < ai::facts().size(); ++word) {
        const ai::FactInfo& fact = ai::facts()[word];
        if (is_of_room(fact) != of_room) continue;
        add({fact.name, written(fact.parameters, false),
             fact.scale == expr::Scale::kFlag ? "boolean" : "number", Stage::kReading, fact.description,
             read_fact, word});
    }
    for (uint32_t word = 0; word < game::effects().size(); ++word) {
        const game::EffectInfo& effect = game::effects()[word];
        if ((effect.on == game::EffectInfo::On::kRoom) != of_room) continue;
        add({effect.name,
             written(effect.parameters, true),
             {},
             Stage::kChanging,
             effect.description,
             apply_effect,
             word});
    }
}

}  // namespace lair::script
