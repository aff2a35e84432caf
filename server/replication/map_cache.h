// Encoded maps, which every room and client of a world shares. One is kept while anybody holds it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "game/definition.h"

namespace lair::replication {

// For any thread.
class MapCache {
public:
    std::shared_ptr<const std::string> get(const std::shared_ptr<const game::Definition>& definition,
                                           map::MapIndex map, const std::function<std::string()>& encode);

private:
    struct Entry {
        std::weak_ptr<const game::Definition> definition;
        map::MapIndex map = 0;
        std::weak_ptr<const std::string> bytes;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace lair::replication
