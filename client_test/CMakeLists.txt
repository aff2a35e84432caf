lair_library(client PUBLIC lair_proto lair_wire)

lair_tests(client lair_client)
