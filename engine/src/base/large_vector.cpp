#include "base/large_vector.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace twofold {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t hugePage = std::size_t{2} << 20U;
    if (std::align(hugePage, hugePage, memory, bytes) != nullptr) {
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

} // namespace twofold
