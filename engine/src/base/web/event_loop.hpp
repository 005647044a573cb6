#pragma once

// Code that blocks, on a page that must not. A wait suspends the C++ stack and gives the thread back to the browser.
// A browser that cannot do that (it lacks JavaScript Promise Integration) returns from each wait at once.

#include <functional>
#include <optional>

namespace twofold::web {

/// Until the browser is about to paint.
void waitForFrame();
/// Until the first frame after `wake` is called or `seconds` have passed.
void waitForWake(double seconds);
void wake();

/// Calls `turn` until it gives an exit status. Where waits return at once, the browser calls it once a frame instead:
/// the callers' variables then live on, and the program exits instead of returning from here.
int runLoop(const std::function<std::optional<int>()>& turn);

/// Runs `work`, which must not throw, on a stack of its own, from the next wait on. Without waits, it runs it now.
void startCoroutine(std::function<void()> work);
/// Lets each coroutine run a slice.
void runCoroutines();
/// In a coroutine that has had its share of a frame, lets the rest of the page run.
void yieldIfDue();

} // namespace twofold::web
