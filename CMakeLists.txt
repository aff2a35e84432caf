cmake_minimum_required(VERSION 3.25)
project(lair VERSION 0.2.0 LANGUAGES CXX)

option(LAIR_PROGRAMS "Build the server and the programs, and not only the client library" ${PROJECT_IS_TOP_LEVEL})
option(LAIR_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LAIR_WERROR "Treat warnings as errors" OFF)
option(LAIR_UNITY "Compile several files of a module as one" ON)
set(LAIR_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
set(LAIR_TEST_MAPS "${PROJECT_SOURCE_DIR}/../shared/maps" CACHE PATH
    "Third-party maps to test on; those tests skip when the folder is absent")

include(cmake/toolchain.cmake)
include(cmake/modules.cmake)

add_subdirectory(proto)
if(LAIR_PROGRAMS)
  add_subdirectory(server)
endif()
add_subdirectory(client_test)

include(cmake/client.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
