// The browser's side of event_loop.hpp.
//
// The browser suspends WebAssembly's own stack. C++ keeps a second one in memory, whose pointer is one global, so each
// wait saves and restores that. Every resumption has a task of the browser to itself.

addToLibrary({
  $TwofoldLoop__deps: ['$stackSave', '$stackRestore'],
  $TwofoldLoop__postset: 'TwofoldLoop.init();',
  $TwofoldLoop: {
    canSuspend: false,
    hasLeftMain: false,
    // Where the main stack stood when it last waited. Callbacks of the page run below it.
    mainStack: 0,
    isInCoroutine: false,
    // When the running stack has had its share of a frame.
    sliceEnd: 0,
    wake: null,

    init() {
      TwofoldLoop.canSuspend = 'Suspending' in WebAssembly;
      if (TwofoldLoop.canSuspend) return;
      // Emscripten wraps its imports and `main` with these two.
      WebAssembly.Suspending = function (imported) { return imported; };
      WebAssembly.promising = (exported) => async (...args) => {
        try {
          return exported(...args);
        } catch (error) {
          if (!TwofoldLoop.hasLeftMain) throw error;
          return new Promise(() => {});
        }
      };
    },

    // Unlike a timer's, this task is not delayed, even in a hidden tab.
    nextTask(callback) {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => {
        channel.port1.close();
        callback();
      };
      channel.port2.postMessage(null);
    },

    enter(stack, isCoroutine) {
      const sliceMilliseconds = 8;
      stackRestore(stack);
      TwofoldLoop.isInCoroutine = isCoroutine;
      TwofoldLoop.sliceEnd = performance.now() + sliceMilliseconds;
    },

    // Waits until `schedule` calls the function that it is given.
    suspend: async (schedule) => {
      if (!TwofoldLoop.canSuspend) return;
      const stack = stackSave();
      const isCoroutine = TwofoldLoop.isInCoroutine;
      if (!isCoroutine) TwofoldLoop.mainStack = stack;
      TwofoldLoop.enter(TwofoldLoop.mainStack, false);
      await new Promise(schedule);
      TwofoldLoop.enter(stack, isCoroutine);
    },
  },

  twofoldCanSuspend: () => TwofoldLoop.canSuspend,

  twofoldWaitForFrame__async: true,
  twofoldWaitForFrame: () => TwofoldLoop.suspend(requestAnimationFrame),

  twofoldWaitForWake__deps: ['twofoldWake'],
  twofoldWaitForWake__async: true,
  twofoldWaitForWake: (seconds) => TwofoldLoop.suspend((resume) => {
    const timer = setTimeout(_twofoldWake, seconds * 1000);
    TwofoldLoop.wake = () => {
      clearTimeout(timer);
      TwofoldLoop.wake = null;
      requestAnimationFrame(resume);
    };
  }),

  twofoldWake: () => TwofoldLoop.wake?.(),

  twofoldCallEachFrame__deps: ['$wasmTable', '$handleException', '__trap'],
  twofoldCallEachFrame: (callee, argument) => {
    const turn = () => {
      try {
        wasmTable.get(callee)(argument);
        requestAnimationFrame(turn);
      } catch (error) {
        handleException(error); // It passes on all but an exit.
      }
    };
    requestAnimationFrame(turn);
    // A trap, unlike an exception, leaves `main` without running a destructor or moving the stack's pointer.
    TwofoldLoop.hasLeftMain = true;
    ___trap();
  },

  twofoldStartCoroutine__deps: ['$wasmTable'],
  twofoldStartCoroutine: (callee, argument, stackTop) => TwofoldLoop.nextTask(async () => {
    TwofoldLoop.mainStack = stackSave();
    TwofoldLoop.enter(stackTop, true);
    await WebAssembly.promising(wasmTable.get(callee))(argument);
    TwofoldLoop.enter(TwofoldLoop.mainStack, false);
  }),

  twofoldIsSliceOver: (ofCoroutine) => TwofoldLoop.isInCoroutine == ofCoroutine && performance.now() > TwofoldLoop.sliceEnd,

  twofoldYield__async: true,
  twofoldYield: () => TwofoldLoop.suspend(TwofoldLoop.nextTask),
});

// Every program needs its `init`.
extraLibraryFuncs.push('$TwofoldLoop');
