#include "bots/output/tables.h"

#include <utility>

namespace lair::bots {
namespace {

Table headed(std::string first) {
    return {
        {std::move(first), "bots", "snapshots/s", "bytes/s", "in view", "p50 ms", "p99 ms", "max ms", ""}};
}

std::vector<std::string> row_of(std::string name, uint32_t bots, const Figures& figures, std::string remark) {
    return {std::move(name),
            std::to_string(bots),
            with_decimals(figures.snapshots_per_client_per_s, 1),
            with_decimals(figures.down_bytes_per_client_per_s, 0),
            with_decimals(figures.mean_in_view, 1),
            describe_latency(figures, &Figures::latency_p50_ms, 1),
            describe_latency(figures, &Figures::latency_p99_ms, 1),
            describe_latency(figures, &Figures::latency_max_ms, 1),
            std::move(remark)};
}

}  // namespace

Table profile_table(const Report& report) {
    Table table = headed("profile");
    for (const ProfileReport& profile : report.profiles) {
        table.push_back(row_of(profile.name, profile.joined, profile.figures,
                               profile.in_totals ? "" : "not in the totals"));
    }
    return table;
}

Table level_table(const Capacity& capacity) {
    Table table = headed("level");
    for (const auto& [report, held] : capacity.levels) {
        std::string remark = held ? "held" : "failed";
        if (report.cut != Report::Cut::kNone) remark = "cut short";
        if (report.joined < report.bots) remark += ", of " + std::to_string(report.bots) + " asked for";
        if (report.strain.is_bottleneck()) remark += ", lair-bots fell behind";
        table.push_back(
            row_of(std::to_string(table.size()), report.joined, report.figures, std::move(remark)));
    }
    return table;
}

}  // namespace lair::bots
