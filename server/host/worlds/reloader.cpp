#include "host/worlds/reloader.h"

#include <spdlog/spdlog.h>

#include <stdexcept>
#include <utility>

#include "content/art/art.h"
#include "content/bundle.h"
#include "content/parsing/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "game/reload.h"

namespace lair::host {
namespace {

// Files are polled: editors save by renaming, and a folder mounted into a container may send no events.
constexpr auto kLookTime = std::chrono::milliseconds(150);
constexpr int32_t kLooksPerRetry = 7;

// Those who are playing would have characters that no lease holds, or lose what is not saved.
void require_same_persistence(const game::Definition& present, const game::Definition& next) {
    if (present.is_persistent != next.is_persistent)
        throw std::invalid_argument(next.name + ": a change of 'persistent' needs a restart of the server");
}

// A file that has changed has another address, and so has what refers to it.
bool has_same_art(const content::LoadedWorld& one, const content::LoadedWorld& other) {
    return one.remarks == other.remarks && one.art->paths == other.art->paths &&
           one.definition->files == other.definition->files &&
           std::ranges::equal(one.definition->layouts, other.definition->layouts, {}, &game::MapLayout::art,
                              &game::MapLayout::art);
}

}  // namespace

const char* name_of(Reloader::Change change) {
    return std::array{"none", "updated", "restarted"}.at(static_cast<size_t>(change));
}

Reloader::Reloader(const Services& services, Directory& directory)
    : services_(services),
      directory_(directory),
      options_(services.options.worlds),
      versions_(directory.worlds().size(), 1),
      watch_(services.acceptor) {
    // The very files, whatever the list of playable worlds or the working folder holds by then.
    options_.worlds.clear();
    for (const content::LoadedWorld& world : directory.worlds())
        options_.worlds.push_back(world.bundle->root);
}

void Reloader::reload(Done done) {
    if (directory_.shows_recordings()) {
        error_ = "A recording cannot be reloaded. Try `lair replay --with WORLD`.";
        if (done) done({});
        return;
    }
    waiting_.push_back(std::move(done));
    if (loading_.empty()) begin_load();
}

void Reloader::begin_load() {
    loading_ = std::exchange(waiting_, {});
    loader_ = std::jthread([this, &options = options_, present = directory_.worlds()] {
        std::vector<content::LoadedWorld> worlds;
        std::string error;
        try {
            worlds = load_worlds(options, present);
            for (size_t index = 0; index < worlds.size(); ++index)
                require_same_persistence(*present[index].definition, *worlds[index].definition);
            // Here, so that no room can fail on it.
            for (const content::LoadedWorld& world : worlds)
                static_cast<void>(replication::Welcome(world.definition, {}));
        } catch (const std::exception& fault) {
            error = fault.what();
        }
        services_.acceptor.post(
            [this, worlds = std::move(worlds), error]() mutable { finish_load(std::move(worlds), error); });
    });
}

Reloader::Change Reloader::apply(size_t index, content::LoadedWorld world) {
    const content::LoadedWorld& old = directory_.worlds()[index];
    if (world.bundle->digest == old.bundle->digest && has_same_art(world, old)) return Change::kNone;
    const Change change =
        game::needs_restart(*old.definition, *world.definition) ? Change::kRestarted : Change::kUpdated;
    for (const std::string& remark : world.remarks) spdlog::warn("{}", remark);
    spdlog::info("reloaded {}: its rooms are {}", printable(world.definition->name), name_of(change));
    directory_.replace_world(index, std::move(world));
    ++versions_[index];
    return change;
}

void Reloader::finish_load(std::vector<content::LoadedWorld> worlds, const std::string& error) {
    const bool is_retry = error == error_ && is_retrying_;
    std::vector<Change> changes;
    for (size_t index = 0; index < worlds.size() && error.empty(); ++index)
        changes.push_back(apply(index, std::move(worlds[index])));
    if (!is_retry) {
        services_.metrics.reloads.Add({{"result", error.empty() ? "ok" : "failed"}}).Increment();
        if (!error.empty()) spdlog::error("the reload failed, and nothing has changed:");
        for (std::string_view rest = error; !rest.empty();)
            spdlog::error("{}", printable(content::take_line(rest)));
        if (error.empty() && !error_.empty()) spdlog::info("the world files are sound again");
    }
    error_ = error;
    is_retrying_ = false;
    for (const Done& done : std::exchange(loading_, {})) {
        if (done) done(changes);
    }
    if (!waiting_.empty()) begin_load();
}

uint64_t Reloader::signature() const {
    Hash hash;
    std::error_code ignored;
    for (const content::LoadedWorld& world : directory_.worlds()) {
        std::vector<std::filesystem::path> paths = world.bundle->paths();
        paths.insert(paths.end(), world.art->paths.begin(), world.art->paths.end());
        for (const std::filesystem::path& path : paths)
            hash.add(last_write_time(path, ignored).time_since_epoch().count()).add(file_size(path, ignored));
    }
    return hash.value();
}

void Reloader::watch() {
    loaded_ = signature();
    watch_.call_every(kLookTime, [this] { look_at_files(); });
}

void Reloader::look_at_files() {
    const uint64_t now = signature();
    // Two looks must agree, so that a file is not read halfway through its save.
    if (std::exchange(seen_, now) != now || !loading_.empty()) return;
    // The fault may be in a file that no sound world has read, and that is therefore not watched.
    is_retrying_ = now == loaded_ && !error_.empty() && ++looks_ % kLooksPerRetry == 0;
    if (std::exchange(loaded_, now) != now || is_retrying_) reload();
}

void Reloader::stop() {
    watch_.cancel();
    waiting_.clear();
}

}  // namespace lair::host
