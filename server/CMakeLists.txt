lair_library(core)
lair_library(map PUBLIC lair_core)

lair_tests(core lair_core)
lair_tests(map lair_map)
