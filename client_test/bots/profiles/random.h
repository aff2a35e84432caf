// A bot's random choices, which are the same with any standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "client/geometry.h"

namespace lair::bots {

class Random {
public:
    explicit Random(uint32_t bot) {
        // Seeded directly, neighbouring bots would draw nearly the same first number.
        std::seed_seq seed{bot};
        engine_.seed(seed);
    }

    uint32_t below(uint32_t bound) { return static_cast<uint32_t>(engine_() % bound); }

    // Of length 1.
    client::Spot heading() {
        const double angle =
            2 * std::numbers::pi * static_cast<double>(engine_()) / std::minstd_rand::modulus;
        return {std::cos(angle), std::sin(angle)};
    }

private:
    std::minstd_rand engine_;
};

}  // namespace lair::bots
