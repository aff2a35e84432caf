#include "bots/output/score_log.h"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace lair::bots {

ScoreLog::ScoreLog(std::string path) : path_(std::move(path)), file_(path_, std::ios::app) {
    if (!file_) fail(errno);
}

void ScoreLog::add(uint32_t index, const client::View& view) {
    std::error_code error;
    if (!std::exchange(started_, true) && std::filesystem::is_regular_file(path_, error)) {
        std::filesystem::resize_file(path_, 0, error);
        if (error) fail(error.value());
    }
    if (!failure_.empty()) return;
    int32_t score = 0;
    for (int stat = 0; stat < view.status().stats_size(); ++stat) {
        if (view.stat_name(stat) == "score") score = view.status().stats(stat);
    }
    file_ << index + 1 << ' ' << view.welcomes() << ' ' << view.welcome().player_id() << ' ' << view.tick()
          << ' ' << score << '\n'
          << std::flush;
    if (!file_) fail(errno);
}

void ScoreLog::fail(int error) {
    failure_ = "cannot write " + path_ + ": " + std::generic_category().message(error);
}

}  // namespace lair::bots
