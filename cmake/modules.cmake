# One folder is one library, and the *_test.cpp files in it are one test program.

# Most of a file's compile time goes on its headers, so a module's files are compiled a dozen at a time.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

if(LAIR_TESTS)
  enable_testing()
  find_package(GTest CONFIG REQUIRED)
  include(GoogleTest)
endif()

# lair_library(NAME [PUBLIC targets...] [PRIVATE targets...]) makes lair_NAME from the folder NAME.
# Its headers are included as "NAME/file.h". A main.cpp is left to lair_program.
function(lair_library name)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
  add_library(lair_${name} STATIC ${sources})
  set_target_properties(lair_${name} PROPERTIES UNITY_BUILD ${LAIR_UNITY})
  target_include_directories(lair_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
  target_link_libraries(lair_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_compile_options(lair_${name} PRIVATE ${LAIR_WARNINGS})
endfunction()

# lair_program(NAME SOURCE targets...)
function(lair_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE ${LAIR_WARNINGS})
endfunction()

# lair_tests(NAME targets...) makes NAME_test from the folder NAME.
function(lair_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*_test.cpp")
  if(NOT LAIR_TESTS OR NOT sources)
    return()
  endif()
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests"
                        UNITY_BUILD ${LAIR_UNITY})
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  # Test bodies are short and the work is in the libraries, so optimising them only slows the build.
  target_compile_options(${name}_test PRIVATE ${LAIR_WARNINGS} -O0)
  # Paths come by the environment: in a compiler flag they would tie the cache to one checkout.
  gtest_discover_tests(${name}_test TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 1500 ENVIRONMENT "LAIR_TEST_MAPS=${LAIR_TEST_MAPS}"
                       WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()
