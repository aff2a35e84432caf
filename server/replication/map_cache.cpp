#include "replication/map_cache.h"

namespace lair::replication {

std::shared_ptr<const std::string> MapCache::get(const std::shared_ptr<const game::Definition>& definition,
                                                 map::MapIndex map,
                                                 const std::function<std::string()>& encode) {
    const std::scoped_lock lock(mutex_);
    for (const Entry& entry : entries_) {
        if (entry.map != map || entry.definition.lock() != definition) continue;
        if (std::shared_ptr<const std::string> bytes = entry.bytes.lock()) return bytes;
    }
    std::erase_if(entries_, [](const Entry& entry) { return entry.bytes.expired(); });
    auto bytes = std::make_shared<const std::string>(encode());
    entries_.push_back({definition, map, bytes});
    return bytes;
}

}  // namespace lair::replication
