#include "replication/event_writer.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "core/limits.h"
#include "lair/v1/protocol.pb.h"
#include "replication/units.h"

namespace lair::replication {
namespace {

bool is_mergeable(const sim::Event& event) { return event.type == sim::kHit || event.type == sim::kHeal; }

// What a client can tell from the entities' health and actions is the first to be left out.
bool is_minor(const sim::Event& event) { return is_mergeable(event) || event.type == sim::kShot; }

// An event's rank is half its squared distance in cells, up to this, and this much more for a minor one.
constexpr uint32_t kDistanceRanks = 512;

}  // namespace

Row EventWriter::row_of(EntityId id) const {
    return game_->world.exists(id) ? publisher_->interest_set().row_of(id.slot) : 0;
}

void EventWriter::begin_tick(const game::Game& game, const Publisher& publisher) {
    const sim::World& world = game.world;
    game_ = &game;
    publisher_ = &publisher;
    items_.clear();
    groups_.clear();
    merged_.clear();
    encoded_.clear();
    announcements_ = 0;
    if (world.events.empty()) return;

    item_by_turn_.resize(2 * world.events.size());
    keys_.clear();
    for (uint32_t index = 0; index < world.events.size(); ++index) {
        const EntityId subject = world.events[index].subject;
        if (!world.exists(subject) || row_of(subject) != 0)
            keys_.push_back({row_of(subject), subject.serial, index});
    }
    std::ranges::sort(keys_);
    for (const auto [row, serial, index] : keys_) {
        const sim::Event& event = world.events[index];
        const auto place = static_cast<uint32_t>(items_.size());
        if (groups_.empty() || groups_.back().serial != serial) groups_.push_back({row, serial, place});
        groups_.back().end = place + 1;
        items_.push_back({event, 2 * index + 1, 1, 0, row_of(event.source), row_of(event.target),
                          world.bodies[event.subject.slot].position == event.position});
    }
    if (!groups_.empty() && groups_[0].serial == 0) announcements_ = groups_[0].end;
}

EventWriter::Seen EventWriter::find_seen_groups() {
    const InterestSet& interest_set = publisher_->interest_set();
    const auto first_from = [&](Row row, uint32_t serial) {
        return std::ranges::lower_bound(groups_, std::pair(row, serial), {}, [](const Group& group) {
            return std::pair(group.row, group.serial);
        });
    };
    seen_.resize(groups_.size() + 1);
    const Group** end = seen_.data();
    size_t events = 0;
    // Whether one is in view is a coin toss, so it takes no branch.
    const auto add = [&](const Group& group, size_t is_seen) {
        *end = &group;
        end += is_seen;
        events += (group.end - group.begin) * is_seen;
    };
    for (const uint32_t serial : perished_) {
        if (const auto group = first_from(0, serial); group != groups_.end())
            add(*group, group->serial == serial ? 1 : 0);
    }
    for (const InterestSet::Run run : interest_set.runs()) {
        for (const Group& group : std::span(first_from(run.begin, 0), groups_.end())) {
            if (group.row >= run.end) break;
            add(group, interest_set.is_in_view(group.row) ? 1 : 0);
        }
    }
    return {{seen_.data(), end}, events};
}

// A subject may have gone out of sight in the tick in which it perished.
bool EventWriter::is_visible(const Item& item, const Viewer& viewer) const {
    return perished_.empty() || game_->world.exists(item.event.subject) ||
           can_see(*game_, viewer, item.event.position);
}

void EventWriter::take(uint32_t turn, uint32_t item) {
    chosen_.insert(turn);
    item_by_turn_[turn] = item;
}

void EventWriter::write_seen(const Viewer& viewer, MessageWriter& snapshot) {
    std::ranges::sort(perished_);
    const auto [groups, events] = find_seen_groups();
    if (announcements_ + events == 0) return;
    for (uint32_t item = 0; item < announcements_; ++item) take(items_[item].turn, item);
    if (announcements_ + events > limits::kEventsInSnapshot) {
        choose(viewer, groups);
    } else {
        for (const Group* group : groups) {
            for (uint32_t item = group->begin; item < group->end; ++item) {
                if (is_visible(items_[item], viewer)) take(items_[item].turn, item);
            }
        }
    }
    chosen_.for_each([&](uint32_t turn) { write_item(items_[item_by_turn_[turn]], viewer, snapshot); });
    chosen_.clear();
}

void EventWriter::merge_group(Group& group) {
    group.merged_begin = static_cast<uint32_t>(merged_.size());
    std::array<std::optional<uint32_t>, 2> sums;  // of the hits and of the heals, in `merged_`
    for (uint32_t index = group.begin; index < group.end; ++index) {
        const sim::Event event = items_[index].event;
        std::optional<uint32_t> unshared;
        std::optional<uint32_t>& place =
            is_mergeable(event) ? sums.at(event.type == sim::kHit ? 0 : 1) : unshared;
        if (place) {
            Item& all = items_[merged_[*place].item];
            ++all.count;
            all.event.amount = std::min(all.event.amount + event.amount, limits::kAmount);
            if (all.event.source != event.source) all.event.source = {};
            if (all.event.weapon != event.weapon) all.event.weapon = sim::kNoWeapon;
            all.size = 0;
        } else {
            place = static_cast<uint32_t>(merged_.size());
            merged_.push_back({event.position, is_minor(event) ? kDistanceRanks : 0,
                               static_cast<uint32_t>(items_.size()), items_[index].turn - 1});
            items_.push_back(Item(items_[index]));
        }
        items_[index].merged_in = *place;
    }
    group.merged_end = static_cast<uint32_t>(merged_.size());
}

void EventWriter::merge() {
    parties_.clear();
    for (uint32_t number = announcements_ == 0 ? 0 : 1; number < groups_.size(); ++number) {
        merge_group(groups_[number]);
        for (uint32_t index = groups_[number].begin; index < groups_[number].end; ++index) {
            const sim::Event& event = items_[index].event;
            for (const EntityId party :
                 {event.source, event.target == event.source ? EntityId{} : event.target}) {
                if (party && game_->world.bodies[party.slot].role == sim::Role::kPlayer)
                    parties_.push_back({party.serial, index, number});
            }
        }
    }
    std::ranges::sort(parties_);
    shared_items_ = items_.size();
    ranked_.resize(merged_.size());
}

// Takes them as they are, and out of the items that stand for them, until `choose` puts those back.
size_t EventWriter::choose_own(const Viewer& viewer) {
    size_t count = 0;
    const EntityId own = viewer.player ? viewer.player : viewer.watching;
    for (const Party party : std::ranges::equal_range(parties_, own.serial, {}, &Party::serial)) {
        const Item item = items_[party.item];
        const Group& group = groups_[party.group];
        const bool is_seen = publisher_->interest_set().is_in_view(group.row) ||
                             std::ranges::binary_search(perished_, group.serial);
        if (!is_seen || !is_visible(item, viewer)) continue;
        take(item.turn, party.item);
        ++count;
        uint32_t& stand_in = merged_[item.merged_in].item;
        if (stand_in < shared_items_) {
            replaced_.emplace_back(item.merged_in, stand_in);
            items_.push_back(Item(items_[stand_in]));
            stand_in = static_cast<uint32_t>(items_.size() - 1);
        }
        Item& rest = items_[stand_in];
        --rest.count;
        rest.event.amount = std::max(0, rest.event.amount - item.event.amount);
        rest.size = 0;
    }
    return count;
}

void EventWriter::choose(const Viewer& viewer, std::span<const Group* const> groups) {
    if (merged_.empty()) merge();
    items_.resize(shared_items_);
    // However many its own are, half of the bound is left for the rest.
    size_t room = limits::kEventsInSnapshot -
                  std::min(announcements_ + choose_own(viewer), limits::kEventsInSnapshot / 2);

    std::array<uint32_t, size_t{2} * kDistanceRanks> tallies{};
    const Merged* const merged = merged_.data();
    const size_t shared = shared_items_;
    const Vec2 eye = viewer.eye;
    Ranked* end = ranked_.data();
    for (const Group* group : groups) {
        for (const Merged& one : std::span(merged + group->merged_begin, merged + group->merged_end)) {
            if (group->row == 0 || one.item >= shared) [[unlikely]] {
                if (items_[one.item].count == 0 || !is_visible(items_[one.item], viewer)) continue;
            }
            const auto steps =
                static_cast<uint32_t>(distance_squared(eye, one.position) >> (2 * Fixed::kBits + 1));
            *end = {one.least_rank + std::min(steps, kDistanceRanks - 1), one.turn, one.item};
            ++tallies[end++->rank];
        }
    }
    uint32_t last_rank = 0;  // of which only some fit
    for (; last_rank < tallies.size() && tallies[last_rank] <= room; ++last_rank) room -= tallies[last_rank];
    Ranked* kept = ranked_.data();
    for (const Ranked one : std::span(ranked_.data(), end)) {
        *kept = one;
        kept += one.rank <= last_rank ? 1 : 0;
    }
    for (const Ranked one : std::span(ranked_.data(), kept)) {
        if (one.rank == last_rank && room == 0) continue;
        room -= one.rank == last_rank ? 1 : 0;
        take(one.turn, one.item);
    }
    for (const auto& [place, item] : replaced_) merged_[place].item = item;
    replaced_.clear();
}

void EventWriter::write_item(Item& item, const Viewer& viewer, MessageWriter& snapshot) {
    const sim::World& world = game_->world;
    const sim::Event& event = item.event;
    const auto is_secret = [&](EntityId id, Row row) {
        return id && !publisher_->interest_set().is_in_view(row) &&
               !std::ranges::binary_search(perished_, id.serial);
    };
    const bool hides_source = is_secret(event.source, item.source);
    const bool hides_target = is_secret(event.target, item.target);
    const bool hides_place =
        !item.is_at_subject && world.exists(event.subject) && !can_see(*game_, viewer, event.position);
    if (hides_source || hides_target || hides_place) {
        sim::Event shown = event;
        if (hides_source) shown.source = {};
        if (hides_target) shown.target = {};
        // Where a shot ends tells where its victim stands.
        const bool is_moved = hides_place || (hides_target && event.type == sim::kShot);
        return encode(shown, is_moved ? world.bodies[event.subject.slot].position : event.position, snapshot);
    }
    if (item.size == 0) {
        item.offset = static_cast<uint32_t>(encoded_.bytes().size());
        encode(event, event.position, encoded_);
        item.size = static_cast<uint32_t>(encoded_.bytes().size()) - item.offset;
    }
    snapshot.append(encoded_.bytes().substr(item.offset, item.size));
}

void EventWriter::encode(const sim::Event& event, Vec2 point, MessageWriter& out) {
    const sim::Config& config = *game_->world.config;
    const Vec2 position = event.subject ? config.atlas.local(point) : point;
    part_.clear();
    part_.add_number(v1::Event::kTypeFieldNumber, event.type);
    part_.add_number(v1::Event::kSourceFieldNumber, event.source.serial);
    part_.add_number(v1::Event::kTargetFieldNumber, event.target.serial);
    part_.add_number(v1::Event::kXFieldNumber, wire::zigzag(to_wire(position.x)));
    part_.add_number(v1::Event::kYFieldNumber, wire::zigzag(to_wire(position.y)));
    part_.add_number(v1::Event::kAmountFieldNumber, wire::zigzag(event.type == sim::kSay ? 0 : event.amount));
    if (event.type == sim::kSay)
        part_.add_bytes(v1::Event::kTextFieldNumber, game_->last_output.text(config, event.amount));
    if (event.weapon != sim::kNoWeapon) part_.add_present(v1::Event::kActionFieldNumber, event.weapon);
    out.add_bytes(v1::Snapshot::kEventsFieldNumber, part_.bytes());
}

}  // namespace lair::replication
