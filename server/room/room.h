// A game and the clients who play it. It has no socket, clock or file of its own: its owner hands it links
// and calls `tick`, all on one thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/change.h"
#include "room/broadcaster.h"
#include "room/character_keeper.h"
#include "room/result.h"
#include "room/roster.h"

namespace lair::content {
struct Bundle;
}

namespace lair::journal {
class Journal;
class Playback;
class Recorder;
struct RoomInfo;
}  // namespace lair::journal

namespace lair::room {

enum class Phase : uint8_t { kRead, kSimulate, kEncode, kSend };

struct Options {
    std::string code;
    uint64_t seed = 1;
    Tick start;
    Timeouts timeouts;
    bool is_private = false;
    std::string uid;  // for the ids of results

    std::optional<StoreAccess> store;  // without one, a persistent world forgets its characters
    std::shared_ptr<replication::MapCache> maps = std::make_shared<replication::MapCache>();

    // Each of these may be empty.
    Roster::OnDisconnect on_disconnect;
    // An account's seat has ended, with this result, which may not be published for a while.
    std::function<void(const Result&)> on_seat_freed;
    // A player has a stat that the world lacks.
    std::function<void(const std::string& stat)> on_unknown_stat;
    // In this tick, effects triggered one another past their bound.
    std::function<void(const std::string& message)> on_chain_cut;
    // A script has printed or failed.
    std::function<void(const game::ScriptLog::Line&)> on_script_line;
    std::function<void(Result)> on_result;
    // That phase of a tick is over.
    std::function<void(Phase)> on_phase;
};

struct Occupancy {
    int32_t players = 0;  // connected
    int32_t seats = 0;    // connected, or kept for a player who dropped
    int32_t spectators = 0;

    friend bool operator==(Occupancy, Occupancy) = default;
};

class Room {
public:
    Room(std::shared_ptr<const game::Definition> definition, Options options);
    // Each of its players has a seat kept, for the full time.
    Room(game::Game recovered, Options options);
    // It shows a recording, to debuggers only, and starts paused.
    Room(std::shared_ptr<journal::Playback> playback, Options options);
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;
    ~Room();

    // Reads every client once, steps the game unless it is paused, and writes to every client once.
    void tick(LinkBatch& batch);
    void tick();
    // A recording that is at its end stays paused.
    void set_paused(bool paused);
    // Pauses, and runs one tick of the game.
    void step_once();
    // Every client gets a new Welcome. A room that is being recorded needs the bundle.
    void reload(std::shared_ptr<const game::Definition> definition,
                std::shared_ptr<const content::Bundle> bundle = {});
    // Starts the game over, as a reload of other walls does. Characters in a store are saved, and their
    // players must join again. Not for a recording.
    void restart();

    // Comes before `join`, and fetches the character if that needs one from the store. `then` is called once,
    // maybe at once and maybe in the middle of a later call, so it must not call the room.
    void prepare(const Admission& admission, CharacterKeeper::Claimed then);
    // The answer to the room's last Sync.
    void hear_store(std::optional<store::Synced> answer);

    // Takes the link and queues a Welcome, or leaves the link alone and gives the reason.
    std::optional<Closing> join(const Admission& admission, std::unique_ptr<Link>& link);
    // Sends that Welcome now, and not with the next tick.
    void greet();
    // Frees a player's seat, connected or not. Says whether there was one.
    bool remove(uint32_t serial, const Closing& closing);
    // Ends every session.
    void close(const Closing& closing);
    // The same, after an exception: the game is not changed any more.
    void fail(const std::string& cause);

    // From now on the game changes only by this class's methods, and results go to the journal, which
    // publishes them, in place of `on_result`. `journal` outlives the room.
    void record(journal::Journal& journal, const journal::RoomInfo& info,
                std::shared_ptr<const content::Bundle> world);
    // For the recording, if there is one: what an admin does.
    void note(const std::string& deed);
    bool is_durable() const;
    // In place of `close`, for a room that is being recorded: the players keep their seats until it is
    // recovered, unless their characters are in the store.
    void suspend(const Closing& closing);
    // For a room that shows a recording. It pauses there.
    void seek(Tick tick);

    const game::Game& game() const { return game_; }
    // For changes between ticks.
    game::Game& game() { return game_; }
    const std::string& code() const { return options_.code; }
    const Counters& counters() const { return counters_; }
    const SharedState& shared() const { return shared_; }
    Occupancy occupancy() const;
    // Null if there is none.
    const game::Player* find_subject(const std::string& subject) const;
    bool is_connected(uint32_t serial) const { return !roster_.is_kept(serial); }
    // That of the client which `join` has just seated.
    const std::string& latest_name() const { return roster_.seats().back().name(); }

private:
    // The only way in which it changes its game.
    void apply(const game::Change& change, std::shared_ptr<const content::Bundle> world = {});

    void run_tick(bool steps, LinkBatch& batch);
    const std::vector<game::PlayerInput>& read_clients(LinkBatch& batch);
    void step_game(const std::vector<game::PlayerInput>& inputs);
    void pass_on_script_output();
    void end_phase(Phase phase) const;

    std::optional<Closing> join_player(const Admission& admission, std::unique_ptr<Link>& link);
    void take_over(const game::Player& player, const Admission& admission, std::unique_ptr<Link> link);
    std::optional<Closing> join_spectator(const Admission& admission, std::unique_ptr<Link>& link);
    void seat(const Admission& admission, std::unique_ptr<Link> link, EntityId player, bool returns = false);
    void free_seat(uint32_t serial, const std::string& outcome);
    // Tells everybody, and gives the result for the caller to publish.
    Result announce_leaving(const game::Entrant& leaver, const std::string& outcome);
    void report_unknown_stats(std::span<const game::Player> players) const;
    void remove_all(const Closing& closing);
    std::unique_ptr<CharacterKeeper> make_keeper() const;
    void obey_keeper();
    void keep_seat(uint32_t serial);
    replication::Welcome make_welcome() const;
    void save_characters();
    void settle_new_game();
    void welcome_again();

    void publish(Result result);
    void play_on();
    void show_afresh();

    Options options_;
    // One of these two has the game.
    std::optional<game::Game> own_game_;
    std::shared_ptr<journal::Playback> playback_;
    game::Game& game_;
    std::unique_ptr<journal::Recorder> recorder_;              // null unless it is being recorded
    std::unique_ptr<CharacterKeeper> keeper_ = make_keeper();  // null unless it has characters in a store
    replication::Welcome welcome_ = make_welcome();
    std::unique_ptr<Broadcaster> broadcaster_ = std::make_unique<Broadcaster>();
    Roster roster_{options_.on_disconnect};
    SharedState shared_;
    Counters counters_;
    int64_t last_script_line_ = game_.script_log.last_number();  // that has been reported
};

}  // namespace lair::room
