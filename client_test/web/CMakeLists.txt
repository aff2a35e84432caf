# The pages, built into share/lair/web, where the server looks for them.
option(LAIR_WEB "Build the browser client and the debugger, which needs Node" ${PROJECT_IS_TOP_LEVEL})
if(NOT LAIR_WEB)
  return()
endif()

find_program(LAIR_NODE node)
find_program(LAIR_NPM npm)
if(NOT LAIR_NODE OR NOT LAIR_NPM)
  message(FATAL_ERROR "The pages need node and npm. Install them, or configure with -DLAIR_WEB=OFF.")
endif()

set(pages "${PROJECT_BINARY_DIR}/share/lair/web")
set(stamp "${CMAKE_CURRENT_BINARY_DIR}/pages.stamp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* public/* lib/src/* tools/*)
list(FILTER sources EXCLUDE REGEX "/lib/src/(generated/|test_)|_test\\.ts$")
# Deleting a source makes nothing newer, but it changes this list.
file(CONFIGURE OUTPUT sources.txt CONTENT "${sources}")

add_custom_command(
  OUTPUT "${stamp}" "${pages}/index.html"
  COMMAND "${LAIR_NODE}" tools/install.js
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${pages}"
  COMMAND "${LAIR_NODE}" tools/build.js "${pages}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
  DEPENDS ${sources} "${CMAKE_CURRENT_BINARY_DIR}/sources.txt" package-lock.json tsconfig.json tsconfig.base.json
          "${PROJECT_SOURCE_DIR}/proto/lair/v1/protocol.proto"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Building the pages"
  VERBATIM)
add_custom_target(lair-web ALL DEPENDS "${stamp}")
install(DIRECTORY "${pages}/" DESTINATION share/lair/web)

# The sanitizers would only repeat these, as the server's own tests cover its side.
if(NOT LAIR_TESTS OR LAIR_SANITIZE)
  return()
endif()

add_test(NAME web.install COMMAND "${LAIR_NODE}" tools/install.js WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME web.install_phaser COMMAND "${LAIR_NODE}" tools/install.js examples/phaser
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(web.install web.install_phaser PROPERTIES FIXTURES_SETUP node_modules)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" lib/src/*_test.ts src/*_test.ts
     e2e/*_test.ts)
foreach(test IN LISTS tests)
  string(REGEX REPLACE "src/|_test\\.ts$" "" name "${test}")
  string(REPLACE "/" "." name "web.${name}")
  add_test(NAME ${name} COMMAND "${LAIR_NODE}" tools/test.js "${test}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 FIXTURES_REQUIRED node_modules
                       ENVIRONMENT "LAIR_TEST_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};LAIR_TEST_MAPS=${LAIR_TEST_MAPS}")
  if(test MATCHES "^e2e/")
    # Chromium draws in software, on two cores, and CTest may have three slots for each.
    set_tests_properties(${name} PROPERTIES PROCESSORS 6)
  endif()
endforeach()
set_tests_properties(web.e2e.tiled_games PROPERTIES SKIP_REGULAR_EXPRESSION "LAIR_TEST_MAPS names no folder")
