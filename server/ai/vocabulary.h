// The facts that conditions can read and the actions that states can run. Each is one entry in
// facts.cpp or actions.cpp.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ai/program.h"

namespace lair::ai {

struct Parameter {
    // What the world file writes, and what the function receives.
    enum class Type : uint8_t {
        kWhole,     // a whole number, as it is
        kDistance,  // cells, as Fixed::raw
        kSpeed,     // cells a second, as Fixed::raw a tick
        kSeconds,   // as Ticks
        kWeapon,    // a name, as the monster's button for it
        kEvent,     // a name, as sim::EventType
        kKind,      // a monster's or pickup's name, as sim::KindId
        kStat,      // a name, as sim::StatId
    };

    std::string_view name;
    Type type = Type::kWhole;
};

// Both are in troop.h.
template <class Fact>
void check_bound(const Troop& shared, const Bound& shared_bound, std::span<Doubt> doubts);
template <class Action>
void act_together(const Troop& shared, std::span<Plan> plans, Arguments arguments);

// A table's entries give these as lambdas without captures, which are about one monster.
struct FactCode {
    template <class Fact>
    FactCode(Fact fact) : read(fact), check(check_bound<Fact>) {}  // NOLINT(*-explicit-*)

    FactFunction read;
    BoundCheck check;
};

struct ActionCode {
    template <class Action>
    ActionCode(Action) : run(act_together<Action>) {}  // NOLINT(*-explicit-*)

    ActionFunction run;
};

struct FactInfo {
    std::string_view name;
    Scale scale = Scale::kFlag;
    std::vector<Parameter> parameters;  // at most one
    std::string_view description;
    FactCode code;
    Pace pace = Pace::kAnyTime;
};

struct ActionInfo {
    std::string_view name;
    std::vector<Parameter> parameters;
    std::string_view description;
    ActionCode code;
};

std::span<const FactInfo> facts();
std::span<const ActionInfo> actions();

}  // namespace lair::ai
