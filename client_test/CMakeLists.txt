lair_library(client PUBLIC lair_proto lair_wire)
lair_tests(client lair_client)
if(NOT LAIR_PROGRAMS)
  return()
endif()

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)

lair_library(bots PUBLIC lair_client PRIVATE Boost::headers nlohmann_json::nlohmann_json Threads::Threads)
# Beast and the JSON library are slow to optimise, and the JSON is written once.
set_source_files_properties(bots/transport/websocket.cpp PROPERTIES COMPILE_OPTIONS -Og)
set_source_files_properties(bots/output/json.cpp PROPERTIES COMPILE_OPTIONS -O0)
lair_library(terminal PUBLIC lair_client PRIVATE ${CURSES_LIBRARIES})

lair_program(lair-bots bots/main.cpp lair_bots CLI11::CLI11)
lair_program(lair-play terminal/main.cpp lair_terminal CLI11::CLI11)
lair_program(lair-example examples/walk.cpp lair_client)
lair_program(lair-floor bench/floor.cpp)
lair_program(lair-astar bench/astar.cpp)
# Lint reads files that have the same flags as one, which cannot hold two mains.
target_compile_definitions(lair-astar PRIVATE LAIR_ASTAR)
# These only parse flags, and CLI11 is slow to optimise.
target_compile_options(lair-bots PRIVATE -O0)
target_compile_options(lair-play PRIVATE -O0)

lair_tests(bots lair_bots lair_room lair_content)
lair_tests(terminal lair_terminal)

add_subdirectory(web)
if(LAIR_TESTS)
  add_subdirectory(e2e)
endif()
