#include "net/greeting.h"

#include <utility>

namespace lair::net {

void await_greeting(WaitingRoom& room, std::unique_ptr<SocketLink> link,
                    std::function<void(Greeting&)> then) {
    const auto greeting = std::make_shared<Greeting>(Greeting{.link = std::move(link)});
    room.add({greeting->link->stream().descriptor(),
              [greeting] {
                  greeting->link->poll();
                  greeting->link->flush();
                  const Link::Incoming incoming = greeting->link->next();
                  greeting->status = incoming.status;
                  greeting->message = incoming.message;
                  return incoming.status != Link::Status::kNothing;
              },
              [greeting, then = std::move(then)](WaitingRoom::Verdict verdict) {
                  greeting->verdict = verdict;
                  if (greeting->status != Link::Status::kGone) then(*greeting);
              }});
}

}  // namespace lair::net
