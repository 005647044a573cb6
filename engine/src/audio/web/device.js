// What Emscripten's OpenAL lacks: a limiter, an end to a context, and time that passes while nothing can be heard.
// It builds on that library's own object, `AL`, and leaves a program's own contexts as they are.

addToLibrary({
  $TwofoldAudio__deps: ['$AL'],
  $TwofoldAudio__postset: 'TwofoldAudio.init();',
  $TwofoldAudio: {
    init() {
      const schedule = AL.scheduleSourceAudio;
      // OpenAL calls this when a source starts, and then every 25 ms.
      AL.scheduleSourceAudio = (source, lookahead) => {
        const { audioCtx, twofold } = source.context;
        if (!twofold) return schedule(source, lookahead);
        const lag = performance.now() / 1000 - audioCtx.currentTime;
        const missed = lag - (source.lag ?? lag);
        source.lag = lag;
        // All the queued music goes to the browser, so that it outlasts a slow frame.
        if (audioCtx.state == 'running' && !twofold.isSilent) return schedule(source, 1);
        // The browser's clock stands still until the first click or key, and all that it was given would then start at
        // once. So it is given nothing, and the source's start is moved back instead.
        AL.stopSourceAudio(source);
        source.bufStartTime -= missed;
        AL.updateSourceTime(source);
      };
    },

    stop(context) {
      if (!context.twofold || context.twofold.listeners.signal.aborted) return;
      context.twofold.listeners.abort();
      context.audioCtx.close();
    },
  },

  twofoldStartAudio__deps: ['$TwofoldAudio'],
  twofoldStartAudio: (id, isSilent) => {
    const context = AL.contexts[id];
    const { audioCtx, gain } = context;
    const listeners = new AbortController();
    context.twofold = { isSilent, listeners };

    // Web Audio's compressor adds 0.6 of the decibels that it takes from a full signal. They are taken off before it.
    const [threshold, ratio] = [-2, 20];
    gain.gain.value = 10 ** (0.6 * threshold * (1 - 1 / ratio) / 20);
    gain.disconnect();
    gain.connect(new DynamicsCompressorNode(audioCtx, { threshold, ratio, knee: 0, attack: 0 })).connect(audioCtx.destination);

    addEventListener('twofoldend', () => gain.disconnect(), { signal: listeners.signal });

    // OpenAL tries only once, and for a touch too early: only its end allows sound.
    for (const type of isSilent ? [] : ['keydown', 'pointerdown', 'pointerup']) {
      addEventListener(type, () => audioCtx.state == 'running' || audioCtx.resume(), { capture: true, signal: listeners.signal });
    }
  },

  twofoldStopAudio__deps: ['$TwofoldAudio'],
  twofoldStopAudio: (id) => TwofoldAudio.stop(AL.contexts[id]),

  twofoldStartAudioTimer__deps: ['$TwofoldAudio', '$wasmTable'],
  twofoldStartAudioTimer: (callee, argument) => {
    let last = performance.now();
    const timer = setInterval(() => {
      if (ABORT) {
        // The program has ended without destroying its Audio.
        clearInterval(timer);
        return Object.values(AL.contexts).forEach(TwofoldAudio.stop);
      }
      const now = performance.now();
      wasmTable.get(callee)(argument, (now - last) / 1000);
      last = now;
    }, 10);
    return timer;
  },

  twofoldStopAudioTimer: (timer) => clearInterval(timer),
});
