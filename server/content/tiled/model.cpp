#include "content/tiled/model.h"

#include <fmt/core.h>

#include <algorithm>

#include "content/tiled/assets.h"
#include "core/limits.h"

namespace lair::content::tiled {
namespace {

// A few compressed bytes can declare a whole layer, so the file's size does not bound the work.
constexpr int64_t kMostLayerCells = int64_t{16} * limits::kMapSide * limits::kMapSide;
// Far enough inside int32_t that cells can be added and subtracted.
constexpr int32_t kFarthestCell = 500'000'000;

int32_t read_int(const Element& element, std::string_view name, int32_t low, int32_t high) {
    return static_cast<int32_t>(element.whole(name, low, high));
}

map::Rect enclosing(const map::Rect& a, const map::Rect& b) {
    if (a.width == 0) return b;
    const int32_t x = std::min(a.x, b.x);
    const int32_t y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

class ModelReader {
public:
    explicit ModelReader(Files& files) : files_(files), assets_(files) {}

    Map read(const std::filesystem::path& path) {
        const Element root = load_element(path, "map", files_);
        map_.file = Position::of_file(path.string());
        read_header(root);
        map_.tilesets = assets_.read_tilesets(root);
        read_layers(root, "", {});
        if (map_.bounds.width == 0) cover({0, 0, map_.width, map_.height}, root.at);
        return std::move(map_);
    }

private:
    void read_header(const Element& root) {
        const std::string orientation = root.get("orientation");
        if (orientation.empty()) throw Error(root.at, "this map has no 'orientation'");
        if (orientation != "orthogonal")
            throw Error(root.at,
                        fmt::format("the map's orientation is {}, and Lair reads only orthogonal maps",
                                    excerpt(orientation)));
        is_infinite_ = root.get("infinite") == "1" || root.get("infinite") == "true";
        map_.width = read_int(root, "width", 0, INT32_MAX);
        map_.height = read_int(root, "height", 0, INT32_MAX);
        map_.tile_width = read_int(root, "tilewidth", 1, INT32_MAX);
        map_.tile_height = read_int(root, "tileheight", 1, INT32_MAX);
        if (!is_infinite_) cover({0, 0, map_.width, map_.height}, root.at);
    }

    void cover(const map::Rect& area, const Position& at) {
        check_map_size(area.width, area.height, at);
        map_.bounds = enclosing(map_.bounds, area);
        check_map_size(map_.bounds.width, map_.bounds.height, at);
    }

    void read_layers(const Element& parent, const std::string& prefix, Point parent_offset) {
        for (const Element& child : parent.children) {
            if (child.tag != "group" && child.tag != "layer" && child.tag != "objectgroup") continue;
            const std::string name = child.get("name");
            const Point offset{parent_offset.x + child.number("offsetx", 0),
                               parent_offset.y + child.number("offsety", 0)};
            if (child.tag == "group") {
                read_layers(child, excerpt(prefix + name) + "/", offset);
            } else if (child.tag == "layer") {
                read_chunks(child, map_.tile_layers.emplace_back(TileLayer{name, prefix + name, child.at,
                                                                           offset.x != 0 || offset.y != 0}));
            } else {
                read_objects(child, offset,
                             map_.object_layers.emplace_back(ObjectLayer{name, prefix + name}));
            }
        }
    }

    void read_chunks(const Element& element, TileLayer& layer) {
        const Element* data = element.child("data");
        if (data == nullptr)
            throw Error(element.at, fmt::format("layer '{}' has no data", excerpt(layer.name)));
        layer.encoding = data->get("encoding");
        layer.compression = data->get("compression");
        for (const Element& chunk : data->children) {
            if (chunk.tag != "chunk") continue;
            if (!is_infinite_)
                throw Error(chunk.at, fmt::format("layer '{}' has chunks, but the map is not infinite",
                                                  excerpt(layer.name)));
            add_chunk({read_int(chunk, "x", -kFarthestCell, kFarthestCell),
                       read_int(chunk, "y", -kFarthestCell, kFarthestCell),
                       read_int(chunk, "width", 1, limits::kMapSide),
                       read_int(chunk, "height", 1, limits::kMapSide)},
                      chunk, layer);
        }
        if (is_infinite_ && trimmed(data->text).empty()) return;
        const int64_t width = element.whole("width", 0, INT32_MAX, map_.width);
        const int64_t height = element.whole("height", 0, INT32_MAX, map_.height);
        if (width != map_.width || height != map_.height) {
            throw Error(element.at, fmt::format("layer '{}' is {} x {} cells, but the map is {} x {}",
                                                excerpt(layer.name), width, height, map_.width, map_.height));
        }
        if (element.number("x", 0) != 0 || element.number("y", 0) != 0)
            throw Error(element.at,
                        fmt::format("layer '{}' must have an 'x' and a 'y' of 0", excerpt(layer.name)));
        add_chunk({0, 0, map_.width, map_.height}, *data, layer);
    }

    void add_chunk(const map::Rect& area, const Element& data, TileLayer& layer) {
        cover(area, data.at);
        cells_ += int64_t{area.width} * area.height;
        if (cells_ > kMostLayerCells)
            throw Error(data.at, fmt::format("the tile layers together have more than the limit of {} cells",
                                             kMostLayerCells));
        layer.chunks.push_back({area, data.text, data.at});
    }

    void read_objects(const Element& element, Point offset, ObjectLayer& layer) {
        for (const Element& child : element.children) {
            if (child.tag != "object") continue;
            Object& object = layer.objects.emplace_back(assets_.read_object(child, map_.tilesets));
            object.position = {object.position.x + offset.x, object.position.y + offset.y};
        }
    }

    Files& files_;
    Map map_;
    Assets assets_;
    bool is_infinite_ = false;
    int64_t cells_ = 0;
};

}  // namespace

Map read_model(const std::filesystem::path& path, Files& files) { return ModelReader(files).read(path); }

}  // namespace lair::content::tiled
