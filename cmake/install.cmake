# What `cmake --install` and the .deb hold. The pages add themselves, in client_test/web.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# `lair` looks for ../share/lair from its own folder, so these places are fixed.
if(LAIR_PROGRAMS)
  install(TARGETS lair lair-play lair-bots DESTINATION bin)
  install(DIRECTORY server/worlds DESTINATION share/lair)
  # `lair new` takes the descriptions in its schemas from these.
  install(FILES docs/games/reference.md docs/games/testing.md DESTINATION share/lair/docs/games)
endif()
install(DIRECTORY proto/lair proto/vectors DESTINATION share/lair/proto)

install(TARGETS lair_public_client lair_client lair_wire lair_proto EXPORT lair-targets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${LAIR_CLIENT_INCLUDES}/lair" TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/proto/lair/v1/protocol.pb.h" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/lair/v1")
install(EXPORT lair-targets NAMESPACE lair:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/lair")
write_basic_package_version_file(lair-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/lair-config.cmake "${PROJECT_BINARY_DIR}/lair-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/lair")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative multiplayer game server for games with monsters")
set(CPACK_PACKAGE_DESCRIPTION "The server with its worlds and browser client, a terminal client, bots for load tests,
the protocol's files and the C++ client library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "Lair" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libprotobuf-dev, protobuf-compiler")
include(CPack)
