#include "bots/bot.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace lair::bots {
namespace {

using std::chrono::milliseconds;

// How long a bot waits for a snapshot, on top of the latency that it adds itself.
constexpr std::chrono::seconds kPatience{15};

// A bot that reads once in 50 ms can time nothing more finely. So up to this many bots, spread over
// the run and the groups, read at every beat, and input latency is theirs.
constexpr uint32_t kTimedBots = 50;

bool is_timed(uint32_t index, uint32_t bots) {
    const uint32_t stride = (bots + kTimedBots - 1) / kTimedBots;
    return index / kGroups % stride == 0;
}

v1::Hello hello_of(uint32_t index, const std::string& player_class, const Options& options) {
    v1::Hello hello;
    hello.set_name("bot" + std::to_string(index + 1));
    hello.set_world(options.world);
    hello.set_player_class(player_class);
    return hello;
}

}  // namespace

Bot::Bot(client::Socket socket, uint32_t index, const std::string& player_class, const Options& options,
         Time epoch, Time now)
    : socket_(std::move(socket)),
      session_(hello_of(index, player_class, options)),
      profile_(make_profile(options.profile, index)),
      first_turn_(epoch + kBeat * (index % kGroups)),
      last_snapshot_(now),
      patience_(kPatience + milliseconds(options.latency_ms + options.jitter_ms)),
      timed_(is_timed(index, options.bots)) {
    if (options.latency_ms == 0 && options.jitter_ms == 0) return;
    const Duration delay = Duration(milliseconds(options.latency_ms)) / 2;
    const Duration jitter = Duration(milliseconds(options.jitter_ms)) / 2;
    slow_ = std::make_unique<SlowNetwork>(
        SlowNetwork{{delay, jitter, 2 * index + 1}, {delay, jitter, 2 * index + 2}, {}});
}

Time Bot::serve(Time now, Traffic& traffic) {
    try {
        read(now, traffic);
        queue_inputs(now);
        write(now);
    } catch (const client::ConnectionError& error) {
        // The server's Close may still be held back, and it says more than the loss does.
        std::string held;
        if (slow_) slow_->down.release(now + patience_, held);
        decode(held, now, traffic);
        session_.lose(error.what());
    }
    if (now - last_snapshot_ > patience_) {
        session_.lose("no snapshot came for " + std::to_string(kPatience.count()) + " s");
    }
    if (session_.ending()) {
        socket_.close();
        return Time::max();
    }

    Time next = timed_ || !joined_ ? now : next_turn(now, kBeat * kGroups);
    if (input_due_) next = std::min(next, *input_due_);
    if (slow_) next = std::min({next, slow_->down.next_release(), slow_->up.next_release()});
    return next;
}

void Bot::read(Time now, Traffic& traffic) {
    // A bound, so that one bot's flood of data cannot starve the others.
    constexpr int kMaxReads = 64;
    std::array<char, size_t{64} << 10> buffer;
    // A short read has emptied the socket, which saves the call that would find it empty.
    size_t size = buffer.size();
    for (int reads = 0; reads < kMaxReads && size == buffer.size(); ++reads) {
        size = socket_.read(buffer);
        traffic.bytes += size;
        if (slow_) {
            slow_->down.push({buffer.data(), size}, now);
        } else {
            decode({buffer.data(), size}, now, traffic);
        }
    }
    if (!slow_) return;
    std::string arrived;
    slow_->down.release(now, arrived);
    decode(arrived, now, traffic);
}

void Bot::decode(std::string_view bytes, Time now, Traffic& traffic) {
    if (bytes.empty()) return;
    const auto count = [&](const client::View& view) {
        joined_ = true;
        last_snapshot_ = now;
        ++traffic.snapshots;
        traffic.entities += view.entities().size();
        input_timer_.covered(view.self().last_input(), now, traffic.input_latency);
    };
    session_.receive(bytes, std::cref(count));
}

void Bot::queue_inputs(Time now) {
    if (!session_.playing()) return;
    const Duration tick = Duration(std::chrono::seconds(1)) / session_.view().welcome().tick_rate();
    Time due = input_due_ ? *input_due_ : next_turn(now, tick);
    for (; due <= now; due += tick) {
        const uint32_t sequence = session_.send_input(profile_->next_input(session_.view()));
        if (timed_) input_timer_.sent(sequence, due);
    }
    input_due_ = due;
}

void Bot::write(Time now) {
    if (!slow_) {
        session_.mark_sent(socket_.write(session_.outgoing()));
        return;
    }
    // While the socket is full, the backlog stays in the session, which bounds it.
    if (slow_->unsent.empty()) {
        slow_->up.push(session_.outgoing(), now);
        session_.mark_sent(session_.outgoing().size());
    }
    slow_->up.release(now, slow_->unsent);
    slow_->unsent.erase(0, socket_.write(slow_->unsent));
}

// The first time after `now` that is a whole number of periods from its group's first turn.
Time Bot::next_turn(Time now, Duration period) const {
    return now < first_turn_ ? first_turn_ : now + period - (now - first_turn_) % period;
}

}  // namespace lair::bots
