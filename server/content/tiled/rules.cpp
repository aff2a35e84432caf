#include "content/tiled/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "content/tiled/element.h"

namespace lair::content::tiled {
namespace {

using Names = std::set<std::string>;

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

// Not fnmatch: '?', '[' and '\' are ordinary characters in a layer's name.
bool matches(std::string_view pattern, std::string_view name) {
    const std::string lower = lower_case(name);
    std::string_view rest = lower;
    for (bool is_first = true;; is_first = false) {
        const size_t star = pattern.find('*');
        const std::string piece = lower_case(pattern.substr(0, star));
        if (star == std::string_view::npos) return is_first ? rest == piece : rest.ends_with(piece);
        const size_t found = rest.find(piece);
        if (found == std::string_view::npos || (is_first && found != 0)) return false;
        rest.remove_prefix(found + piece.size());
        pattern.remove_prefix(star + 1);
    }
}

bool is_true(const Property& property) {
    return lower_case(property.value) == "true" || property.value == "1";
}

std::string listed(const Names& names) {
    constexpr size_t kMostListed = 40;
    std::string text;
    size_t count = 0;
    for (const std::string& name : names) {
        if (count == kMostListed) return fmt::format("{} and {} more", text, names.size() - count);
        text += (count++ == 0 ? "'" : ", '") + excerpt(name) + "'";
    }
    return text;
}

class RuleMatcher {
public:
    explicit RuleMatcher(const Map& map) : map_(map) {
        for (const auto& entry : map.tilesets) tilesets_.insert(entry.second.get());
    }

    // Gives what it took, each as a rule of its own.
    Names take(const CollisionRule& rule) {
        const size_t colon = rule.text.find(':');
        const std::string sort = lower_case(trimmed(std::string_view(rule.text).substr(0, colon)));
        const std::string pattern = colon == std::string::npos ? "" : rule.text.substr(colon + 1);
        if (sort == "layer" && !pattern.empty())
            return take_layers(map_.tile_layers, "layer:", pattern, sources.tile_layers);
        if (sort == "objects" && !pattern.empty())
            return take_layers(map_.object_layers, "objects:", pattern, sources.object_layers);
        if (sort == "property" && !pattern.empty()) return take_property(pattern);
        if (sort == "shapes" && colon == std::string::npos) return take_shapes();
        throw Error(
            rule.at,
            fmt::format(
                "'{}' is not a collision rule; write layer:NAME, objects:NAME, property:NAME or shapes",
                excerpt(rule.text)));
    }

    WallSources sources;

private:
    template <class Layer>
    static Names take_layers(const std::vector<Layer>& layers, const std::string& sort,
                             const std::string& pattern, std::set<const Layer*>& taken) {
        const bool names_group = pattern.find('/') != std::string::npos;
        Names names;
        for (const Layer& layer : layers) {
            if (!matches(pattern, layer.name) && !(names_group && matches(pattern, layer.path))) continue;
            taken.insert(&layer);
            names.insert(sort + layer.path);
        }
        return names;
    }

    Names take_property(const std::string& pattern) {
        Names names;
        for (const Tileset* tileset : tilesets_) {
            for (const auto& [id, tile] : tileset->tiles) {
                for (const auto& [name, property] : tile.properties) {
                    if (!matches(pattern, name) || !is_true(property)) continue;
                    sources.tiles.insert(&tile);
                    names.insert("property:" + name);
                }
            }
        }
        return names;
    }

    Names take_shapes() {
        Names names;
        for (const Tileset* tileset : tilesets_) {
            for (const auto& [id, tile] : tileset->tiles) {
                if (!tile.has_shapes) continue;
                sources.tiles.insert(&tile);
                names.insert("shapes");
            }
        }
        return names;
    }

    const Map& map_;
    std::set<const Tileset*> tilesets_;
};

Names take_all(RuleMatcher& matcher, std::initializer_list<const char*> rules) {
    Names names;
    for (const char* rule : rules) names.merge(matcher.take({rule}));
    return names;
}

std::string possible_rules(const Map& map) {
    RuleMatcher matcher(map);
    const Names names = take_all(matcher, {"layer:*", "objects:*", "property:*", "shapes"});
    return names.empty() ? "the map has nothing that a rule could match" : "the map offers " + listed(names);
}

}  // namespace

WallSources apply_rules(const Map& map, std::span<const CollisionRule> rules, Report& report) {
    RuleMatcher matcher(map);
    for (const CollisionRule& rule : rules) {
        if (!matcher.take(rule).empty()) continue;
        throw Error(rule.at, fmt::format("the collision rule '{}' matches nothing; {}", excerpt(rule.text),
                                         possible_rules(map)));
    }
    if (!rules.empty()) return std::move(matcher.sources);
    const Names taken = take_all(matcher, {"layer:*collision*", "objects:*collision*", "property:collides"});
    if (taken.empty()) {
        report.warning(
            map.file,
            "there are no walls, since no layer has 'collision' in its name and no tile has 'collides' set; "
            "give a rule with --collision or the 'collision' key of [map]: " +
                possible_rules(map));
    } else {
        report.note(map.file, "no collision rule was given, so the walls are " + listed(taken));
    }
    return std::move(matcher.sources);
}

}  // namespace lair::content::tiled
