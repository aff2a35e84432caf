// Opens recordings for `lair replay --debug`.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "content/world_file.h"

namespace lair::journal {
class Playback;
}

namespace lair::host {

struct OpenRecording {
    std::shared_ptr<journal::Playback> playback;
    content::LoadedWorld world;  // as it was at the first tick
    std::string name;            // its folder's
};

// The latest few under `path`. Logs those that do not open, and throws if none does.
std::vector<OpenRecording> open_recordings(const std::string& path);

}  // namespace lair::host
