#include "net/greeting.h"

#include <utility>

namespace lair::net {

void await_greeting(WaitingRoom& room, std::unique_ptr<SocketLink> link,
                    std::function<void(Greeting&)> then) {
    const auto greeting = std::make_shared<Greeting>(Greeting{.link = std::move(link)});
    const auto status = std::make_shared<Link::Status>(Link::Status::kNothing);
    room.add({greeting->link->stream().descriptor(),
              [greeting, status] {
                  greeting->link->poll();
                  greeting->link->flush();
                  const Link::Incoming incoming = greeting->link->next();
                  greeting->message = incoming.message;
                  *status = incoming.status;
                  return *status != Link::Status::kNothing;
              },
              [greeting, status, then = std::move(then)](WaitingRoom::Verdict verdict) {
                  greeting->verdict = verdict;
                  greeting->is_too_large = *status == Link::Status::kTooLarge;
                  if (*status != Link::Status::kGone) then(*greeting);
              }});
}

}  // namespace lair::net
