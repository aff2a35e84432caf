find_package(Protobuf REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS lair/v1/*.proto)
add_library(lair_proto STATIC ${schemas})
protobuf_generate(TARGET lair_proto IMPORT_DIRS "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(lair_proto SYSTEM PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>")
target_link_libraries(lair_proto PUBLIC protobuf::libprotobuf)

lair_library(wire)
lair_tests(wire lair_wire)
