#include "base/web/event_loop.hpp"

#include <array>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <memory>
#include <utility>
#include <vector>

// In event_loop.js.
extern "C" {
bool twofoldCanSuspend();
void twofoldWaitForFrame();
void twofoldWaitForWake(double seconds);
void twofoldWake();
void twofoldCallEachFrame(void (*function)(const void*), const void* argument);
void twofoldStartCoroutine(void (*function)(void*), void* argument, void* stackTop);
/// False if the running stack is not of that kind.
bool twofoldIsSliceOver(bool ofCoroutine);
void twofoldYield();
}

namespace twofold::web {
namespace {

using Turn = std::function<std::optional<int>()>;

struct Coroutine {
    struct alignas(16) Stack {
        std::array<std::byte, std::size_t{2} << 20U> bytes;
    };

    std::function<void()> work;
    std::unique_ptr<Stack> stack = std::make_unique_for_overwrite<Stack>();
    bool ended = false;
};

} // namespace

void waitForFrame() {
    twofoldWaitForFrame();
}

void waitForWake(double seconds) {
    twofoldWaitForWake(seconds);
}

void wake() {
    twofoldWake();
}

int runLoop(const Turn& turn) {
    if (!twofoldCanSuspend()) {
        twofoldCallEachFrame(
            [](const void* argument) {
                if (const std::optional<int> status = (*static_cast<const Turn*>(argument))()) {
                    std::exit(*status);
                }
            },
            &turn);
    }
    std::optional<int> status;
    while (!status) {
        status = turn();
        if (twofoldIsSliceOver(false)) {
            twofoldYield(); // A loop with no window never waits by itself.
        }
    }
    return *status;
}

void startCoroutine(std::function<void()> work) {
    if (!twofoldCanSuspend()) {
        work();
        return;
    }
    // A coroutine cannot free the stack that it runs on, so the next one to start does.
    static std::vector<std::unique_ptr<Coroutine>> coroutines;
    std::erase_if(coroutines, [](const auto& coroutine) { return coroutine->ended; });
    Coroutine& started = *coroutines.emplace_back(std::make_unique<Coroutine>(Coroutine{std::move(work)}));
    twofoldStartCoroutine(
        [](void* argument) {
            Coroutine& coroutine = *static_cast<Coroutine*>(argument);
            std::exchange(coroutine.work, {})();
            coroutine.ended = true;
        },
        &started, started.stack.get() + 1);
}

void runCoroutines() {
    twofoldYield();
}

void yieldIfDue() {
    // All the stacks share one record of the exceptions in flight, so their handlers must not interleave.
    if (twofoldIsSliceOver(true) && std::uncaught_exceptions() == 0 && !std::current_exception()) {
        twofoldYield();
    }
}

} // namespace twofold::web
