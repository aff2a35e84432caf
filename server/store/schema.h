// The store's tables, and their migration. docs/hosting/characters.md describes them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "store/database.h"

namespace lair::store {

// The statements that lead to each version from the one before. A released step never changes.
using Schema = std::vector<std::vector<std::string_view>>;

const Schema& current_schema();

// Runs the steps that the database lacks, all or none. Throws NewerSchema, having written nothing.
void migrate(Database& database, const Schema& schema);

inline constexpr std::string_view kReadVersion = "SELECT version FROM lair_schema";
// The version in a reply to kReadVersion. Throws NewerSchema.
int64_t known_version(const Reply& reply, const Schema& schema);

}  // namespace lair::store
