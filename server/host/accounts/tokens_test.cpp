#include "host/accounts/tokens.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "host/process.h"

namespace lair::host {
namespace {

v1::Close::Reason refusal_of(const std::string& token, const TokenRules& rules, int64_t now) {
    const auto verdict = check_token(token, rules, now);
    const auto* refusal = std::get_if<room::Closing>(&verdict);
    return refusal == nullptr ? v1::Close::REASON_UNSPECIFIED : refusal->reason;
}

TEST(Tokens, CarryEveryClaimUntilTheSecondThatTheyExpire) {
    const Claims claims{"ada", 1000, "game", "keep", "final", "Ada 狼", "ranger", {{"gold", -5}}};
    const std::string token = sign_token(claims, "old");
    const TokenRules rules{{"new", "old"}, "game"};
    const Claims read = std::get<Claims>(check_token(token, rules, 999));
    EXPECT_EQ(
        std::tie(read.subject, read.world, read.room, read.name, read.player_class, read.stats),
        std::tie(claims.subject, claims.world, claims.room, claims.name, claims.player_class, claims.stats));
    EXPECT_EQ(refusal_of(token, rules, 1000), v1::Close::REASON_TOKEN_EXPIRED);
}

TEST(Tokens, AForgeryIsNeverToldThatItHasMerelyExpired) {
    const std::string token = sign_token({"ada", 1000}, "guess");
    EXPECT_EQ(refusal_of(token, {{"secret"}}, 2000), v1::Close::REASON_TOKEN_BAD_SIGNATURE);
}

TEST(Tokens, NoPartOfOneIsAccepted) {
    const std::string token = sign_token({"ada", 1000}, "secret");
    for (size_t size = 0; size < token.size(); ++size)
        EXPECT_NE(refusal_of(token.substr(0, size), {{"secret"}}, 0), v1::Close::REASON_UNSPECIFIED) << size;
}

TEST(Process, AContainersQuotaBoundsTheThreads) {
    const std::filesystem::path folder = testing::TempDir() + "lair-cgroup-" + std::to_string(getpid());
    const int32_t unbounded = usable_cpus(folder);
    std::filesystem::create_directories(folder / "cpu");
    std::ofstream(folder / "cpu.max") << "max 100000\n";
    EXPECT_EQ(usable_cpus(folder), unbounded);
    std::ofstream(folder / "cpu.max") << "50000 100000\n";
    EXPECT_EQ(usable_cpus(folder), 1);
    std::filesystem::remove(folder / "cpu.max");
    std::ofstream(folder / "cpu/cpu.cfs_quota_us") << "100000\n";
    std::ofstream(folder / "cpu/cpu.cfs_period_us") << "100000\n";
    EXPECT_EQ(usable_cpus(folder), 1);
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace lair::host
