#include "terminal/palette.h"

#include <algorithm>
#include <array>

namespace lair::terminal {
namespace {

std::array<int, 3> channels_of(Colour colour) {
    return {static_cast<int>((colour >> 16) & 0xff), static_cast<int>((colour >> 8) & 0xff),
            static_cast<int>(colour & 0xff)};
}

}  // namespace

int nearest_of_256(Colour colour) {
    // A cube of six levels (0, 95, 135... 255) starts at 16, and 24 greys (8, 18... 238) at 232.
    const std::array<int, 3> channels = channels_of(colour);
    const int grey = std::clamp(((channels[0] + channels[1] + channels[2]) / 3 - 3) / 10, 0, 23);
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (const int channel : channels) {
        const int level = channel < 48 ? 0 : std::max((channel - 35) / 40, 1);
        const int off_cube = channel - (level == 0 ? 0 : 55 + 40 * level);
        const int off_grey = channel - (8 + 10 * grey);
        cube = cube * 6 + level;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}

int nearest_of_8(Colour colour, bool as_paper) {
    const std::array<int, 3> channels = channels_of(colour);
    const int brightest = std::max({channels[0], channels[1], channels[2]});
    if (brightest < (as_paper ? 0x80 : 0x20)) return 0;
    const auto lit = [&](int index) { return 4 * channels[index] > 3 * brightest ? 1 << index : 0; };
    return lit(0) | lit(1) | lit(2);
}

}  // namespace lair::terminal
