#include "replication/snapshot_writer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "lair/v1/protocol.pb.h"
#include "replication/interest.h"
#include "replication/status.h"
#include "replication/units.h"

namespace lair::replication {

using v1::Snapshot;

namespace {

// Bit i is set if entries[i] is still in view and is not dirty. That is a coin toss, so it takes no branch.
uint64_t find_quiet(const InterestSet& interest_set, std::span<const ClientView::Entry> entries) {
    const auto bit = [&](size_t index) -> uint64_t {
        return interest_set.quiet_bit(interest_set.row_of(entries[index].slot));
    };
    uint64_t quiet = 0;
    size_t left = entries.size();
    for (; left >= 4; left -= 4)
        quiet = (((quiet * 2 + bit(left - 1)) * 2 + bit(left - 2)) * 2 + bit(left - 3)) * 2 + bit(left - 4);
    for (; left > 0; --left) quiet = quiet * 2 + bit(left - 1);
    return quiet;
}

}  // namespace

EntityId ClientView::find(uint32_t serial) const {
    for (const Entry entry : entries) {
        if (entry.serial == serial) return {entry.slot, serial};
    }
    return {};
}

void SnapshotWriter::begin_tick(const game::Game& game, std::span<const Square> squares, int32_t spectators) {
    game_ = &game;
    publisher_.begin_tick(game, squares);
    room_.update(game, spectators);
    events_.begin_tick(game, publisher_);
}

void SnapshotWriter::write(ClientView& view, const Viewer& viewer, InputProgress input, MessageWriter& out) {
    const sim::World& world = game_->world;
    for (MessageWriter* fields : {&changes_, &actions_, &left_, &entities_, &snapshot_}) fields->clear();

    origin_ = world.config->atlas.at(viewer.eye).origin();
    const size_t visible = publisher_.look(viewer);
    walk_view(view);
    if (view.entries.size() != visible) add_newcomers(view);

    if (!is_next_tick(view)) snapshot_.add_number(Snapshot::kTickFieldNumber, world.tick.count);
    if (!changes_.bytes().empty()) snapshot_.add_bytes(Snapshot::kChangesFieldNumber, changes_.bytes());
    if (!actions_.bytes().empty()) snapshot_.add_bytes(Snapshot::kActionsFieldNumber, actions_.bytes());
    if (!left_.bytes().empty()) snapshot_.add_bytes(Snapshot::kLeftFieldNumber, left_.bytes());
    snapshot_.append(entities_.bytes());
    events_.write(viewer, snapshot_);
    write_self(view, viewer, input);
    if (world.tick >= view.checksum_due) write_checksum(view, viewer.player);
    if (view.room_version != room_.version())
        snapshot_.add_bytes(Snapshot::kRoomFieldNumber, room_.bytes_for(*game_, viewer.player));
    view.room_version = room_.version();
    view.tick = world.tick;
    view.sequence = publisher_.sequence();

    out.add_bytes(v1::ServerMessage::kSnapshotFieldNumber, snapshot_.bytes());
}

bool SnapshotWriter::is_next_tick(const ClientView& view) const {
    return view.tick && view.tick + 1 == game_->world.tick;
}

// Says whether the entity went out whole, and so needs no record.
bool SnapshotWriter::write_unusual(const ClientView& view, size_t index, const Delta& delta) {
    const ClientView::Entry entry = view.entries[index];
    // Records are against the last sequence, so a client that missed it gets each changed entity whole.
    const bool is_current = view.sequence + 1 == publisher_.sequence();
    if (is_current ? (delta.changes & Delta::kWhole) != 0
                   : publisher_.changed_in(entry.slot) > view.sequence) {
        entities_.add_bytes(Snapshot::kEntitiesFieldNumber, publisher_.whole(entry.slot));
        return true;
    }
    if ((delta.changes & Delta::kAction) != 0) {
        actions_.add_bare(index);
        publisher_.add_action_to(actions_, entry.slot);
    }
    return false;
}

void SnapshotWriter::walk_view(ClientView& view) {
    constexpr uint8_t kMask = (1 << wire::kChangeBits) - 1;
    constexpr size_t kLongestRecord = wire::kMaxVarintBytes + sizeof(Delta);
    const bool is_behind = view.sequence + 1 != publisher_.sequence();
    const int plain_changes = is_behind ? -1 : kMask;
    const InterestSet& interest_set = publisher_.interest_set();
    const Delta* const deltas = publisher_.deltas().data();
    const std::span<ClientView::Entry> entries = view.entries;
    char* out = changes_.reserve(entries.size() * kLongestRecord);
    size_t after_record = 0;
    size_t after_departure = 0;
    for (size_t first = 0; first < entries.size(); first += 64) {
        const std::span<ClientView::Entry> some =
            entries.subspan(first, std::min<size_t>(64, entries.size() - first));
        const uint64_t quiet = is_behind ? 0 : find_quiet(interest_set, some);
        for (uint64_t dirty = ~quiet & ~uint64_t{0} >> (64 - some.size()); dirty != 0; dirty &= dirty - 1) {
            const size_t index = first + static_cast<uint32_t>(std::countr_zero(dirty));
            const ClientView::Entry entry = entries[index];
            const Row row = interest_set.row_of(entry.slot);
            const Delta& delta = deltas[row];
            if (!interest_set.is_in_view(row) || delta.changes > plain_changes) [[unlikely]] {
                // Another entity in the same slot has been published whole, so only here can it be met.
                if (!interest_set.is_in_view(row) || !game_->world.exists({entry.slot, entry.serial})) {
                    note_departure(entry, index - after_departure);
                    after_departure = index + 1;
                    departed_.push_back(static_cast<uint32_t>(index));
                    continue;
                }
                if (write_unusual(view, index, delta) || (delta.changes & kMask) == 0) continue;
            }
            const size_t head = (index - after_record) << wire::kChangeBits | (delta.changes & kMask);
            out = head < kShortVarintEnd ? write_short_varint(out, static_cast<uint32_t>(head))
                                         : wire::write_varint(out, head);
            // All of it in one move: what follows the record is overwritten or left out.
            std::memcpy(out, &delta, sizeof(Delta));
            out += delta.record_size;
            after_record = index + 1;
        }
    }
    changes_.commit(out);
    if (after_departure != 0) drop_departed(view);
}

void SnapshotWriter::drop_departed(ClientView& view) {
    const auto entries = view.entries.begin();
    auto kept = entries + departed_[0];
    departed_.push_back(static_cast<uint32_t>(view.entries.size()));
    for (size_t next = 1; next < departed_.size(); ++next)
        kept = std::copy(entries + departed_[next - 1] + 1, entries + departed_[next], kept);
    view.entries.erase(kept, view.entries.end());
    departed_.clear();
}

void SnapshotWriter::note_departure(ClientView::Entry entry, size_t gap) {
    const EntityId id{entry.slot, entry.serial};
    const bool perished = !game_->world.exists(id) && entry.is_player == 0;
    left_.add_bare(gap * 2 + (perished ? 1 : 0));
    if (perished) events_.note_perished(id.serial);
}

void SnapshotWriter::add_newcomers(ClientView& view) {
    constexpr uint32_t kSlotBits = 0x7fffffff;
    InterestSet& interest_set = publisher_.interest_set();
    for (const ClientView::Entry entry : view.entries) interest_set.claim(interest_set.row_of(entry.slot));
    interest_set.for_each_unclaimed([&](Row row) {
        const Slot slot = interest_set.slots()[row];
        const sim::Body& body = game_->world.bodies[slot];
        view.entries.push_back({slot & kSlotBits, body.role == sim::Role::kPlayer, body.serial});
        entities_.add_bytes(Snapshot::kEntitiesFieldNumber, publisher_.whole(slot));
    });
}

void SnapshotWriter::write_self(ClientView& view, const Viewer& viewer, InputProgress input) {
    const EntityId player = viewer.player;
    const sim::Body& body = game_->world.bodies[player.slot];
    const Vec2 position = (player ? body.position : viewer.eye) - origin_;
    const Vec2 moved = position - std::exchange(view.position, position);
    const InputProgress expected{view.input.last_sequence + 1, view.input.ticks_since};
    view.input = input;
    const ClientView::StatusKey key{viewer.watching.serial, body.revision.value, can_move(*game_, player),
                                    body.is_living()};
    bool has_new_status = false;
    if (const auto old = std::exchange(view.status_key, key); old != key) {
        const std::string status = encode_status(*game_, viewer);
        has_new_status = std::exchange(view.status, status) != status || !old;
    }
    if (is_next_tick(view) && moved == view.velocity && input == expected && !has_new_status) return;

    view.velocity = is_next_tick(view) ? moved : Vec2{};
    part_.clear();
    part_.add_number(v1::Self::kXFieldNumber, position.x.raw);
    part_.add_number(v1::Self::kYFieldNumber, position.y.raw);
    part_.add_number(v1::Self::kVxFieldNumber, wire::zigzag(view.velocity.x.raw));
    part_.add_number(v1::Self::kVyFieldNumber, wire::zigzag(view.velocity.y.raw));
    part_.add_number(v1::Self::kLastInputFieldNumber, input.last_sequence);
    part_.add_number(v1::Self::kTicksSinceInputFieldNumber, input.ticks_since);
    if (has_new_status) part_.add_bytes(v1::Self::kStatusFieldNumber, view.status);
    snapshot_.add_bytes(Snapshot::kSelfFieldNumber, part_.bytes());
}

void SnapshotWriter::write_checksum(ClientView& view, EntityId player) {
    const Tick tick = game_->world.tick;
    wire::ViewChecksum checksum(tick.count);
    for (const ClientView::Entry entry : view.entries) publisher_.prefetch_baseline(entry.slot);
    for (const ClientView::Entry entry : view.entries) publisher_.add_to(checksum, entry.slot, origin_);
    snapshot_.add_fixed32(Snapshot::kChecksumFieldNumber, checksum.value());
    // Each client has its own tick of the second, which spreads the cost.
    const int64_t rate = game_->world.config->tick_rate;
    view.checksum_due = tick + (rate - (tick.count + player.serial) % rate);
}

}  // namespace lair::replication
