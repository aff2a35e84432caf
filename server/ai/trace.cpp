#include "ai/trace.h"

namespace lair::ai {

void Trace::add(const Transition& transition) {
    if (ring_.size() < kCapacity) {
        ring_.push_back(transition);
    } else {
        ring_[added_ % kCapacity] = transition;
    }
    ++added_;
}

std::string explain_reasons(const Transition& transition, const Program& program) {
    const TransitionRule& rule = program.rules[transition.rule];
    std::string text = rule.event.empty() ? "" : rule.event + ": ";
    for (size_t i = 0; i < transition.reason_count; ++i) {
        text += (i == 0 ? "" : " and ") + expr::explain(transition.reasons.at(i), program.conditions);
    }
    return transition.reason_count == 0 ? text + rule.when : text;
}

std::string explain(const Transition& transition, const Program& program, const sim::Config& config) {
    return "tick " + std::to_string(transition.tick.count) + "  " + config.kinds[transition.kind].name + "#" +
           std::to_string(transition.serial) + "  " + program.states[transition.from].name + " -> " +
           program.states[transition.to].name + "  " + explain_reasons(transition, program);
}

}  // namespace lair::ai
