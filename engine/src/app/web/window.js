// The page's canvas as a window: the browser's side of window.cpp.

addToLibrary({
  $TwofoldWindow: {
    // The C++ `Window`, or 0.
    handle: 0,
    closing: null,
    wasHidden: false,
    wantsFullScreen: false,
    capturesCursor: false,

    // Listens for as long as the window is open.
    listen(target, type, listener) {
      target.addEventListener(type, listener, { passive: false, signal: TwofoldWindow.closing.signal });
    },

    // A browser grants these only just after the user has done something, so each click and key asks again.
    request() {
      const canvas = Module['canvas'];
      if (TwofoldWindow.capturesCursor && !document.pointerLockElement) {
        canvas.requestPointerLock?.()?.catch(() => {});
      }
      // This comes last, as it uses up the user's gesture.
      if (TwofoldWindow.wantsFullScreen && navigator.userActivation?.isActive) {
        TwofoldWindow.wantsFullScreen = false;
        document.documentElement.requestFullscreen?.().catch(() => {});
      }
    },

    // A move to another monitor can change the ratio and not the size.
    watchPixelRatio() {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener('change', () => {
        _twofoldWake();
        TwofoldWindow.watchPixelRatio();
      }, { once: true, signal: TwofoldWindow.closing.signal });
    },
  },

  twofoldOpenWindow__deps: ['$TwofoldWindow', '$twofoldListenToKeys', '$twofoldListenToPointers',
                            '$twofoldListenToDrops', 'twofoldWake'],
  twofoldOpenWindow: (handle) => {
    if (TwofoldWindow.handle) return false;
    const { listen } = TwofoldWindow;
    const canvas = Module['canvas'];
    TwofoldWindow.handle = handle;
    TwofoldWindow.closing = new AbortController();
    listen(window, 'resize', _twofoldWake);
    listen(document, 'visibilitychange', () => { TwofoldWindow.wasHidden ||= document.hidden; });
    listen(canvas, 'pointerup', TwofoldWindow.request);
    listen(canvas, 'keydown', TwofoldWindow.request);
    TwofoldWindow.watchPixelRatio();
    twofoldListenToKeys(canvas);
    twofoldListenToPointers(canvas);
    twofoldListenToDrops(canvas);
    canvas.tabIndex = 0;
    canvas.focus();
    return true;
  },

  twofoldCloseWindow__deps: ['twofoldCaptureCursor'],
  twofoldCloseWindow: () => {
    _twofoldCaptureCursor(false);
    TwofoldWindow.closing.abort();
    TwofoldWindow.handle = 0;
  },

  twofoldMeasurePage: (measures) => {
    const { width, height } = Module['canvas'].getBoundingClientRect();
    HEAPF32.set([width, height, devicePixelRatio], measures >> 2);
  },

  twofoldResizeCanvas: (width, height) => {
    Object.assign(Module['canvas'], { width, height });
  },

  twofoldIsContextLost: () => Module['canvas'].getContext('webgl2').isContextLost(),

  twofoldWasHidden: () => {
    const { wasHidden } = TwofoldWindow;
    TwofoldWindow.wasHidden = document.hidden;
    return wasHidden;
  },

  twofoldSetTitle: (title) => { document.title = UTF8ToString(title); },

  twofoldIsFullScreen: () => !!document.fullscreenElement,

  twofoldSetFullScreen: (enabled) => {
    TwofoldWindow.wantsFullScreen = enabled;
    TwofoldWindow.request();
    if (!enabled && document.fullscreenElement) document.exitFullscreen();
  },

  twofoldCaptureCursor: (captured) => {
    TwofoldWindow.capturesCursor = captured;
    TwofoldWindow.request();
    if (!captured) document.exitPointerLock?.();
  },
});
