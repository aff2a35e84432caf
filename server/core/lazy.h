// A value that is made when it is first wanted, on any thread, and is shared from then on. A copy starts
// empty, as what the value was made from may then be changed.
#pragma once

#include <memory>
#include <mutex>

namespace lair {

template <class T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& /*other*/) {}
    Lazy& operator=(const Lazy& other) {
        if (this != &other) value_.reset();
        return *this;
    }
    ~Lazy() = default;

    template <class Make>
    std::shared_ptr<const T> get(Make make) const {
        const std::scoped_lock lock(mutex_);
        if (!value_) value_ = std::make_shared<const T>(make());
        return value_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::shared_ptr<const T> value_;
};

}  // namespace lair
