# find_package(lair) gives the target lair::client.
include(CMakeFindDependencyMacro)
find_dependency(Protobuf)
include("${CMAKE_CURRENT_LIST_DIR}/lair-targets.cmake")
