// The keyboard and the clipboard.

addToLibrary({
  // The value in `twofold::Key` of each `KeyboardEvent.code`. Both name a key by its place.
  $twofoldKeyTable: () => {
    const numbered = (prefix, from, count) => Array.from({ length: count }, (_, i) => prefix + (from + i));
    const runs = {
      32: ['Space'],
      39: ['Quote'],
      44: ['Comma', 'Minus', 'Period', 'Slash', ...numbered('Digit', 0, 10)],
      59: ['Semicolon'],
      61: ['Equal'],
      65: [...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => 'Key' + letter),
           'BracketLeft', 'Backslash', 'BracketRight'],
      96: ['Backquote'],
      256: ['Escape', 'Enter', 'Tab', 'Backspace', 'Insert', 'Delete', 'ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp',
            'PageUp', 'PageDown', 'Home', 'End'],
      280: ['CapsLock', 'ScrollLock', 'NumLock', 'PrintScreen', 'Pause'],
      290: numbered('F', 1, 12),
      320: [...numbered('Numpad', 0, 10), 'NumpadDecimal', 'NumpadDivide', 'NumpadMultiply', 'NumpadSubtract',
            'NumpadAdd', 'NumpadEnter', 'NumpadEqual'],
      340: ['ShiftLeft', 'ControlLeft', 'AltLeft', 'MetaLeft', 'ShiftRight', 'ControlRight', 'AltRight', 'MetaRight',
            'ContextMenu'],
    };
    return new Map(Object.entries(runs).flatMap(([first, codes]) => codes.map((code, i) => [code, +first + i])));
  },

  // A page may read the clipboard only when the user pastes.
  $twofoldClipboard: "''",

  $twofoldListenToKeys__deps: ['$TwofoldWindow', '$twofoldKeyTable', '$twofoldClipboard', 'twofoldOnKey', 'twofoldOnText'],
  $twofoldListenToKeys: (canvas) => {
    const { listen, handle } = TwofoldWindow;
    const keys = twofoldKeyTable();
    // The letter that each key had when it went down.
    const held = new Map();
    const release = (key) => {
      if (!held.has(key)) return;
      _twofoldOnKey(handle, key, false, held.get(key));
      held.delete(key);
    };

    listen(canvas, 'keydown', (event) => {
      // AltGr, which types characters, counts as Ctrl and Alt on Windows.
      const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
      // Reloading, full screen, the developer tools, the address bar and zooming stay the browser's.
      if (/^F(5|11|12)$/.test(event.code) || (isShortcut && /^[rl+=0-]$/i.test(event.key))) return;
      const key = keys.get(event.code);
      const letterKey = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase().charCodeAt(0) : key;
      if (key && !held.has(key)) {
        held.set(key, letterKey);
        _twofoldOnKey(handle, key, true, letterKey);
      }
      if (!isShortcut && [...event.key].length == 1) _twofoldOnText(handle, event.key.codePointAt(0));
      // macOS sends no release for a key that was pressed with Command.
      if (event.metaKey && key < keys.get('ShiftLeft')) release(key);
      if (!(isShortcut && letterKey == keys.get('KeyV'))) event.preventDefault(); // That would stop the paste.
    });
    listen(canvas, 'keyup', (event) => release(keys.get(event.code)));
    listen(canvas, 'blur', () => [...held.keys()].forEach(release));
    listen(document, 'paste', (event) => { twofoldClipboard = event.clipboardData.getData('text/plain'); });
  },

  twofoldReadClipboard__deps: ['$twofoldClipboard', '$stringToUTF8', '$lengthBytesUTF8'],
  twofoldReadClipboard: (text, capacity) => {
    stringToUTF8(twofoldClipboard, text, capacity);
    return lengthBytesUTF8(twofoldClipboard);
  },

  twofoldWriteClipboard__deps: ['$twofoldClipboard'],
  twofoldWriteClipboard: (text) => {
    twofoldClipboard = UTF8ToString(text);
    navigator.clipboard?.writeText(twofoldClipboard).catch(() => {});
  },
});
