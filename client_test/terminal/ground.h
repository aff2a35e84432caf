// How a cell of the map looks with nobody on it: walls, doors, gates, zones, fog, and the areas that are
// about to be hit.
#pragma once

#include <vector>

#include "client/geometry.h"
#include "terminal/canvas.h"

namespace lair::terminal {

struct Tile {
    const char* text = "  ";  // two columns
    Style style;
};

// For one frame.
class Ground {
public:
    // `eye` is the centre of the view.
    Ground(const client::View& view, client::Spot eye);

    Tile at(client::Square square) const;

private:
    struct Danger {
        client::Spot centre;
        double range = 0;
        bool friendly = false;
    };

    bool is_lit(client::Square square) const;

    const client::View& view_;
    client::Spot eye_;
    std::vector<Danger> dangers_;
};

// The first of the zones, gates or doors that holds the cell, or -1.
int area_at(const google::protobuf::RepeatedPtrField<v1::Area>& areas, client::Square square);

}  // namespace lair::terminal
