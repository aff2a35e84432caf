// Decodes the cells of tile layers: CSV, or Base64 that is plain or packed by zlib, gzip or Zstandard.
#pragma once

#include "content/tiled/model.h"

namespace lair::content::tiled {

// A gid for each cell of the chunk, row by row, less its flips. Throws Error if there are more or fewer.
std::vector<uint32_t> decode_cells(const TileLayer& layer, const Chunk& chunk);

}  // namespace lair::content::tiled
