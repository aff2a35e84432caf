# Each *_test.py is one CTest test. Debian's python3-protobuf is installed for Debian's own interpreter,
# which may not be the first on the PATH.
find_program(LAIR_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(failing_disk MODULE failing_disk.cpp)
target_compile_options(failing_disk PRIVATE ${LAIR_WARNINGS} -fno-sanitize=all)
set_target_properties(failing_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
if(LAIR_SANITIZE)
  # These try what is kept beside the programs, and would find nothing more a second time.
  list(FILTER scripts EXCLUDE REGEX
       "/(bench|bots_bench|codegen|compose|docs|editors|hosting_docs|install|monitoring|proxy)_test\\.py$")
endif()
# These tests mostly wait, so CTest may run three for each core. COST starts them together and before the C++ tests,
# which would take the cores from them.
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM module)
  string(REGEX REPLACE "_test$" "" name ${module})
  add_test(NAME e2e.${name} COMMAND "${LAIR_PYTHON}" -B -m unittest -v ${module}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(e2e.${name} PROPERTIES TIMEOUT 900 COST 100 SKIP_REGULAR_EXPRESSION "OK \\(skipped="
                       ENVIRONMENT "LAIR_TEST_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};LAIR_TEST_MAPS=${LAIR_TEST_MAPS}")
endforeach()
set_tests_properties(e2e.agones PROPERTIES COST 200) # the longest
if(TEST e2e.bench)
  # It keeps a core busy. A test that needs several slots starts either first or last.
  set_tests_properties(e2e.bench PROPERTIES COST 300 PROCESSORS 3)
endif()
