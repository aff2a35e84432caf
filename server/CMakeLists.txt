lair_library(core)
lair_library(map PUBLIC lair_core)
lair_library(nav PUBLIC lair_map)

lair_tests(core lair_core)
lair_tests(map lair_map)
lair_tests(nav lair_nav)
