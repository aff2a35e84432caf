#include "fuzzing/fuzz.h"

#include <gtest/gtest.h>

namespace lair::fuzzing {
namespace {

TEST(FuzzTargets, UseTheirSeedsAndRefuseNoise) {
    for (const FuzzTarget& target : fuzz_targets()) {
        for (const std::string& seed : target.seeds())
            EXPECT_TRUE(target.run(seed)) << target.name << ": " << seed.substr(0, 80);
        EXPECT_FALSE(target.run("type\xff\xff\xff\xff")) << target.name;
    }
}

}  // namespace
}  // namespace lair::fuzzing
