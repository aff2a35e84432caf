#include "ai/player_patches.h"

#include <bit>
#include <utility>

namespace lair::ai {

void PlayerPatches::rebuild(const sim::World& world) {
    const Fixed range = range_;
    // A player then marks at most 5 x 5 patches, and the largest map has a million.
    constexpr Fixed kLeastPatch = Fixed::of(4);
    constexpr size_t kMostPatchesEach = 25;
    for (const uint32_t patch : std::span(patches_).first(marked_)) first_[patch] = 0;
    patch_bits_ =
        static_cast<int>(std::bit_width(static_cast<uint32_t>(std::max(range, kLeastPatch).raw))) - 1;
    const Vec2 corner{Fixed::of(world.grid->width()), Fixed::of(world.grid->height())};
    columns_ = line_of(corner.x) + 1;
    first_.resize(size_t{columns_} * (line_of(corner.y) + 1));

    finds_.resize(1 + world.players.size() * kMostPatchesEach);
    patches_.resize(finds_.size());
    finds_[0].position = {Fixed::of(-(1 << 14)), Fixed::of(-(1 << 14))};
    uint32_t count = 1;
    for (const Slot player : world.players) {
        if (!world.bodies[player].is_living()) continue;
        const Vec2 at = world.bodies[player].position;
        const size_t left = line_of(std::max(Fixed{}, at.x - range));
        const size_t right = line_of(std::min(corner.x, at.x + range));
        const size_t bottom = line_of(std::min(corner.y, at.y + range));
        for (size_t y = line_of(std::max(Fixed{}, at.y - range)); y <= bottom; ++y) {
            const size_t row = y * columns_;
            for (size_t patch = row + left; patch <= row + right; ++patch, ++count) {
                finds_[count] = {at, player, std::exchange(first_[patch], count)};
                patches_[count] = static_cast<uint32_t>(patch);
            }
        }
    }
    marked_ = count;
}

}  // namespace lair::ai
