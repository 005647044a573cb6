#pragma once

#include <twofold/base/error.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace twofold {

/// A bake would pass one of its limits on keys.
class TooManyKeys : public Error {
public:
    using Error::Error;
};

/// Counts the keys that one collapse fits, on any thread. Each node may need all of its ancestors' keys, so a small
/// file can ask for any number.
class KeyBudget {
public:
    /// Throws unless there is room for `keys` more.
    void require(std::uint64_t keys) const {
        if (spent_ + keys > 50'000'000) {
            throw TooManyKeys("baking needs over 50,000,000 keys in all; keep the animation, or raise the tolerance");
        }
    }

    void spend(std::size_t keys) {
        require(keys);
        spent_ += keys;
    }

private:
    std::atomic<std::size_t> spent_ = 0;
};

} // namespace twofold
