#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>

namespace twofold::detail {

/// The latest of a series of addresses, which any thread may add to.
class AddressLog {
public:
    void add(const void* address) {
        const std::scoped_lock lock(mutex_);
        latest_[count_++ % latest_.size()] = address;
    }

    /// Visits those after the first `seen`, and advances that. Returns false if there are more than it has kept.
    template <class Visit> bool forEachSince(std::uint64_t& seen, Visit visit) {
        if (seen == count_) {
            return true;
        }
        std::unique_lock lock(mutex_);
        const auto latest = latest_;
        const std::uint64_t first = std::exchange(seen, count_);
        lock.unlock();
        const bool hasAll = seen - first <= latest.size();
        for (std::uint64_t i = first; hasAll && i < seen; ++i) {
            visit(latest[i % latest.size()]);
        }
        return hasAll;
    }

private:
    std::mutex mutex_;
    std::array<const void*, 1024> latest_{};
    std::atomic<std::uint64_t> count_{0};
};

// Meshes and tracks do not know who uses them. These record what has happened to any in the process, so that a
// cache looks through its entries only when one of them may be out of date.

inline std::atomic<std::uint64_t> meshEdits{0};
inline AddressLog destroyedMeshes;
inline std::atomic<std::uint64_t> trackEdits{0};

/// A number above 0 that no call has given before. Unlike an address, it cannot come back for something else.
[[nodiscard]] inline std::uint64_t newStamp() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

} // namespace twofold::detail
