// Gives Tiled's JSON the tags and the nesting of its XML.
#pragma once

#include "content/tiled/element.h"

namespace lair::content::tiled {

// In a tree fresh from JSON, a child's tag is its key, with this appended if it is an item of a list.
inline constexpr std::string_view kItemSuffix = "[]";

// `element` has its own tag already. Throws Error.
void reshape_as_xml(Element& element);

}  // namespace lair::content::tiled
