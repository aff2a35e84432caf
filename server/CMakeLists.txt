set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PostgreSQL 14 REQUIRED)  # libpq, with its pipeline mode
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
# Lua's C++ build raises its errors as exceptions, so destructors run.
find_library(LAIR_LUA_LIBRARY NAMES lua5.4-c++ lua++-5.4 lua++5.4 REQUIRED)
find_path(LAIR_LUA_INCLUDES lua.h PATH_SUFFIXES lua5.4 lua-5.4 REQUIRED)
find_library(LAIR_JOSE_LIBRARY cjose REQUIRED)
find_library(LAIR_STB_LIBRARY stb REQUIRED)
find_library(LAIR_URING_LIBRARY uring REQUIRED)

lair_library(core PUBLIC Boost::headers)
lair_library(expr PUBLIC lair_core)
lair_library(map PUBLIC lair_core)
lair_library(nav PUBLIC lair_map)
lair_library(sim PUBLIC lair_map lair_expr)
lair_library(ai PUBLIC lair_nav lair_sim)
lair_library(game PUBLIC lair_ai)
lair_library(script PUBLIC lair_game PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${LAIR_LUA_LIBRARY})
target_include_directories(lair_script SYSTEM PRIVATE ${LAIR_LUA_INCLUDES})
# A fused multiply-add rounds once, and only some processors have one.
target_compile_options(lair_script PRIVATE -ffp-contract=off)
lair_library(content PUBLIC lair_script PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
             Boost::headers OpenSSL::Crypto pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared ${LAIR_STB_LIBRARY})
lair_library(replication PUBLIC lair_game lair_wire PRIVATE lair_proto)
# Packing the two halves of a Vec2 into a vector register takes more instructions than it saves.
foreach(module map sim ai replication)
  target_compile_options(lair_${module} PRIVATE -fno-tree-slp-vectorize
                         $<$<BOOL:${LAIR_CAN_ALIGN_JUMPS}>:-Wa,-mbranches-within-32B-boundaries>)
endforeach()
lair_library(journal PUBLIC lair_content Threads::Threads PRIVATE lair_journal_proto Boost::headers fmt::fmt
             ZLIB::ZLIB zstd::libzstd_shared)
lair_library(store PUBLIC lair_game PRIVATE nlohmann_json::nlohmann_json fmt::fmt SQLite::SQLite3
             PostgreSQL::PostgreSQL)
lair_library(room PUBLIC lair_journal lair_replication lair_store lair_proto
             PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
lair_library(net PUBLIC lair_core PRIVATE lair_wire Boost::url nlohmann_json::nlohmann_json Threads::Threads
             ${LAIR_URING_LIBRARY})
# liburing's header defines macros with common names.
set_source_files_properties(net/socket_batch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
lair_library(host PUBLIC lair_content lair_room lair_net prometheus-cpp::core
             PRIVATE Boost::headers spdlog::spdlog nlohmann_json::nlohmann_json OpenSSL::Crypto
             ${LAIR_JOSE_LIBRARY})
lair_library(tools PUBLIC lair_content lair_journal lair_store PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

# Nothing in these runs for each entity or client of a tick, and JSON is slow to optimise.
target_compile_options(lair_host PRIVATE -Og)
target_compile_options(lair_tools PRIVATE -Og)

lair_library(app PUBLIC lair_host lair_tools PRIVATE CLI11::CLI11)
target_compile_definitions(lair_app PRIVATE LAIR_VERSION="${PROJECT_VERSION}")
# It only parses flags, and CLI11 is slow to optimise.
target_compile_options(lair_app PRIVATE -O0)

# Of the copies of a template, such as std::string's methods, mold keeps the first. So optimised ones lead.
lair_program(lair app/main.cpp "$<TARGET_FILE:lair_net>" "$<TARGET_FILE:lair_room>" "$<TARGET_FILE:lair_replication>"
             "$<TARGET_FILE:lair_game>" "$<TARGET_FILE:lair_ai>" "$<TARGET_FILE:lair_sim>" lair_app)

# For ./dev bench. Nothing else builds lair-phases, so nothing else needs Google Benchmark.
lair_program(lair-record "bench/record.cpp;bench/party.cpp" lair_room lair_bots)
lair_program(lair-handlers bench/handlers.cpp lair_content ${LAIR_LUA_LIBRARY})
target_include_directories(lair-handlers SYSTEM PRIVATE ${LAIR_LUA_INCLUDES})
find_package(benchmark CONFIG QUIET)
if(benchmark_FOUND)
  lair_program(lair-phases "bench/phases.cpp;bench/party.cpp" lair_room lair_bots benchmark::benchmark)
  set_target_properties(lair-phases PROPERTIES EXCLUDE_FROM_ALL ON)
  # Lint reads files that have the same flags as one, which cannot hold two mains.
  target_compile_definitions(lair-phases PRIVATE LAIR_PHASES)
endif()

# `lair` finds the shipped worlds and the reference beside itself, as it does when installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/lair")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/worlds" "${PROJECT_BINARY_DIR}/share/lair/worlds" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_BINARY_DIR}/share/lair/docs" SYMBOLIC)

lair_tests(core lair_core)
lair_tests(expr lair_expr)
lair_tests(map lair_map)
lair_tests(nav lair_nav)
lair_tests(sim lair_content)
lair_tests(ai lair_content)
lair_tests(game lair_content)
lair_tests(script lair_content)
lair_tests(content lair_content Boost::headers nlohmann_json::nlohmann_json ZLIB::ZLIB zstd::libzstd_shared)
lair_tests(journal lair_journal)
lair_tests(store lair_store lair_content nlohmann_json::nlohmann_json)
lair_tests(room lair_room lair_content lair_client nlohmann_json::nlohmann_json)
lair_tests(net lair_net)
lair_tests(host lair_host nlohmann_json::nlohmann_json)
lair_tests(tools lair_tools fmt::fmt nlohmann_json::nlohmann_json)

if(LAIR_TESTS)
  # The fault simulation and the fuzz targets.
  lair_library(fuzzing PUBLIC lair_room lair_content lair_net PRIVATE lair_journal_proto)
  lair_tests(fuzzing lair_fuzzing lair_client)
  target_compile_options(fuzzing_test PRIVATE -O1)  # here the test's own code is half of the work
  if(LAIR_SANITIZE MATCHES "fuzzer")
    lair_program(lair-fuzz fuzzing/fuzz_entry.cpp lair_fuzzing -fsanitize=fuzzer)
  endif()
  set_source_files_properties(fuzzing/fuzz_entry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  file(GLOB tested_worlds CONFIGURE_DEPENDS "worlds/*/tests" "rule_tests/*/tests")
  list(TRANSFORM tested_worlds REPLACE "/tests$" "")
  foreach(folder IN LISTS tested_worlds)
    cmake_path(GET folder FILENAME world)
    add_test(NAME "worlds.${world}" COMMAND lair test "${folder}")
  endforeach()
endif()
