#include "net/closer.h"

#include <memory>
#include <utility>

namespace lair::net {
namespace {

constexpr auto kLingerTime = std::chrono::seconds(2);
constexpr size_t kLingerBytes = size_t{256} << 10;

}  // namespace

void Closer::close(Stream stream) {
    stream.flush();
    loop_.post([this, own = std::make_shared<Stream>(std::move(stream))] {
        Stream taken = std::move(*own);
        if (taken.is_gone() && taken.queued() == 0) return;
        send_rest(closings_.emplace(closings_.end(), loop_, std::move(taken)));
    });
}

void Closer::send_rest(Entry entry) {
    Stream& stream = entry->stream;
    stream.flush();
    const bool has_more = stream.queued() > 0;
    entry->deadline.call_after(has_more ? patience_ : kLingerTime, [this, entry] { drop(entry); });
    if (has_more) {
        entry->watch.when_writable([this, entry] { send_rest(entry); });
        return;
    }
    stream.finish_sending();
    await_end(entry);
}

void Closer::await_end(Entry entry) {
    Stream& stream = entry->stream;
    stream.poll();
    entry->discarded += stream.unread().size();
    stream.consume(stream.unread().size());
    if (stream.is_gone() || entry->discarded > kLingerBytes) {
        drop(entry);
    } else {
        entry->watch.when_readable([this, entry] { await_end(entry); });
    }
}

void Closer::drop(Entry entry) {
    closings_.erase(entry);
    report_if_done();
}

void Closer::finish(Clock::duration most, std::function<void()> action) {
    // Behind the streams that are on their way.
    loop_.post([this, most, action = std::move(action)] {
        on_finished_ = action;
        last_chance_.call_after(most, [this] {
            closings_.clear();
            report_if_done();
        });
        report_if_done();
    });
}

void Closer::report_if_done() {
    if (!on_finished_ || !closings_.empty()) return;
    last_chance_.cancel();
    std::exchange(on_finished_, nullptr)();
}

}  // namespace lair::net
