#include "ai/trace.h"

#include "ai/compiler.h"
#include "ai/condition.h"

namespace lair::ai {
namespace {

std::string with_value(const std::string& text, Value raw, Scale scale, int32_t tick_rate) {
    if (text.find_first_not_of("-.0123456789") == std::string::npos) return text;
    return text + " (" + format_value(plain_value(raw, scale, tick_rate)) + ")";
}

}  // namespace

std::string explain_reason(const Reason& reason, const Conditions& conditions, int32_t tick_rate) {
    constexpr std::array<const char*, 7> kSigns{"", " < ", " == ", " <= ", " > ", " != ", " >= "};
    const Test& test = conditions.tests[reason.test];
    const TestText& text = conditions.texts[reason.test];
    if (test.left.scale == Scale::kFlag) return reason.left != 0 ? text.left : "not " + text.left;
    return with_value(text.left, reason.left, test.left.scale, tick_rate) + kSigns.at(test.accepts) +
           with_value(text.right, reason.right, test.right.scale, tick_rate);
}

void Trace::add(const Transition& transition) {
    if (ring_.size() < kCapacity) {
        ring_.push_back(transition);
    } else {
        ring_[added_ % kCapacity] = transition;
    }
    ++added_;
}

std::string explain_reasons(const Transition& transition, const Program& program, int32_t tick_rate) {
    const Rule& rule = program.rules[transition.rule];
    std::string text = rule.event.empty() ? "" : rule.event + ": ";
    for (size_t i = 0; i < transition.reason_count; ++i) {
        text +=
            (i == 0 ? "" : " and ") + explain_reason(transition.reasons.at(i), program.conditions, tick_rate);
    }
    return transition.reason_count == 0 ? text + rule.when : text;
}

std::string explain(const Transition& transition, const Program& program, const sim::Rules& rules) {
    return "tick " + std::to_string(transition.tick.count) + "  " + rules.kinds[transition.kind].name + "#" +
           std::to_string(transition.serial) + "  " + program.states[transition.from].name + " -> " +
           program.states[transition.to].name + "  " + explain_reasons(transition, program, rules.tick_rate);
}

}  // namespace lair::ai
