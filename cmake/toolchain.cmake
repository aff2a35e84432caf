# Language level, warnings, sanitizers, and the tools that shorten a build.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(LAIR_CCACHE ccache)
if(LAIR_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, two checkouts share cache entries.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${LAIR_CCACHE}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold LAIR_HAS_MOLD)
if(LAIR_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Intel's Skylake family decodes a jump that crosses a 32-byte boundary anew each time.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-Wa,-mbranches-within-32B-boundaries LAIR_CAN_ALIGN_JUMPS)

set(LAIR_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                  -Wno-missing-field-initializers -Wnon-virtual-dtor)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports overlapping copies inside std::string's own operator+.
  list(APPEND LAIR_WARNINGS -Wno-restrict)
endif()
if(LAIR_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND LAIR_WARNINGS -Wno-tsan)  # Asio has fences, which TSan does not follow
  # Protobuf's headers would lay out maps unlike the installed library. libstdc++ must still know of TSan.
  add_compile_options(-U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # clang 19 blames callers of std::stable_sort for what libstdc++ 12 uses inside it. g++ still checks our calls.
  list(APPEND LAIR_WARNINGS -Wno-deprecated-declarations)
endif()
if(LAIR_WERROR)
  list(APPEND LAIR_WARNINGS -Werror)
endif()

if(LAIR_SANITIZE)
  # The vptr check opens a pipe, and so cries wolf in a process that is out of descriptors.
  add_compile_options(-fsanitize=${LAIR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -fno-sanitize=vptr
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LAIR_SANITIZE})
endif()
