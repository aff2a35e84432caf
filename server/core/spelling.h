// "Did you mean": the message for a name that is not among the known ones.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lair {

// "unknown state 'chas'; did you mean 'chase'?" With nothing close, a short list is given whole.
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> known);

}  // namespace lair
