// The map round the player. A cell is two columns wide, which makes it about square.
#include <algorithm>
#include <array>
#include <cmath>

#include "terminal/looks.h"
#include "terminal/pilot.h"
#include "terminal/scene.h"
#include "wire/constants.h"

namespace lair::terminal {
namespace {

constexpr Colour kGround = 0x1c1c1c;

struct Camera {
    Rect area;
    Square centre;

    Square corner() const { return {centre.x - area.width / 4, centre.y - area.height / 2}; }
    int column(Square square) const { return area.x + 2 * (square.x - corner().x); }
    int row(Square square) const { return area.y + square.y - corner().y; }
    bool shows(Square square) const {
        return column(square) >= area.x && column(square) < area.right() && row(square) >= area.y &&
               row(square) < area.bottom();
    }
};

Square square_on_screen(const Scene& scene, const client::Entity& entity) {
    if (entity.id == scene.view.welcome().player_id()) return square_of(scene.player);
    return {entity.anchor.x_at(scene.view.tick()) / wire::kPositionUnits,
            entity.anchor.y_at(scene.view.tick()) / wire::kPositionUnits};
}

bool in_any(const google::protobuf::RepeatedPtrField<v1::Area>& areas, Square square) {
    return std::any_of(areas.begin(), areas.end(),
                       [square](const v1::Area& area) { return client::contains(area, square.x, square.y); });
}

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

void draw_square(Canvas& canvas, const Camera& camera, const client::View& view, Square square) {
    const v1::Map& map = view.welcome().map();
    if (square.x < 0 || square.y < 0 || square.x >= int64_t{map.width()} || square.y >= int64_t{map.height()})
        return;
    const bool lit =
        std::hypot(square.x - camera.centre.x, square.y - camera.centre.y) * wire::kPositionUnits <=
        view.welcome().view_radius();
    const bool wall = view.wall(square.x, square.y);
    const Colour paper = lit ? kGround : colours::kPaper;
    const auto draw = [&](const char* text, Colour ink) {
        canvas.write(camera.column(square), camera.row(square), text, {lit ? ink : colours::kRule, paper},
                     camera.area);
    };
    if (in_any(map.doors(), square)) {
        draw(wall ? "▒▒" : "··", 0xaf875f);
    } else if (wall) {
        draw("██", 0x6c6c6c);
    } else if (in_any(map.gates(), square)) {
        draw("::", 0x5f87af);
    } else {
        draw(ground_marks(square), 0x5f875f);
    }
}

void draw_entity(Canvas& canvas, const Camera& camera, const Scene& scene, const client::Entity& entity) {
    const client::View& view = scene.view;
    const Square square = square_on_screen(scene, entity);
    if (!camera.shows(square)) return;
    const Look look = look_of(view, entity);
    Style style{look.colour, kGround, true};
    if (view.tick() < entity.action_start + entity.action_duration) style.paper = 0x585858;
    if (scene.log.just_hit(view, entity.id)) style = {0xffffff, 0xaf0000, true};

    constexpr std::array kArrows{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
    constexpr uint32_t kStepsPerArrow = wire::kFacingSteps / kArrows.size();
    const bool faces = !is_dead(view, entity) && view.kind(entity.kind).role() != v1::Kind::ROLE_PICKUP;
    const char* arrow =
        faces ? kArrows[(entity.facing + kStepsPerArrow / 2) / kStepsPerArrow % kArrows.size()] : " ";

    const int column = camera.column(square);
    if (canvas.write(column, camera.row(square), look.glyph, style, camera.area) > column + 1) return;
    style.bold = false;
    canvas.write(column + 1, camera.row(square), arrow, style, camera.area);
}

// Above its head: another player's name, or the state of the monster that a press would aim at.
void draw_caption(Canvas& canvas, const Camera& camera, const Scene& scene, const client::Entity& entity,
                  uint32_t foe) {
    const Square square = square_on_screen(scene, entity);
    if (!camera.shows(square) || entity.id == scene.view.welcome().player_id()) return;
    if (entity.name.empty() && entity.id != foe) return;
    const std::string_view caption = entity.name.empty() ? scene.view.state_name(entity.state) : entity.name;
    const Style style{entity.name.empty() ? colours::kFaint : colours::kFriend, kGround};
    canvas.write(camera.column(square) + 1 - width_of(caption) / 2, camera.row(square) - 1, caption, style,
                 camera.area);
}

}  // namespace

void draw_map(Canvas& canvas, Rect area, const Scene& scene) {
    const client::View& view = scene.view;
    const client::Entity* watched = view.find(view.status().watching());
    const Camera camera{area,
                        watched != nullptr ? square_on_screen(scene, *watched) : square_of(scene.player)};
    for (Square square = camera.corner(); camera.shows(square); square = {camera.corner().x, square.y + 1}) {
        for (; camera.shows(square); ++square.x) draw_square(canvas, camera, view, square);
    }

    const uint32_t foe = nearest_foe(view);
    for (const client::Entity& entity : view.entities()) draw_caption(canvas, camera, scene, entity, foe);
    // What matters more is drawn later, over what shares its cell.
    for (const bool creatures : {false, true}) {
        for (const client::Entity& entity : view.entities()) {
            if ((entity.health > 0) == creatures) draw_entity(canvas, camera, scene, entity);
        }
    }
    if (const client::Entity* player = view.player()) draw_entity(canvas, camera, scene, *player);
}

}  // namespace lair::terminal
