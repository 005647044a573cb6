// The user's files. A page cannot open them by path, so each drop is copied to a new folder of the program's own file
// system, which is in memory. The files stay there until the program removes them.

addToLibrary({
  $TwofoldFiles__deps: ['$FS', '$PATH'],
  $TwofoldFiles: {
    folders: 0,

    // The files at and below a `FileSystemEntry`, as `{ path, file }`. `file` is null if the browser refuses it.
    list: async (entry, path) => {
      const ask = (owner, method) => new Promise((resolve) => owner[method](resolve, () => resolve(null)));
      if (entry.isFile) return [{ path, file: await ask(entry, 'file') }];
      const reader = entry.createReader();
      const children = [];
      for (let some; (some = await ask(reader, 'readEntries'))?.length;) children.push(...some);
      const shown = children.filter(({ name }) => !name.startsWith('.'));
      return (await Promise.all(shown.map((child) => TwofoldFiles.list(child, `${path}/${child.name}`)))).flat();
    },

    // Gives each of `files` its `bytes`, or else an `errno`. The small ones go first, so that a film that lies beside a
    // model cannot crowd it out.
    read: async (files) => {
      let room = 2 ** 30;
      for (const item of files.toSorted((a, b) => (a.file?.size ?? 0) - (b.file?.size ?? 0))) {
        try {
          room -= item.file.size;
          if (room < 0) item.errno = {{{ cDefs.EFBIG }}};
          else item.bytes = new Uint8Array(await item.file.arrayBuffer());
        } catch (error) {
          item.errno = error instanceof RangeError ? {{{ cDefs.ENOMEM }}} : {{{ cDefs.EIO }}};
        }
      }
      return files;
    },

    // Puts what `read` gave in a new folder inside `root`, and returns that. A file that could not be read fails when
    // it is opened, so the program reports it like any other, and only if it needs it.
    write(root, files) {
      const folder = `${root}/${++TwofoldFiles.folders}`;
      FS.mkdirTree(folder);
      for (const { path, bytes, errno } of files) {
        FS.mkdirTree(PATH.dirname(`${folder}/${path}`));
        FS.writeFile(`${folder}/${path}`, bytes ?? '', { canOwn: true });
        const { node } = FS.lookupPath(`${folder}/${path}`);
        if (errno) node.stream_ops = { open() { throw new FS.ErrnoError(errno); } };
      }
      return folder;
    },
  },

  $twofoldListenToDrops__deps: ['$TwofoldWindow', '$TwofoldFiles', '$stringToNewUTF8', 'free', 'twofoldOnCursor',
                                'twofoldOnDrop'],
  $twofoldListenToDrops: (canvas) => {
    const { listen, handle, closing } = TwofoldWindow;
    // Drops arrive in their order, however long each takes to read.
    let last = Promise.resolve();

    listen(canvas, 'dragover', (event) => {
      event.preventDefault();
      event.dataTransfer.dropEffect = event.dataTransfer.types.includes('Files') ? 'copy' : 'none';
    });
    listen(canvas, 'drop', (event) => {
      event.preventDefault();
      canvas.focus();
      const cursor = [event.offsetX, event.offsetY];
      const paths = new Set();
      // The items are gone once this listener returns.
      const lists = [...event.dataTransfer.items].filter(({ kind }) => kind == 'file').map((item) => {
        const entry = item.webkitGetAsEntry();
        const file = item.getAsFile();
        const name = (entry ?? file).name;
        const path = paths.has(name) ? `.${paths.size}/${name}` : name;
        paths.add(path);
        return entry?.isDirectory ? TwofoldFiles.list(entry, path) : [{ path, file }];
      });
      last = last.then(async () => {
        const files = await TwofoldFiles.read((await Promise.all(lists)).flat());
        if (closing.signal.aborted || !paths.size) return;
        const folder = TwofoldFiles.write('/tmp/dropped', files);
        _twofoldOnCursor(handle, true, ...cursor);
        for (const path of paths) {
          if (!FS.analyzePath(`${folder}/${path}`).exists) FS.mkdirTree(`${folder}/${path}`); // an empty folder
          const text = stringToNewUTF8(`${folder}/${path}`);
          _twofoldOnDrop(handle, text);
          _free(text);
        }
      });
    });
  },
});
