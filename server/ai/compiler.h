// Compiles the little language of behaviours: conditions, constant expressions and action calls.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ai/program.h"
#include "ai/vocabulary.h"

namespace lair::ai {

struct Constant {
    enum class Type : uint8_t { kNumber, kFlag, kName };

    Type type = Type::kNumber;
    Value value = 0;  // a flag is 0 or 1
    std::string name;
};

struct CompileError : std::runtime_error {
    CompileError(size_t at, const std::string& message) : std::runtime_error(message), offset(at) {}

    size_t offset;  // in bytes, into the text
};

// What names mean while one kind's behaviour is compiled.
struct Scope {
    std::map<std::string, Constant, std::less<>> parameters;
    int32_t tick_rate = 20;
    // Gives the index of a weapon, event, kind or stat, or throws std::invalid_argument with the cause.
    std::function<int32_t(Parameter::Type, const std::string&)> resolve;
};

// All three throw CompileError.
// Appends the condition's tests, and gives the first, or Test::kHolds or kFails if it is constant.
int32_t compile_condition(std::string_view text, const Scope& scope, Conditions& conditions);
Constant compile_constant(std::string_view text, const Scope& scope);
Call compile_call(std::string_view text, const Scope& scope);

// For State::settled_for: the time in a state before which this condition, having failed once for an
// undisturbed monster, cannot hold.
Ticks settled_time(const Conditions& conditions, int32_t first_test);

// A Value as people write it, to at most two decimals.
std::string format_value(Value value);

}  // namespace lair::ai
