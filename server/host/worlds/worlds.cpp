#include "host/worlds/worlds.h"

#include <algorithm>
#include <stdexcept>

#include "content/parsing/table.h"
#include "core/spelling.h"

namespace lair::host {
namespace {

struct Setting {
    std::string world;  // empty for every world that has the variable
    std::string variable;
    std::string value;
};

Setting parse_setting(const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos) throw std::invalid_argument("--set " + text + ": write it as VAR=VALUE");
    const size_t colon = text.rfind(':', equals);
    const size_t start = colon == std::string::npos ? 0 : colon + 1;
    return {text.substr(0, start == 0 ? 0 : colon), text.substr(start, equals - start),
            text.substr(equals + 1)};
}

void require_variable(const Setting& setting, const std::vector<content::LoadedWorld>& worlds) {
    std::vector<std::string_view> names;
    std::vector<std::string_view> variables;
    for (const content::LoadedWorld& world : worlds) {
        names.emplace_back(world.definition->name);
        if (!setting.world.empty() && setting.world != world.definition->name) continue;
        variables.insert(variables.end(), world.variables.begin(), world.variables.end());
    }
    if (!setting.world.empty() && std::find(names.begin(), names.end(), setting.world) == names.end()) {
        throw std::invalid_argument("--set: " + unknown_name("world", setting.world, names));
    }
    if (std::find(variables.begin(), variables.end(), setting.variable) == variables.end()) {
        throw std::invalid_argument("--set: " + unknown_name("variable", setting.variable, variables));
    }
}

}  // namespace

std::vector<content::LoadedWorld> load_worlds(const WorldOptions& options,
                                              std::span<const content::LoadedWorld> present) {
    std::vector<Setting> settings(options.settings.size());
    std::transform(options.settings.begin(), options.settings.end(), settings.begin(), parse_setting);
    std::vector<content::LoadedWorld> worlds;
    for (const std::string& world :
         options.worlds.empty() ? content::playable_worlds(options.library) : options.worlds) {
        const std::string name = content::world_name(content::locate_world(world, options.library));
        for (const content::LoadedWorld& other : worlds) {
            if (other.definition->name == name)
                throw std::invalid_argument("two worlds are named '" + name + "'");
        }
        content::LoadOptions load{options.library, options.map};
        load.collision = options.collision;
        load.loads_art = true;
        load.art_folders = options.art_folders;
        if (worlds.size() < present.size()) load.earlier = present[worlds.size()].definition;
        for (const Setting& setting : settings) {
            if (setting.world.empty() || setting.world == name)
                load.settings[setting.variable] = setting.value;
        }
        worlds.push_back(content::load_world(world, load));
    }
    for (const Setting& setting : settings) require_variable(setting, worlds);
    return worlds;
}

}  // namespace lair::host
