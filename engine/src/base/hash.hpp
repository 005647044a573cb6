#pragma once

#include <cstdint>
#include <cstring>
#include <span>

namespace twofold {

/// A quick 64-bit hash for noticing change. It is no defence against chosen input.
class Hash {
public:
    /// The values must have no padding.
    template <class... Values> void add(const Values&... values) {
        (addBytes(std::as_bytes(std::span(&values, 1))), ...);
    }

    void addBytes(std::span<const std::byte> bytes) {
        for (; bytes.size() >= sizeof(std::uint64_t); bytes = bytes.subspan(sizeof(std::uint64_t))) {
            addWord(bytes.first(sizeof(std::uint64_t)));
        }
        if (!bytes.empty()) {
            addWord(bytes);
        }
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    void addWord(std::span<const std::byte> bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), bytes.size());
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
        state_ ^= state_ >> 32U;
    }

    std::uint64_t state_ = 1;
};

} // namespace twofold
