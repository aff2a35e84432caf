#include "host/worlds/worlds.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace lair::host {
namespace {

std::vector<content::LoadedWorld> crowd_and_meadow(const std::string& setting) {
    return load_worlds({.library = "server/worlds", .worlds = {"crowd", "meadow"}, .settings = {setting}});
}

TEST(HostedWorlds, ASettingReachesTheWorldThatHasTheVariable) {
    for (const char* setting : {"size=32", "crowd:size=32"}) {
        EXPECT_EQ(crowd_and_meadow(setting).at(0).definition->terrain->grid().width(), 32) << setting;
    }
}

TEST(HostedWorlds, ASettingThatChangesNothingIsRefused) {
    const auto refused = [](const char* cause) {
        return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause));
    };
    EXPECT_THAT([] { crowd_and_meadow("size"); }, refused("write it as VAR=VALUE"));
    EXPECT_THAT([] { crowd_and_meadow("szie=3"); }, refused("unknown variable 'szie'; did you mean 'size'?"));
    EXPECT_THAT([] { crowd_and_meadow("meadow:size=3"); }, refused("unknown variable 'size'"));
    EXPECT_THAT([] { crowd_and_meadow("crwd:size=3"); },
                refused("unknown world 'crwd'; did you mean 'crowd'?"));
}

TEST(Worlds, AReloadSharesTheTerrainUnlessTheMapHasChanged) {
    const auto load = [](const std::string& setting, std::span<const content::LoadedWorld> present = {}) {
        return load_worlds({"server/worlds", {"doors"}, {}, {setting}}, present);
    };
    const std::vector<content::LoadedWorld> present = load("size=32");
    EXPECT_EQ(load("size=32", present)[0].definition->terrain, present[0].definition->terrain);
    EXPECT_EQ(load("size=33", present)[0].definition->terrain->grid().width(), 33);
}

}  // namespace
}  // namespace lair::host
