#include "bots/dealer.h"

namespace lair::bots {

Dealer::Dealer(const Mix& mix) {
    for (const Share& share : mix) {
        hands_.push_back({.weight = share.weight});
        total_weight_ += share.weight;
    }
}

Assignment Dealer::next() {
    uint32_t neediest = 0;
    for (uint32_t index = 0; index < hands_.size(); ++index) {
        hands_[index].owed += hands_[index].weight;
        if (hands_[index].owed > hands_[neediest].owed) neediest = index;
    }
    hands_[neediest].owed -= total_weight_;
    return {neediest, hands_[neediest].dealt++};
}

}  // namespace lair::bots
