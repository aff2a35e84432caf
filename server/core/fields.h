// A struct that is part of a game's state names its fields once, beside its definition. Hashing, saving,
// renumbering and checking all go by that list: see core/walk.h.
#pragma once

#include <boost/describe/class.hpp>

// The names are those of a checkpoint's columns. To change one, add a row to journal/upgrades.cpp.
#define LAIR_FIELDS(Struct, ...) BOOST_DESCRIBE_STRUCT(Struct, (), (__VA_ARGS__))

namespace lair {

// A field that decides nothing in the game, and so is neither hashed nor saved.
template <class T>
struct Transient {
    T value{};
};

}  // namespace lair
