// The mouse, the wheel, touch and gamepads.

addToLibrary({
  $twofoldListenToPointers__deps: ['$TwofoldWindow', 'twofoldOnButton', 'twofoldOnCursor', 'twofoldOnScroll',
                                   'twofoldOnTouch'],
  $twofoldListenToPointers: (canvas) => {
    const { listen, handle } = TwofoldWindow;
    const fingers = new Map();
    let cursor = [0, 0];
    let buttons = 0;

    const touch = (event) => {
      if (event.buttons) fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
      else fingers.delete(event.pointerId);
      const firstTwo = [...fingers.values()].slice(0, 2);
      _twofoldOnTouch(handle, firstTwo.length, ...firstTwo.flat());
    };
    const point = (event) => {
      cursor = document.pointerLockElement ? [cursor[0] + event.movementX, cursor[1] + event.movementY]
                                           : [event.offsetX, event.offsetY];
      _twofoldOnCursor(handle, true, ...cursor);
      // A second button arrives as a move. The bits are in the order of `twofold::MouseButton`.
      for (let button = 0; button < 5; ++button) {
        if ((event.buttons ^ buttons) >> button & 1) _twofoldOnButton(handle, button, event.buttons >> button & 1);
      }
      buttons = event.buttons;
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
      listen(canvas, type, (event) => (event.pointerType == 'touch' ? touch : point)(event));
    }
    listen(canvas, 'pointerdown', (event) => {
      canvas.focus();
      try {
        canvas.setPointerCapture(event.pointerId); // A drag goes on beyond the page's edge.
      } catch {
        // It is refused from the moment that the pointer begins to be locked, which serves as well.
      }
    });
    listen(canvas, 'pointerleave', (event) => event.pointerType == 'touch' || _twofoldOnCursor(handle, false));
    // The cursor jumps back to where it was caught, which is not motion.
    listen(document, 'pointerlockchange', () => _twofoldOnCursor(handle, false));
    listen(canvas, 'wheel', (event) => {
      const notch = [100, 3, 1][event.deltaMode]; // in pixels, lines or pages
      // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
      const scale = (event.ctrlKey && Math.abs(event.deltaY) < 50 ? -8 : -1) / notch;
      _twofoldOnScroll(handle, event.deltaX * scale, event.deltaY * scale);
    });
    // Otherwise the browser would scroll, open its menu, or go back a page.
    for (const type of ['wheel', 'contextmenu', 'mousedown', 'mouseup']) {
      listen(canvas, type, (event) => event.preventDefault());
    }
    listen(window, 'gamepadconnected', _twofoldWake);
  },

  twofoldSetCursorShape: (name) => { Module['canvas'].style.cursor = UTF8ToString(name); },

  twofoldReadGamepad: (index, buttons, axes) => {
    let pad;
    try {
      pad = navigator.getGamepads()[index];
    } catch {
      // A frame that embeds the page can forbid gamepads.
    }
    if (pad?.mapping != 'standard') return false;
    HEAPF32.set(pad.buttons.slice(0, 17).map((button) => button.value), buttons >> 2);
    HEAPF32.set(pad.axes.slice(0, 4), axes >> 2);
    return true;
  },
});
