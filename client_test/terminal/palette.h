// From 24-bit colours to the ones that a terminal has.
#pragma once

#include "terminal/canvas.h"

namespace lair::terminal {

// The nearest of xterm's 256, leaving out the first 16, which themes change.
int nearest_of_256(Colour colour);

// One of the eight ANSI colours, by hue. As ink it is black only for a near-black colour.
int nearest_of_8(Colour colour, bool as_paper);

}  // namespace lair::terminal
