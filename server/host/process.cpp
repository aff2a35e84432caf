#include "host/process.h"

#include <google/protobuf/stubs/logging.h>
#include <sched.h>
#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>

#include "host/json.h"

namespace lair::host {
namespace {

class QuotedMessage final : public spdlog::custom_flag_formatter {
public:
    void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
                spdlog::memory_buf_t& out) override {
        out.append(text_of(Json(std::string_view(message.payload.data(), message.payload.size()))));
    }
    std::unique_ptr<custom_flag_formatter> clone() const override {
        return std::make_unique<QuotedMessage>();
    }
};

}  // namespace

void prepare_process(bool logs_json) {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    // A reader of the log that goes away must not end the game.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    // Nor must a limit on the size of files: the journal treats it as a full disk.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    // Protobuf would log each string with bad UTF-8 that a client sends.
    google::protobuf::SetLogHandler(nullptr);
    // On its own thread, dropping the oldest lines when full: a log that nobody reads must not stop the game.
    constexpr size_t kQueuedLines = 1024;
    spdlog::init_thread_pool(kQueuedLines, 1);
    spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("lair"));
    auto formatter = std::make_unique<spdlog::pattern_formatter>();
    formatter->add_flag<QuotedMessage>('*').set_pattern(
        logs_json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%*})"
                  : "%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
    spdlog::set_formatter(std::move(formatter));
}

int32_t usable_cpus(const std::filesystem::path& cgroups) {
    cpu_set_t allowed;
    int64_t cpus = sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    // With no quota, cgroups v2 says "max", which reads as 0, and v1 says -1.
    int64_t quota = 0;
    int64_t period = 0;
    std::ifstream(cgroups / "cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream(cgroups / "cpu/cpu.cfs_period_us") >> period;
    std::ifstream(cgroups / "cpu.max") >> quota >> period;
    if (quota > 0 && period > 0) cpus = std::min(cpus, (quota + period - 1) / period);
    return static_cast<int32_t>(cpus);
}

void exit_at_the_latest(int32_t seconds, bool is_success) {
    static_cast<void>(std::signal(SIGALRM, is_success ? +[](int) { _exit(0); } : +[](int) { _exit(1); }));
    alarm(seconds);
}

}  // namespace lair::host
