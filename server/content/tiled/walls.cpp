#include "content/tiled/walls.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "content/tiled/cells.h"
#include "content/tiled/element.h"
#include "content/tiled/objects.h"

namespace lair::content::tiled {
namespace {

// A shape may reach this far into a cell and leave it open, since shapes are drawn by hand.
constexpr double kMargin = 0.125;
// Edges tried against rows, and runs of kCellsPerStep cells filled.
constexpr int64_t kMostDrawingSteps = 50'000'000;
constexpr int32_t kCellsPerStep = 128;

// The cells of a row or column of `count` that the span from `low` to `high` reaches, as [first, end).
std::pair<int32_t, int32_t> cells_reached(double low, double high, int32_t count) {
    const auto clamped = [&](double cell) {
        return static_cast<int32_t>(std::clamp<double>(cell, 0, count));
    };
    return {clamped(std::floor(low + kMargin)), clamped(std::ceil(high - kMargin))};
}

class WallPainter {
public:
    WallPainter(const Map& map, const WallSources& sources, Report& report)
        : map_(map),
          sources_(sources),
          report_(report),
          width_(map.bounds.width),
          walls_(static_cast<size_t>(width_) * map.bounds.height) {}

    void draw(const TileLayer& layer) {
        const bool is_all_walls = sources_.tile_layers.contains(&layer);
        bool has_walls = false;
        for (const Chunk& chunk : layer.chunks) {
            const std::vector<uint32_t> gids = decode_cells(layer, chunk);
            auto gid = gids.begin();
            for (int32_t y = chunk.area.y; y < chunk.area.y + chunk.area.height; ++y) {
                for (int32_t x = chunk.area.x; x < chunk.area.x + chunk.area.width; ++x, ++gid) {
                    if (*gid == 0) continue;
                    painted_.set_blocked({x - map_.bounds.x, y - map_.bounds.y}, true);
                    if (!is_wall_tile(*gid, layer) && !is_all_walls) continue;
                    walls_[(y - map_.bounds.y) * width_ + x - map_.bounds.x] = 1;
                    has_walls = true;
                }
            }
        }
        if (has_walls && layer.is_offset)
            report_.warning(layer.at,
                            fmt::format("layer '{}' is drawn at an offset, but its walls stay on the grid",
                                        excerpt(layer.name)));
    }

    void draw(const Object& object) {
        if (object.is_for_lair() || object.shape == Object::Shape::kPoint ||
            object.shape == Object::Shape::kText)
            return;
        const std::vector<Point> outline = outline_of(object, map_);
        const auto [top, bottom] = std::ranges::minmax(outline, {}, &Point::y);
        const auto [first, end] = cells_reached(top.y, bottom.y, map_.bounds.height);
        has_filled_ = false;
        for (int32_t y = first; y < end; ++y) {
            draw_row(outline, object.shape != Object::Shape::kPolyline, y);
            if (steps_ > kMostDrawingSteps)
                throw Error(object.at,
                            "the collision objects are too many and too large to draw; use a tile layer");
        }
        if (!has_filled_)
            report_.warning(
                object.at,
                "this collision object blocks no cell: it lies along a grid line or outside the map");
    }

    const map::Grid& painted() const { return painted_; }

    map::Grid grid() const {
        map::Grid grid(width_, map_.bounds.height);
        for (int32_t y = 0; y < grid.height(); ++y) {
            for (int32_t x = 0; x < width_; ++x) {
                if (walls_[y * width_ + x] != 0) grid.set_blocked({x, y}, true);
            }
        }
        return grid;
    }

private:
    struct Verdict {
        uint32_t gid = 0;
        bool is_wall = false;
    };

    bool is_wall_tile(uint32_t gid, const TileLayer& layer) {
        Verdict& verdict = verdicts_[gid % kVerdicts];
        if (verdict.gid == gid) return verdict.is_wall;
        const TileRef found = find_tile(map_.tilesets, gid);
        if (found.tileset == nullptr && !std::exchange(has_stray_tile_, true))
            report_.warning(layer.at, fmt::format("layer '{}' uses tile {}, which is in no tileset",
                                                  excerpt(layer.name), gid));
        verdict = {gid, sources_.tiles.contains(found.tile)};
        return verdict.is_wall;
    }

    // A shape reaches a cell if an edge passes through it, or if it holds the cell's middle line.
    void draw_row(const std::vector<Point>& outline, bool is_closed, int32_t y) {
        const double middle = y + 0.5;
        crossings_.clear();
        steps_ += std::ssize(outline);
        for (size_t i = is_closed ? 0 : 1; i < outline.size(); ++i) {
            Point a = outline[i == 0 ? outline.size() - 1 : i - 1];
            Point b = outline[i];
            if (a.y > b.y) std::swap(a, b);
            if (b.y <= y + kMargin || a.y >= y + 1 - kMargin) continue;
            const auto x_at = [&](double row) { return std::lerp(a.x, b.x, (row - a.y) / (b.y - a.y)); };
            const double entry = a.y < y + kMargin ? x_at(y + kMargin) : a.x;
            const double exit = b.y > y + 1 - kMargin ? x_at(y + 1 - kMargin) : b.x;
            fill(y, std::min(entry, exit), std::max(entry, exit));
            if (is_closed && a.y <= middle && middle < b.y) crossings_.push_back(x_at(middle));
        }
        std::ranges::sort(crossings_);
        for (size_t i = 1; i < crossings_.size(); i += 2) fill(y, crossings_[i - 1], crossings_[i]);
    }

    void fill(int32_t y, double left, double right) {
        const auto [first, end] = cells_reached(left, right, width_);
        if (first >= end) return;
        std::fill_n(&walls_[y * width_ + first], end - first, 1);
        steps_ += (end - first) / kCellsPerStep;
        has_filled_ = true;
    }

    static constexpr uint32_t kVerdicts = 1 << 16;

    const Map& map_;
    const WallSources& sources_;
    Report& report_;
    int32_t width_;
    std::vector<uint8_t> walls_;
    map::Grid painted_{width_, map_.bounds.height};
    std::vector<Verdict> verdicts_ = std::vector<Verdict>(kVerdicts);  // a cache, by the gid's low bits
    std::vector<double> crossings_;
    int64_t steps_ = 0;
    bool has_filled_ = false;
    bool has_stray_tile_ = false;
};

}  // namespace

Drawing draw_walls(const Map& map, const WallSources& sources, Report& report) {
    WallPainter painter(map, sources, report);
    for (const TileLayer& layer : map.tile_layers) painter.draw(layer);
    for (const ObjectLayer* layer : sources.object_layers) {
        for (const Object& object : layer->objects) painter.draw(object);
    }
    return {painter.grid(), painter.painted()};
}

}  // namespace lair::content::tiled
