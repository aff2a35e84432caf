#include "map/grid.h"

#include "core/hash.h"

namespace lair::map {

Grid::Grid(int32_t width, int32_t height)
    : width_(width), height_(height), words_per_row_((width + 63) / 64), bits_(words_per_row_ * height) {}

void Grid::set_blocked(Cell cell, bool blocked) {
    if (this->blocked(cell) == blocked) return;
    bits_[word_of(cell)] ^= uint64_t{1} << (cell.x & 63);
    blocked_count_ += blocked ? 1 : -1;
}

bool Grid::run_is_open(int32_t y, int32_t first, int32_t last) const {
    if (!contains({first, y}) || last >= width_) return false;
    const size_t last_word = word_of({last, y});
    uint64_t mask = ~uint64_t{0} << (first & 63);
    for (size_t word = word_of({first, y}); word < last_word; ++word) {
        if ((bits_[word] & mask) != 0) return false;
        mask = ~uint64_t{0};
    }
    return (bits_[last_word] & mask & (~uint64_t{0} >> (63 - (last & 63)))) == 0;
}

uint64_t Grid::hash() const {
    Hash hash;
    hash.add(width_).add(height_);
    for (const uint64_t word : bits_) hash.add(word);
    return hash.value();
}

}  // namespace lair::map
