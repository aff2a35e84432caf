#include "game/vocabulary.h"

#include "ai/vocabulary.h"
#include "game/effects.h"

namespace lair::game {

const expr::Vocabulary& vocabulary() {
    static const expr::Vocabulary words = [] {
        expr::Vocabulary all;
        for (const ai::FactInfo& fact : ai::facts())
            all.facts.push_back({fact.name, fact.parameters, fact.description, fact.scale});
        for (const ai::ActionInfo& action : ai::actions())
            all.actions.push_back({action.name, action.parameters, action.description});
        for (const EffectInfo& effect : effects()) {
            if (!effect.description.empty())
                all.actions.push_back({effect.name, effect.parameters, effect.description});
        }
        return all;
    }();
    return words;
}

ai::Call link(const expr::Call& call) {
    if (call.action < ai::actions().size())
        return {ai::actions()[call.action].code.run, {.arguments = call.arguments}};
    return {ai::queue_effect, make_effect(vocabulary().actions[call.action].name, call.arguments)};
}

}  // namespace lair::game
