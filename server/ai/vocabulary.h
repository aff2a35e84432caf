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

struct FactInfo {
    std::string_view name;
    Scale scale = Scale::kFlag;
    std::vector<Parameter> parameters;  // at most one
    std::string_view description;
    FactFunction read = nullptr;
    Pace pace = Pace::kAnyTime;
};

struct ActionInfo {
    std::string_view name;
    std::vector<Parameter> parameters;
    std::string_view description;
    void (*run)(Monster&, const Arguments&) = nullptr;
};

std::span<const FactInfo> facts();
std::span<const ActionInfo> actions();

}  // namespace lair::ai
