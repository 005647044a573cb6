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
        for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes[at], bytes.size() - at < sizeof(word) ? bytes.size() - at : sizeof(word));
            state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
            state_ ^= state_ >> 32U;
        }
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 1;
};

} // namespace twofold
