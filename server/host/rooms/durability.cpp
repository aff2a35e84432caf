#include "host/rooms/durability.h"

#include <ctime>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/text.h"
#include "host/rooms/directory.h"
#include "journal/journal.h"

namespace lair::host {

Durability::Durability(Services& services, Results& results, Ledger& ledger, int64_t first_cursor)
    : services_(services),
      ledger_(ledger),
      rooms_not_durable_(
          services.metrics.gauge("lair_rooms_not_durable", "Rooms whose journal cannot be written.")),
      disk_bytes_(
          services.metrics.gauge("lair_journal_bytes", "What recordings and results take of the disk.")),
      waiting_results_(
          services.metrics.gauge("lair_results_waiting", "Results that the disk has yet to take.")),
      written_bytes_(
          services.metrics.counter("lair_journal_written_bytes_total", "Bytes of recordings written.")),
      checkpoints_(services.metrics.counter("lair_journal_checkpoints_total", "Checkpoints written.")),
      failures_(services.metrics.counter("lair_journal_failures_total", "Failures to write the journal.")),
      recovered_rooms_(
          services.metrics.counter("lair_rooms_recovered_total", "Rooms brought back at the start.")) {
    if (services.options.data.empty()) return;
    journal::Options options{.folder = services.options.data,
                             .most_bytes = static_cast<uint64_t>(services.options.data_mib) << 20,
                             .first_cursor = static_cast<uint64_t>(first_cursor)};
    options.log = [this](bool is_warning, const std::string& line) {
        // No line about what recovery lost may fall to the limit on floods.
        if (!has_started_) {
            spdlog::log(is_warning ? spdlog::level::warn : spdlog::level::info, "{}", printable(line));
        } else if (is_warning) {
            services_.log.warn("journal_faults", line);
        } else {
            services_.log.note("journal_repairs", line);
        }
    };
    options.publish = [this, &results](const journal::Result& result) {
        if (has_started_ && !result.json.empty()) services_.metrics.results.Increment();
        services_.acceptor.post([&results, result] {
            results.publish({result.id, result.json}, static_cast<int64_t>(result.cursor));
        });
    };
    disk_ = journal::real_disk();
    journal_ = std::make_unique<journal::Journal>(*disk_, std::move(options));
    services.journal = journal_.get();
}

Durability::~Durability() = default;

std::vector<journal::Recovered> Durability::recover(const std::vector<content::LoadedWorld>& worlds) {
    if (!journal_) return {};
    std::vector<journal::Recovered> rooms =
        journal_->recover([&](const std::string& name) -> const content::LoadedWorld* {
            for (const content::LoadedWorld& world : worlds) {
                if (world.definition->name == name) return &world;
            }
            return nullptr;
        });
    for (const journal::Result& result : journal_->unpublished())
        ledger_.note_unpublished({result.id, result.json}, std::time(nullptr));
    recovered_rooms_.Increment(static_cast<double>(rooms.size()));
    spdlog::info("recording to {}", printable(journal_->options().folder));
    has_started_ = true;
    journal_->start();
    return rooms;
}

void Durability::update_metrics(Directory& directory) {
    if (!journal_) return;
    const journal::Gauges& gauges = journal_->gauges();
    const auto follow = [](Metrics::Counter& counter, uint64_t total) {
        counter.Increment(static_cast<double>(total) - counter.Value());
    };
    constexpr auto kStallTime = std::chrono::seconds(3);
    const net::Clock::time_point now = net::Clock::now();
    const uint64_t turns = gauges.turns;
    if (std::exchange(turns_, turns) != turns) turned_at_ = now;
    if (is_stalled_ != (now > turned_at_ + kStallTime)) {
        is_stalled_ = !is_stalled_;
        services_.log.warn("journal_stalls",
                           is_stalled_ ? "the disk has stalled, so every room is not durable, and plays on"
                                       : "the disk answers again");
    }
    double not_durable = 0;
    for (const auto& [code, entry] : directory.rooms())
        not_durable += entry.room->figures().is_durable && !is_stalled_ ? 0 : 1;
    rooms_not_durable_.Set(not_durable);
    disk_bytes_.Set(static_cast<double>(gauges.disk_bytes));
    waiting_results_.Set(static_cast<double>(gauges.waiting_results));
    follow(written_bytes_, gauges.written_bytes);
    follow(checkpoints_, gauges.checkpoints);
    follow(failures_, gauges.failures);
}

bool Durability::flush() {
    if (!journal_) return true;
    if (is_stalled_) spdlog::error("stopping while the disk is stalled: what it has yet to take may be lost");
    journal_->stop();
    const uint64_t rooms = journal_->gauges().unsaved_rooms;
    const uint64_t results = journal_->gauges().waiting_results;
    if (rooms > 0 || results > 0)
        spdlog::error(
            "stopping with {} rooms not saved and {} results not published: they go back to what the disk "
            "last took",
            rooms, results);
    return rooms == 0 && results == 0;
}

}  // namespace lair::host
