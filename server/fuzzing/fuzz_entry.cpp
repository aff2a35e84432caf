// libFuzzer's way in. LAIR_FUZZ_TARGET names the target, and the last argument is its corpus, which gets the
// seeds.
#include <google/protobuf/stubs/logging.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "fuzzing/fuzz.h"

namespace {

const lair::fuzzing::FuzzTarget& chosen_target() {
    static const lair::fuzzing::FuzzTarget chosen = [] {
        const char* const name =
            std::getenv("LAIR_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe): one thread
        for (const lair::fuzzing::FuzzTarget& target : lair::fuzzing::fuzz_targets()) {
            if (name != nullptr && target.name == name) return target;
        }
        throw std::invalid_argument("LAIR_FUZZ_TARGET names no target");
    }();
    return chosen;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's declarations
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    google::protobuf::SetLogHandler(nullptr);  // as in a server
    const std::filesystem::path corpus = (*argv)[*argc - 1];
    int number = 0;
    for (const std::string& seed : chosen_target().seeds()) {
        if (is_directory(corpus))
            std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    chosen_target().run({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
