#include "tools/check_command.h"

#include <fmt/core.h>

#include <ostream>

#include "core/text.h"

namespace lair::tools {

void print_check(const content::LoadedWorld& world, std::ostream& out, std::ostream& err) {
    for (const std::string& remark : world.remarks) err << remark << '\n';
    const game::Definition& definition = *world.definition;
    const map::Grid& grid = definition.terrain->grid();
    out << fmt::format("{} is sound: {} x {} cells, {} of them walls\n", printable(definition.name),
                       grid.width(), grid.height(), grid.blocked_count());
    std::vector<int64_t> counts(definition.config.kinds.size());
    for (const game::Spawner& spawner : definition.spawners)
        counts[definition.config.kinds[spawner.kind].base] += spawner.count;
    for (size_t kind = 0; kind < counts.size(); ++kind) {
        if (counts[kind] > 0)
            out << fmt::format("{:7} {}\n", counts[kind], printable(definition.config.kinds[kind].name));
    }
}

}  // namespace lair::tools
