#include "journal/records.h"

#include <algorithm>

#include "journal/character_records.h"
#include "journal/columns.h"
#include "journal/script_records.h"
#include "journal/upgrades.h"
#include "lair/v1/journal.pb.h"

namespace lair::journal {
namespace {

namespace saved = v1::saved;
template <class Message>
using Messages = google::protobuf::RepeatedPtrField<Message>;

template <class Message>
Message parse(const std::string& bytes) {
    Message message;
    if (!message.ParseFromString(bytes)) throw Damaged("a record is not a Protobuf message");
    return message;
}

// It becomes a file's name.
std::string checked_digest(const std::string& digest) {
    if (digest.empty() || digest.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw Damaged("a world's digest is not hexadecimal");
    return digest;
}

void put(const Result& result, saved::Result& out) {
    out.set_id(result.id);
    out.set_json(result.json);
    out.set_cursor(result.cursor);
}

std::vector<Result> results_in(const Messages<saved::Result>& messages) {
    std::vector<Result> results;
    for (const saved::Result& result : messages)
        results.push_back({result.id(), result.json(), result.cursor()});
    return results;
}

struct EntryWriter {
    saved::Entry& out;
    std::vector<game::PlayerInput>& inputs;  // of the whole batch

    void operator()(const game::Change& change) const { std::visit(*this, change); }
    void operator()(const game::Leave& leave) const { out.set_left(leave.player); }
    void operator()(const game::Reload& reload) const { out.set_reloaded(reload.digest); }
    void operator()(const game::Join& join) const { put_join(join, *out.mutable_joined()); }
    void operator()(const game::Amend& amend) const { put_amend(amend, *out.mutable_amended()); }
    void operator()(const game::ClearGround& /*clear*/) const { out.set_cleared_ground(true); }
    void operator()(const game::Restart& /*restart*/) const { out.set_restarted(true); }
    void operator()(const game::RestartRoom& /*restart*/) const { out.set_restarted_room(true); }
    void operator()(const game::Request& request) const { put_request(request, *out.mutable_request()); }
    void operator()(const Note& note) const { out.set_note(note.text); }
    void operator()(const Result& result) const { put(result, *out.mutable_result()); }

    void operator()(const game::Step& step) const {
        out.set_stepped(static_cast<uint32_t>(step.inputs.size()));
        inputs.insert(inputs.end(), step.inputs.begin(), step.inputs.end());
    }

    void operator()(const game::Rekey& rekey) const {
        out.mutable_rekeyed()->set_player(rekey.player);
        out.mutable_rekeyed()->set_key(rekey.key);
        out.mutable_rekeyed()->mutable_tokens()->Add(rekey.tokens.begin(), rekey.tokens.end());
    }
};

// A step takes its inputs off the front of `inputs`.
Entry entry_in(const saved::Entry& entry, std::span<const game::PlayerInput>& inputs) {
    switch (entry.what_case()) {
        case saved::Entry::kStepped: {
            if (entry.stepped() > inputs.size()) throw Damaged("a batch has too few inputs for its steps");
            const auto own = std::exchange(inputs, inputs.subspan(entry.stepped())).first(entry.stepped());
            return game::Step{{own.begin(), own.end()}};
        }
        case saved::Entry::kLeft: return game::Leave{entry.left()};
        case saved::Entry::kJoined: return joined_in(entry.joined());
        case saved::Entry::kAmended: return amend_in(entry.amended());
        case saved::Entry::kClearedGround: return game::ClearGround{};
        case saved::Entry::kRestarted: return game::Restart{};
        case saved::Entry::kRestartedRoom: return game::RestartRoom{};
        case saved::Entry::kReloaded: return game::Reload{checked_digest(entry.reloaded())};
        case saved::Entry::kRequest: return request_in(entry.request());
        case saved::Entry::kNote: return Note{entry.note()};
        case saved::Entry::kResult: return Result{entry.result().id(), entry.result().json()};
        case saved::Entry::kRekeyed: {
            const saved::Rekeyed& from = entry.rekeyed();
            return game::Rekey{from.player(), from.key(), {from.tokens().begin(), from.tokens().end()}};
        }
        default: throw Damaged("an entry is of no known kind");
    }
}

void put(const std::vector<game::PlayerInput>& inputs, saved::Inputs& out) {
    int64_t last_player = 0;
    int64_t last_seen = 0;
    for (const game::PlayerInput& input : inputs) {
        // Names every field, so that a new one does not compile until it is recorded.
        const auto& [player, move_x, move_y, buttons, aim, point, target, seen] = input;
        out.add_player(player.serial - std::exchange(last_player, player.serial));
        out.add_move_x(move_x);
        out.add_move_y(move_y);
        out.add_buttons(buttons);
        out.add_aim(aim ? aim->raw + 1 : 0);
        out.add_has_point(point.has_value());
        if (point) {
            out.add_points(point->x.raw);
            out.add_points(point->y.raw);
        }
        out.add_target(target.serial);
        out.add_target_slot(target.slot);
        out.add_seen(seen - std::exchange(last_seen, seen));
    }
}

std::vector<game::PlayerInput> inputs_in(const saved::Inputs& from) {
    constexpr int64_t kLatest = int64_t{1} << 62;
    const int count = from.player_size();
    for (const int size :
         {from.move_x_size(), from.move_y_size(), from.buttons_size(), from.aim_size(), from.has_point_size(),
          from.target_size(), from.target_slot_size(), from.seen_size()}) {
        if (size != count) throw Damaged("the lists of a batch's inputs differ in length");
    }
    if (from.points_size() != 2 * std::count(from.has_point().begin(), from.has_point().end(), true))
        throw Damaged("a batch has the wrong number of points");
    const auto coordinate = [&](int index) {
        if (!is_coordinate(from.points(index))) throw Damaged("an input aims at a point far off any map");
        return Fixed{from.points(index)};
    };
    std::vector<game::PlayerInput> inputs(count);
    uint64_t player = 0;
    uint64_t seen = 0;
    for (int index = 0, point = 0; index < count; ++index) {
        player += from.player(index);
        seen += from.seen(index);
        game::PlayerInput& input = inputs[index];
        input = {.player = {0, static_cast<uint32_t>(player)},
                 .move_x = from.move_x(index),
                 .move_y = from.move_y(index),
                 .buttons = from.buttons(index),
                 .target = {from.target_slot(index), from.target(index)},
                 .seen = std::clamp(static_cast<int64_t>(seen), -kLatest, kLatest)};
        if (from.aim(index) != 0) input.aim = Angle{static_cast<uint16_t>(from.aim(index) - 1)};
        if (!from.has_point(index)) continue;
        input.target_point = Vec2{coordinate(point), coordinate(point + 1)};
        point += 2;
    }
    return inputs;
}

void put(const std::map<std::string, std::string>& table, Messages<saved::Pair>& out) {
    for (const auto& [key, value] : table) {
        saved::Pair& pair = *out.Add();
        pair.set_key(key);
        pair.set_value(value);
    }
}

std::map<std::string, std::string> table_in(const Messages<saved::Pair>& pairs) {
    std::map<std::string, std::string> table;
    for (const saved::Pair& pair : pairs) table[pair.key()] = pair.value();
    return table;
}

}  // namespace

std::string Checkpoint::why_not_replayable() const {
    if (rules == kSimulationVersion) return "";
    return "it was recorded under version " + std::to_string(rules) +
           " of the rules, and this release has version " + std::to_string(kSimulationVersion);
}

void encode(const Checkpoint& checkpoint, const Sink& sink) {
    saved::Checkpoint out;
    out.set_uid(checkpoint.room.uid);
    out.set_code(checkpoint.room.code);
    out.set_is_private(checkpoint.room.is_private);
    out.set_world_name(checkpoint.room.world_name);
    out.set_needs_invitation(checkpoint.room.needs_invitation);
    out.set_world(checkpoint.world);
    out.set_rules(checkpoint.rules);
    out.set_tick(checkpoint.tick().count);
    out.set_hash(checkpoint.hash);
    out.set_continues(checkpoint.continues);
    out.set_is_running(checkpoint.is_running);
    for (const Result& result : checkpoint.results) put(result, *out.add_results());
    // Protobuf messages that follow one another read as one.
    sink(out.SerializeAsString());
    for_each_column(checkpoint.schema, checkpoint.state, [&](const std::string& name, const Column& column) {
        saved::Checkpoint piece;
        saved::Column& message = *piece.add_columns();
        message.set_name(name);
        message.mutable_numbers()->Add(column.numbers.begin(), column.numbers.end());
        message.mutable_texts()->Add(column.texts.begin(), column.texts.end());
        sink(piece.SerializeAsString());
    });
}

std::string encode(const Checkpoint& checkpoint) {
    std::string message;
    encode(checkpoint, [&](std::string_view piece) { message += piece; });
    return message;
}

Checkpoint decode_checkpoint(const std::string& message, uint32_t format) {
    const auto from = parse<saved::Checkpoint>(message);
    Checkpoint checkpoint{
        .room = {from.uid(), from.code(), from.is_private(), from.world_name(), from.needs_invitation()},
        .world = checked_digest(from.world()),
        .rules = from.rules(),
        .hash = from.hash(),
        .continues = from.continues(),
        .is_running = from.is_running(),
        .results = results_in(from.results())};
    Columns columns;
    for (const saved::Column& column : from.columns()) {
        columns[column.name()] = {{column.numbers().begin(), column.numbers().end()},
                                  {column.texts().begin(), column.texts().end()}};
    }
    upgrade(columns, format);
    from_columns(std::move(columns), checkpoint.schema, checkpoint.state);
    return checkpoint;
}

std::string encode(const Batch& batch) {
    saved::Batch out;
    std::vector<game::PlayerInput> inputs;
    for (const Entry& entry : batch.entries) std::visit(EntryWriter{*out.add_entries(), inputs}, entry);
    put(inputs, *out.mutable_inputs());
    out.set_tick(batch.tick.count);
    out.set_hash(batch.hash);
    out.set_failure(batch.failure);
    return out.SerializeAsString();
}

Batch decode_batch(const std::string& message) {
    const auto from = parse<saved::Batch>(message);
    Batch batch{.tick = {from.tick()}, .hash = from.hash(), .failure = from.failure()};
    const std::vector<game::PlayerInput> inputs = inputs_in(from.inputs());
    std::span<const game::PlayerInput> left = inputs;
    for (const saved::Entry& entry : from.entries()) batch.entries.push_back(entry_in(entry, left));
    if (!left.empty()) throw Damaged("a batch has more inputs than its steps");
    return batch;
}

std::string encode(const std::vector<Result>& results) {
    saved::Results out;
    for (const Result& result : results) put(result, *out.add_results());
    return out.SerializeAsString();
}

std::vector<Result> decode_results(const std::string& message) {
    return results_in(parse<saved::Results>(message).results());
}

std::string encode(const content::Bundle& bundle) {
    saved::World out;
    out.set_name(bundle.name);
    out.set_root(bundle.root);
    out.set_library(bundle.library);
    out.set_map(bundle.map);
    put(bundle.settings, *out.mutable_settings());
    out.mutable_collision()->Add(bundle.collision.begin(), bundle.collision.end());
    put(bundle.files, *out.mutable_files());
    put(bundle.aliases, *out.mutable_aliases());
    return out.SerializeAsString();
}

content::Bundle decode_bundle(const std::string& message) {
    const auto from = parse<saved::World>(message);
    content::Bundle bundle{from.name(),
                           from.root(),
                           from.library(),
                           from.map(),
                           table_in(from.settings()),
                           {from.collision().begin(), from.collision().end()},
                           table_in(from.files()),
                           table_in(from.aliases())};
    bundle.digest = content::digest_of(bundle);
    return bundle;
}

}  // namespace lair::journal
