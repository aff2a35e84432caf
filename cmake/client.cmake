# lair::client, the client library as other projects see it.
#
# Inside Lair a header is "client/view.h", a name that a game may well have too. Other projects get copies
# under lair/, and none of Lair's own include folders.

set(LAIR_CLIENT_INCLUDES "${PROJECT_BINARY_DIR}/include")

block()
  file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/client_test/client/*.h"
       "${PROJECT_SOURCE_DIR}/proto/wire/*.h")
  list(FILTER headers EXCLUDE REGEX "/test_[^/]*$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  file(GLOB_RECURSE stale "${LAIR_CLIENT_INCLUDES}/*")
  foreach(header IN LISTS headers)
    string(REGEX MATCH "[^/]+/[^/]+$" name "${header}")
    file(READ "${header}" text)
    string(REGEX REPLACE "#include \"(client|wire)/" "#include \"lair/\\1/" text "${text}")
    file(CONFIGURE OUTPUT "${LAIR_CLIENT_INCLUDES}/lair/${name}" CONTENT "@text@" @ONLY)
    list(REMOVE_ITEM stale "${LAIR_CLIENT_INCLUDES}/lair/${name}")
  endforeach()
  if(stale)
    file(REMOVE ${stale})
  endif()
endblock()

add_library(lair_public_client INTERFACE)
add_library(lair::client ALIAS lair_public_client)
set_target_properties(lair_public_client PROPERTIES EXPORT_NAME client)
target_compile_features(lair_public_client INTERFACE cxx_std_20)
target_include_directories(lair_public_client SYSTEM INTERFACE "$<BUILD_INTERFACE:${LAIR_CLIENT_INCLUDES}>")
target_link_libraries(lair_public_client INTERFACE $<LINK_ONLY:lair_client> lair_proto)
