#include "room/room.h"

#include <algorithm>
#include <set>
#include <utility>

#include "game/characters.h"
#include "game/reload.h"
#include "game/scripts/requests.h"
#include "journal/playback.h"
#include "journal/recorder.h"

namespace lair::room {

Room::Room(std::shared_ptr<const game::Definition> definition, Options options)
    : options_(std::move(options)),
      own_game_(std::in_place, std::move(definition), options_.seed, options_.start),
      game_(*own_game_) {}

Room::Room(game::Game recovered, Options options)
    : options_(std::move(options)), own_game_(std::move(recovered)), game_(*own_game_) {
    for (const game::Player& player : game_.players) keep_seat(player.id.serial);
}

Room::Room(std::shared_ptr<journal::Playback> playback, Options options)
    : options_(std::move(options)), playback_(std::move(playback)), game_(playback_->game()) {
    shared_.paused = true;
}

Room::~Room() = default;

replication::Welcome Room::make_welcome() const {
    return {game_.definition,
            {options_.code, options_.is_private, options_.timeouts.resume_seconds},
            options_.maps};
}

void Room::apply(const game::Change& change, std::shared_ptr<const content::Bundle> world) {
    if (recorder_) recorder_->record(change, std::move(world));
    game::apply(game_, change);
}

void Room::tick(LinkBatch& batch) { run_tick(!shared_.paused, batch); }

void Room::tick() {
    LinkBatch one_by_one;
    tick(one_by_one);
}

void Room::set_paused(bool paused) {
    shared_.paused = paused || (playback_ && game_.world.tick >= playback_->last_tick());
}

void Room::step_once() {
    shared_.paused = true;
    LinkBatch one_by_one;
    run_tick(true, one_by_one);
}

void Room::run_tick(bool steps, LinkBatch& batch) {
    shared_.now = ++counters_.ticks;
    shared_.tick = game_.world.tick;
    if (keeper_) obey_keeper();
    const std::vector<game::PlayerInput>& inputs = read_clients(batch);
    end_phase(Phase::kRead);
    if (steps) playback_ ? play_on() : step_game(inputs);
    if (steps) pass_on_script_output();
    end_phase(Phase::kSimulate);
    broadcaster_->write(game_, roster_.seats(), welcome_, shared_, counters_);
    end_phase(Phase::kEncode);
    broadcaster_->flush(batch);
    // Last, so that no snapshot waits for a hash or a checkpoint.
    if (keeper_) keeper_->sync(game_);
    if (recorder_) recorder_->end_tick(roster_.seats().empty() && roster_.kept_count() == 0);
    end_phase(Phase::kSend);
}

void Room::end_phase(Phase phase) const {
    if (options_.on_phase) options_.on_phase(phase);
}

const std::vector<game::PlayerInput>& Room::read_clients(LinkBatch& batch) {
    const auto& inputs = roster_.read(game_, shared_, batch, [this](EntityId player, const Closing& closing) {
        if (closing.is_drop() && options_.timeouts.resume_seconds > 0) return keep_seat(player.serial);
        free_seat(player.serial, closing.is_drop() ? "lost" : name_of(closing));
    });
    for (game::Request& request : std::exchange(shared_.requests, {})) apply(std::move(request));
    return inputs;
}

void Room::pass_on_script_output() {
    if (playback_) return;
    for (const game::ScriptMessage& message : game_.last_output.messages) {
        const std::string bytes = encode(message);
        for (Seat& seat : roster_.seats()) {
            if (game::is_in_audience(game_, message.to, seat.player())) seat.queue(bytes);
        }
    }
    const game::ScriptLog& log = game_.script_log;
    if (last_script_line_ == log.last_number()) return;
    for (const game::ScriptLog::Line& line : log.lines()) {
        if (line.number > last_script_line_ && options_.on_script_line) options_.on_script_line(line);
    }
    last_script_line_ = log.last_number();
}

void Room::step_game(const std::vector<game::PlayerInput>& inputs) {
    for (const uint32_t serial : roster_.count_down()) free_seat(serial, "lost");
    const int32_t ended = game_.round.ended();
    const int64_t chains_cut = game_.chains_cut;
    apply(game::Step{inputs});
    if (game_.chains_cut != chains_cut && options_.on_chain_cut) options_.on_chain_cut(game_.last_cut);
    if (game_.round.ended() != ended && !game_.players.empty())
        publish(round_result(game_, options_.uid, options_.code));
}

void Room::reload(std::shared_ptr<const game::Definition> definition,
                  std::shared_ptr<const content::Bundle> bundle) {
    if (game::needs_restart(*game_.definition, *definition)) save_characters();
    const game::Reload change{bundle ? bundle->digest : "", std::move(definition)};
    apply(change, std::move(bundle));
    settle_new_game();
}

void Room::restart() {
    save_characters();
    apply(game::RestartRoom{});
    settle_new_game();
}

// A restart would carry over less of a character than the store does.
void Room::save_characters() {
    if (keeper_) remove_all({v1::Close::REASON_SHUTDOWN, "The world is restarting."});
}

void Room::settle_new_game() {
    const Closing no_place{v1::Close::REASON_ROOM_FULL, "The new map has no place for this player."};
    for (const game::Entrant& displaced : std::exchange(game_.displaced, {})) {
        roster_.unseat(displaced.player.id.serial, no_place);
        publish(announce_leaving(displaced, name_of(no_place)));
    }
    roster_.disconnect_if([&](const Seat& seat) {
        return seat.is_spectator() ? check_spectator(*game_.definition, seat.may_spectate()) : std::nullopt;
    });
    report_unknown_stats(game_.players);
    welcome_again();
}

void Room::welcome_again() {
    welcome_ = make_welcome();
    broadcaster_ = std::make_unique<Broadcaster>();
    for (Seat& seat : roster_.seats()) {
        seat.start_over(seat.player() ? game::player_of(game_, seat.player()).id : EntityId{},
                        game_.world.config->tick_rate);
    }
}

// ---- How clients come and go.

Occupancy Room::occupancy() const {
    if (playback_) return {.spectators = static_cast<int32_t>(roster_.seats().size())};
    const auto players = static_cast<int32_t>(game_.players.size() - roster_.kept_count());
    return {players, static_cast<int32_t>(game_.players.size()),
            static_cast<int32_t>(roster_.seats().size()) - players};
}

const game::Player* Room::find_subject(const std::string& subject) const {
    if (subject.empty()) return nullptr;
    const auto found = std::find_if(game_.players.begin(), game_.players.end(),
                                    [&](const game::Player& player) { return player.subject == subject; });
    return found == game_.players.end() ? nullptr : &*found;
}

std::optional<Closing> Room::join(const Admission& admission, std::unique_ptr<Link>& link) {
    if (playback_ && admission.purpose != Admission::Purpose::kDebugger)
        return Closing{v1::Close::REASON_ROOM_CLOSED, "This is a recording, which only the debugger shows."};
    if (admission.purpose == Admission::Purpose::kSpectator ||
        admission.purpose == Admission::Purpose::kDebugger)
        return join_spectator(admission, link);

    const bool resumes = admission.purpose == Admission::Purpose::kResumer;
    const auto owner =
        std::find_if(game_.players.begin(), game_.players.end(), [&](const game::Player& player) {
            return resumes ? player.key == admission.key : game::is_same_person(admission, player);
        });
    if (owner == game_.players.end())
        return resumes || admission.only_takes_over ? seat_gone() : join_player(admission, link);
    take_over(*owner, admission, std::move(link));
    return std::nullopt;
}

void Room::take_over(const game::Player& player, const Admission& admission, std::unique_ptr<Link> link) {
    constexpr size_t kMostTokens = 64;
    roster_.unseat(player.id.serial, {v1::Close::REASON_REPLACED, "Another connection took this seat over."});
    std::vector<std::string> tokens = player.tokens;
    if (!admission.token.empty() &&
        std::find(tokens.begin(), tokens.end(), admission.token) == tokens.end()) {
        if (tokens.size() == kMostTokens) tokens.erase(tokens.begin() + 1);
        tokens.push_back(admission.token);
    }
    // After a second login, the first one's resume token must not win the seat back.
    if (player.key != admission.key || player.tokens != tokens)
        apply(game::Rekey{player.id.serial, admission.key, std::move(tokens)});
    Admission own = admission;
    own.name = player.name;
    seat(own, std::move(link), player.id, true);
}

std::optional<Closing> Room::join_player(const Admission& admission, std::unique_ptr<Link>& link) {
    if (std::optional<Closing> refusal = check_admission(*game_.definition, admission)) return refusal;
    if (game_.players.size() >= static_cast<size_t>(game_.definition->max_players)) return room_full();
    if (game::is_round_abandoned(game_, {.subject = admission.subject, .guest = admission.guest}))
        apply(game::Restart{});
    std::optional<game::Character> stored;
    if (keeper_) {
        if (std::optional<Closing> refusal = keeper_->load(game_, account_of(admission), stored))
            return refusal;
    }
    const game::Entrant entrant = make_entrant(game_, admission, std::move(stored));
    const size_t before = game_.players.size();
    apply(game::Join{game_.world.last_serial + 1, entrant});
    if (game_.players.size() == before) return room_full();
    const EntityId player = game_.players.back().id;
    if (keeper_) keeper_->note_arrival(game_.players.back());
    report_unknown_stats({&game_.players.back(), 1});
    if (game_.players.size() <= limits::kPlayersWithPresence)
        shared_.presence.add(encode_presence(player.serial, admission.name, true));
    seat(admission, std::move(link), player, entrant.character.body.has_value());
    return std::nullopt;
}

void Room::report_unknown_stats(std::span<const game::Player> players) const {
    std::set<std::string> names;
    for (const game::Player& player : players) {
        for (const game::NamedAmount& stat : player.kept) {
            if (names.insert(stat.name).second && options_.on_unknown_stat)
                options_.on_unknown_stat(stat.name);
        }
    }
}

std::optional<Closing> Room::join_spectator(const Admission& admission, std::unique_ptr<Link>& link) {
    if (std::optional<Closing> refusal = check_admission(*game_.definition, admission)) return refusal;
    if (admission.purpose != Admission::Purpose::kDebugger &&
        static_cast<size_t>(occupancy().spectators) >= limits::kSpectators) {
        return Closing{v1::Close::REASON_ROOM_FULL,
                       "A room may have " + std::to_string(limits::kSpectators) + " spectators."};
    }
    seat(admission, std::move(link), {});
    return std::nullopt;
}

void Room::seat(const Admission& admission, std::unique_ptr<Link> link, EntityId player, bool returns) {
    const int32_t tick_rate = game_.world.config->tick_rate;
    Seat& added = roster_.add({std::move(link), admission, tick_rate, options_.timeouts, shared_});
    added.start_over(player, tick_rate);
    if (returns) added.note_return();
    added.find_viewpoint(game_);
    added.send_welcome(welcome_);
}

void Room::greet() {
    if (!roster_.seats().empty()) roster_.seats().back().link().flush();
}

void Room::keep_seat(uint32_t serial) {
    roster_.keep(serial, int64_t{options_.timeouts.resume_seconds} * game_.world.config->tick_rate);
}

Result Room::announce_leaving(const game::Entrant& leaver, const std::string& outcome) {
    const game::Player& player = leaver.player;
    Result result = leave_result(game_, options_.uid, options_.code, leaver, outcome);
    if (!player.subject.empty() && options_.on_seat_freed) options_.on_seat_freed(result);
    if (game_.players.size() <= limits::kPlayersWithPresence)
        shared_.presence.add(encode_presence(player.id.serial, player.name, false));
    return result;
}

void Room::free_seat(uint32_t serial, const std::string& outcome) {
    const game::Player& player = game::player_of(game_, {0, serial});
    publish(announce_leaving({player, game::character_of(game_, player)}, outcome));
    if (keeper_) keeper_->note_departure(game_, player);
    apply(game::Leave{serial});
}

bool Room::remove(uint32_t serial, const Closing& closing) {
    if (playback_ || game::find_player(game_, serial) == nullptr) return false;
    roster_.unseat(serial, closing);
    free_seat(serial, name_of(closing));
    return true;
}

void Room::remove_all(const Closing& closing) {
    while (!game_.players.empty()) remove(game_.players.back().id.serial, closing);
}

void Room::close(const Closing& closing) {
    roster_.disconnect_all(closing);
    if (playback_) return;
    remove_all(closing);
    if (keeper_) std::exchange(keeper_, nullptr)->end(&game_, closing);
    if (const std::unique_ptr<journal::Recorder> recorder = std::move(recorder_)) recorder->end();
}

void Room::fail(const std::string& cause) {
    const Closing closing{v1::Close::REASON_INTERNAL_ERROR, "The room failed."};
    // First, so that every client is told even if the game is too broken to give its results.
    roster_.disconnect_all(closing);
    // The tick may have stopped in the middle of a trade, so nothing of it is saved.
    if (keeper_) std::exchange(keeper_, nullptr)->end(nullptr, closing);
    if (playback_) return;
    for (const game::Player& player : game_.players) {
        publish(announce_leaving({player, game::character_of(game_, player)}, name_of(closing)));
        if (recorder_) recorder_->record(game::Leave{player.id.serial});
    }
    if (const std::unique_ptr<journal::Recorder> recorder = std::move(recorder_)) recorder->abandon(cause);
}

// ---- Characters in a store.

std::unique_ptr<CharacterKeeper> Room::make_keeper() const {
    if (playback_ || !game_.definition->is_persistent || !options_.store) return nullptr;
    return std::make_unique<CharacterKeeper>(game_.definition->name, *options_.store);
}

void Room::prepare(const Admission& admission, CharacterKeeper::Claimed then) {
    if (!keeper_ || admission.purpose != Admission::Purpose::kPlayer) return then(std::nullopt);
    // A claim would put the character out of the room that it is in.
    const bool has_seat = std::ranges::any_of(
        game_.players, [&](const game::Player& player) { return game::is_same_person(admission, player); });
    if (has_seat || admission.only_takes_over) return then(std::nullopt);
    if (std::optional<Closing> refusal = check_admission(*game_.definition, admission))
        return then(std::move(refusal));
    if (std::ssize(game_.players) >= game_.definition->max_players) return then(room_full());
    keeper_->claim(account_of(admission), std::move(then));
}

void Room::hear_store(std::optional<store::Synced> answer) {
    if (!keeper_) return;
    keeper_->hear(std::move(answer));
    obey_keeper();
}

void Room::obey_keeper() {
    const CharacterKeeper::Orders orders = keeper_->take_orders(game_);
    for (const game::Change& change : orders.changes) apply(change);
    for (const auto& [serial, closing] : orders.dismissals) remove(serial, closing);
}

// ---- Being recorded, and showing a recording.

void Room::record(journal::Journal& journal, const journal::RoomInfo& info,
                  std::shared_ptr<const content::Bundle> world) {
    // Recovery has reloaded the game, and the first checkpoint is without those whom that displaced.
    std::vector<journal::Result> owed;
    for (const game::Entrant& displaced : std::exchange(game_.displaced, {})) {
        Result result =
            announce_leaving(displaced, name_of(game_.definition->is_persistent ? Closing{} : room_full()));
        owed.push_back({std::move(result.id), std::move(result.json)});
    }
    report_unknown_stats(game_.players);
    recorder_ = std::make_unique<journal::Recorder>(journal, info, game_, std::move(world), std::move(owed));
}

void Room::note(const std::string& deed) {
    if (recorder_) recorder_->noted(deed);
}

bool Room::is_durable() const { return recorder_ && recorder_->is_durable(); }

void Room::publish(Result result) {
    if (recorder_) {
        recorder_->result(std::move(result.id), std::move(result.json));
    } else if (options_.on_result) {
        options_.on_result(std::move(result));
    }
}

void Room::suspend(const Closing& closing) {
    roster_.disconnect_all(closing);
    if (keeper_) {
        remove_all(closing);
        std::exchange(keeper_, nullptr)->end(&game_, closing);
    }
    std::exchange(recorder_, nullptr)->suspend();
}

void Room::play_on() {
    const std::shared_ptr<const game::Definition> definition = game_.definition;
    const int64_t jumps = playback_->jumps();
    const int32_t restarts = game_.restarts;
    if (!playback_->step()) shared_.paused = true;
    if (game_.definition != definition || playback_->jumps() != jumps || game_.restarts != restarts)
        show_afresh();
}

void Room::seek(Tick tick) {
    shared_.paused = true;
    playback_->seek(std::max(tick, playback_->first_tick() + 1));
    show_afresh();
}

void Room::show_afresh() {
    welcome_again();
    for (Seat& seat : roster_.seats()) seat.forget_acks();
}

}  // namespace lair::room
