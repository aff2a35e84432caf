// A behaviour compiled for one kind of monster. Its parameters are folded in as constants, and the
// strings in it are for traces and graphs only.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/angle.h"
#include "core/fixed.h"
#include "core/tick.h"
#include "sim/rules.h"

namespace lair::ai {

struct Bound;
struct Doubt;
struct Monster;
struct Plan;
struct Troop;

// A number in a condition, in 1/65536ths. It is wider than Fixed so that hit points fit.
using Value = int64_t;
inline constexpr Value kOne = Fixed::kOne;
inline constexpr Value kInfinite = int64_t{1} << 62;

// How a fact gives its value. Constants are brought to the fact's scale at load, which keeps roots and
// divisions out of the tick.
enum class Scale : uint8_t {
    kFlag,     // 0 or 1
    kNumber,   // a Value
    kSquared,  // a distance, as Squared
    kTicks,    // a time, as a Value of ticks
};

// When a fact can change. A monster whose rules read only slow facts need not try them on every tick.
enum class Pace : uint8_t {
    kAnyTime,
    kWhenDisturbed,  // not while it has no target and nothing hurts, heals, calls or alarms it
    kWithStateTime,  // it is the time in the state
};

using FactFunction = Value (*)(const Monster&, int32_t argument);
// The same fact for a troop: it lowers `failing` for each monster whose value is out of the bound.
using BoundCheck = void (*)(const Troop&, const Bound&, std::span<Doubt>);

struct Operand {
    FactFunction fact = nullptr;  // none for a constant
    Value value = 0;              // the constant, or the fact's argument
    Scale scale = Scale::kNumber;
    BoundCheck check = nullptr;  // the same fact, for a whole troop
};

// One comparison. A condition is a run of these, which jump to one another without loops.
struct Test {
    enum Accepts : uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kAnyOrder = 7 };
    static constexpr int32_t kHolds = -1;
    static constexpr int32_t kFails = -2;

    Operand left;
    Operand right;
    uint8_t accepts = kEqual;
    int32_t if_true = kHolds;
    int32_t if_false = kFails;
    Pace pace = Pace::kAnyTime;
};

// How a Test was written.
struct TestText {
    std::string left;
    std::string right;
};

struct Conditions {
    std::vector<Test> tests;
    std::vector<TestText> texts;
};

using Arguments = std::array<int32_t, 3>;

using ActionFunction = void (*)(const Troop&, std::span<Plan>, Arguments);

struct Call {
    ActionFunction action = nullptr;
    Arguments arguments{};
};

// An index into Program::states.
using StateIndex = uint16_t;

struct Rule {
    int32_t first_test = Test::kHolds;
    StateIndex to = 0;
    std::vector<Call> calls;
    std::string when;
    std::string event;
};

struct Choice {
    StateIndex state = 0;
    uint32_t weight = 0;
};

// A range of one fact's values, both ends included.
struct Bound {
    FactFunction fact = nullptr;
    BoundCheck check = nullptr;
    int32_t argument = 0;
    uint32_t first_rule = 0;  // in State::rules, the first that relies on it
    Value least = 0;
    Value most = 0;
};

// While every fact is within its bound, the first `rules` rules of a state all fail.
struct Leeway {
    std::vector<Bound> bounds;  // in the order of their first rules
    uint32_t rules = 0;
};

struct State {
    // What the tick needs, with everything inherited from the parents, outermost first.
    std::vector<uint16_t> rules;  // indexes into Program::rules, the `any` rules first
    std::vector<Call> each_tick;
    bool ignores_players = false;
    bool invulnerable = false;
    bool may_sleep = false;
    // Undisturbed, rules that have all failed once go on failing until it has been this long in the state.
    Ticks settled_for = 0;
    Leeway leeway;

    std::string name;
    sim::StateId shown_as = 0;
    std::vector<StateIndex> lineage;  // from the outermost parent to this state
    std::vector<Choice> choices;      // a state with choices is never the current one
    std::vector<Call> on_entry;
    std::vector<uint16_t> own_rules;
    bool is_final = false;
};

struct Senses {
    Fixed range;
    bool needs_sight = true;
    bool always_nearest = false;
    int32_t half_cone = Angle::kHalf;  // Angle steps to each side of the facing
    Fixed all_round;                   // within this the cone does not matter
    Ticks interval = 0;                // between looks; 0 for every tick
    bool own_zone = false;
    bool hears = false;
    bool answers_calls = false;
    bool uses_threat = false;
    int32_t threat_margin = 0;  // thousandths
};

struct Program {
    Senses senses;
    std::vector<State> states;
    std::vector<Rule> rules;
    Conditions conditions;
    std::vector<uint16_t> any_rules;
    StateIndex initial = 0;
    Ticks stagger = 0;  // a new monster has been in its first state for a random time up to this
    std::string behaviour;
};

}  // namespace lair::ai
