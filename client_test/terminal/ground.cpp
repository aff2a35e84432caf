#include "terminal/ground.h"

#include <algorithm>
#include <array>

#include "client/conditions.h"
#include "terminal/looks.h"
#include "wire/constants.h"

namespace lair::terminal {
namespace {

using client::Square;

// Specks of grass, always on the same cells: on a bare field they are what shows the camera moving.
const char* ground_marks(Square square) {
    constexpr std::array kMarks{". ", " ,", " .", "' "};
    constexpr uint32_t kCellsPerSpeck = 5;
    uint32_t hash =
        static_cast<uint32_t>(square.x) * 0x9e3779b1 ^ static_cast<uint32_t>(square.y) * 0x85ebca6b;
    hash = (hash ^ (hash >> 15)) * 0x2c1b3c6d;
    const size_t pick = (hash >> 16) % (kMarks.size() * kCellsPerSpeck);
    return pick < kMarks.size() ? kMarks[pick] : "  ";
}

}  // namespace

int area_at(const google::protobuf::RepeatedPtrField<v1::Area>& areas, Square square) {
    for (int index = 0; index < areas.size(); ++index) {
        if (client::area_contains(areas[index], square.x, square.y)) return index;
    }
    return -1;
}

Ground::Ground(const client::View& view, client::Spot eye) : view_(view), eye_(eye) {
    for (const client::Entity& entity : view.entities()) {
        if (const v1::ActionType* area = client::looming_area(view, entity)) {
            dangers_.push_back({client::spot_of(view, entity), client::range_of(*area),
                                view.kind(entity.kind).role() == v1::Kind::ROLE_PLAYER});
        }
    }
    std::stable_partition(dangers_.begin(), dangers_.end(),
                          [](const Danger& danger) { return !danger.friendly; });
}

Tile Ground::at(Square square) const {
    constexpr Colour kFloor = 0x262626;
    constexpr std::array<Colour, 6> kZoneInks{0x5faf5f, 0xaf875f, 0x5f87d7, 0xaf5fd7, 0x5fafaf, 0xafaf5f};
    const v1::Map& map = view_.welcome().map();
    if (square.x < 0 || square.y < 0 || square.x >= int64_t{map.width()} ||
        square.y >= int64_t{map.height()}) {
        return {};
    }
    const bool lit = is_lit(square);
    const auto tile = [lit](const char* text, Colour ink) {
        return Tile{text, lit ? Style{ink, kFloor} : Style{colours::kRule, colours::kPaper}};
    };
    const bool wall = view_.is_wall(square.x, square.y);
    const bool door = area_at(map.doors(), square) >= 0;
    if (wall) return door ? tile("▒▒", 0xd7875f) : tile("██", 0x808080);
    for (const Danger& danger : dangers_) {
        if (client::distance(danger.centre, client::centre_of(square)) > danger.range) continue;
        return {"░░", danger.friendly ? Style{colours::kFriend, kFloor} : Style{colours::kBad, 0x5f0000}};
    }
    if (door) return tile("··", 0xd7875f);
    if (area_at(map.gates(), square) >= 0) return tile("::", 0x5fafff);
    if (!lit && view_.welcome().fog()) return tile("  ", colours::kRule);
    const int zone = area_at(map.zones(), square);
    return tile(ground_marks(square), zone < 0 ? 0x5f875f : kZoneInks[zone % kZoneInks.size()]);
}

bool Ground::is_lit(Square square) const {
    const client::Spot centre = client::centre_of(square);
    if (client::distance(centre, eye_) * wire::kPositionUnits > view_.welcome().view_radius()) return false;
    if (!view_.welcome().fog()) return true;
    if (!view_.is_wall(square.x, square.y)) return client::has_line_of_sight(view_, eye_, centre);
    // A wall is seen by its nearest point: along a wall, the line to each centre would cross a neighbour.
    constexpr double kPastTheFace = 0.51;
    const client::Spot face{std::clamp(eye_.x, centre.x - kPastTheFace, centre.x + kPastTheFace),
                            std::clamp(eye_.y, centre.y - kPastTheFace, centre.y + kPastTheFace)};
    const Square before = client::square_at(face);
    return !view_.is_wall(before.x, before.y) && client::has_line_of_sight(view_, eye_, face);
}

}  // namespace lair::terminal
