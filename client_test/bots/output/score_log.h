// The file of --score-log.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>

#include "client/view.h"

namespace lair::bots {

// What the file held is kept until the first line, so that a run which never starts destroys no earlier log.
class ScoreLog {
public:
    explicit ScoreLog(std::string path);

    // `index` is the bot's. After a failure it does nothing.
    void add(uint32_t index, const client::View& view);

    // One line; empty while the file is open and has taken everything.
    const std::string& failure() const { return failure_; }

private:
    void fail(int error);

    std::string path_;
    std::ofstream file_;
    bool started_ = false;
    std::string failure_;
};

}  // namespace lair::bots
