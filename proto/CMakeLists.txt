find_package(Protobuf REQUIRED)

add_library(lair_proto STATIC lair/v1/protocol.proto)
protobuf_generate(TARGET lair_proto IMPORT_DIRS "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(lair_proto SYSTEM PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>")
target_link_libraries(lair_proto PUBLIC protobuf::libprotobuf)

# The save format, apart so that clients neither build nor link it.
add_library(lair_journal_proto STATIC EXCLUDE_FROM_ALL lair/v1/journal.proto)
protobuf_generate(TARGET lair_journal_proto IMPORT_DIRS "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(lair_journal_proto SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(lair_journal_proto PUBLIC protobuf::libprotobuf)

lair_library(wire)
lair_tests(wire lair_wire)
