#include "journal/format.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "journal/weight.h"

namespace lair::journal {
namespace {

TEST(Format, AMessageInPiecesReadsAsAWholeOneWhateverItsSize) {
    Random random{1};
    for (const size_t pieces : {0, 1, 2, 90}) {
        std::string whole;
        const std::string record = frame([&](const Sink& sink) {
            for (size_t turn = 0; turn < pieces; ++turn) {
                std::string piece(100'000, 'x');
                for (size_t at = 0; at < piece.size(); at += 1 + turn * turn)
                    piece[at] = static_cast<char>(random.next());
                sink(piece);
                whole += piece;
            }
        });
        const Framed file = unframe(file_header() + record + frame(whole), "file");
        ASSERT_EQ(file.records.size(), 2U);
        EXPECT_TRUE(file.records[0].message == whole) << pieces;
        EXPECT_TRUE(file.records[1].message == whole) << pieces;
    }
}

TEST(Weight, CountsWhatACheckpointHoldsInSparseTablesAndLists) {
    Job job;
    Checkpoint& checkpoint = job.checkpoint.emplace();
    const size_t bare = weight_of(job);
    checkpoint.state.ai.routes.edit(1).waypoints.resize(100'000);
    EXPECT_GE(weight_of(job), bare + 100'000 * sizeof(Vec2));
}

}  // namespace
}  // namespace lair::journal
