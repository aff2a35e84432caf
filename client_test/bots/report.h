// What a run found, as text for people and as JSON for scripts.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace lair::bots {

struct Report {
    uint32_t bots = 0;
    uint32_t joined = 0;
    uint32_t disconnects = 0;  // bots that joined and were then closed or cut off for good
    uint32_t errors = 0;       // failed joins, broken messages, and a measured time with no snapshot
    uint64_t resumes = 0;      // times that a bot got its seat back
    uint64_t rejoins = 0;      // times that it came back as a new player
    uint64_t checksums = 0;    // verified, over the whole run
    std::map<std::string, uint32_t> problems;  // each sentence, and the bots that it happened to

    // Over the measured time.
    double seconds = 0;
    double snapshots_per_client_per_s = 0;
    double down_bytes_per_client_per_s = 0;
    double mean_in_view = 0;
    double latency_p50_ms = 0;
    double latency_p99_ms = 0;
    double latency_max_ms = 0;

    bool clean() const { return joined == bots && disconnects == 0 && errors == 0; }
};

std::string to_json(const Report& report);
std::string to_summary(const Report& report);

// One line, the commonest problem first; empty if there was none.
std::string describe_problems(const Report& report);

}  // namespace lair::bots
