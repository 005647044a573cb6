// The browser's side of page.cpp and file_browser.cpp: the file picker, downloads, and the question before leaving.

addToLibrary({
  // The `<input>` of the last request, and what came of it: null until it is answered, and empty if it was cancelled.
  $TwofoldPicker: { input: null, files: null },

  twofoldPickFiles__deps: ['$TwofoldPicker', '$TwofoldFiles', '$TwofoldWindow', 'twofoldOnCursor'],
  twofoldPickFiles: (endings, multiple) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: UTF8ToString(endings), multiple });
    Object.assign(TwofoldPicker, { input, files: null });
    input.onchange = input.oncancel = async () => {
      const files = await TwofoldFiles.read([...input.files].map((file) => ({ path: file.name, file })));
      if (TwofoldPicker.input != input || !TwofoldWindow.handle) return;
      Object.assign(TwofoldPicker, { input: null, files });
      Module['canvas'].focus();
      _twofoldOnCursor(TwofoldWindow.handle, false); // Any event makes a resting program draw a frame.
    };
    input.click();
  },

  twofoldTakePickedFiles__deps: ['$TwofoldPicker', '$TwofoldFiles'],
  twofoldTakePickedFiles: (root) => {
    const { files } = TwofoldPicker;
    TwofoldPicker.files = null;
    if (files) TwofoldFiles.write(UTF8ToString(root), files);
    return files ? TwofoldFiles.folders : 0;
  },

  twofoldDownload__deps: ['$FS', '$PATH'],
  twofoldDownload: (file) => {
    const path = UTF8ToString(file);
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([FS.readFile(path)], { type: 'application/octet-stream' }));
    link.download = PATH.basename(path);
    link.click();
    // Some browsers read it only after they have asked the user.
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },

  twofoldAskBeforeLeaving: (asks) => {
    window.onbeforeunload = asks ? (event) => event.preventDefault() : null;
  },
});
