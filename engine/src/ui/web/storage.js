// Files that outlive the page, in IndexedDB. Each record is one folder's files, by the folder's path, and they are put
// back before the program starts. A folder with a file named `lock` belongs to one tab at a time, as it would belong to
// one process on the desktop.

addToLibrary({
  $TwofoldStorage__deps: ['$FS'],
  // No file can be written until the program has its memory. This step follows that, and is repeated after each wait.
  $TwofoldStorage__postset: () => { addAtPreRun('TwofoldStorage.restoring ??= TwofoldStorage.init();'); },
  $TwofoldStorage: {
    restoring: null,
    database: null,
    hasFailed: false,

    init() {
      addRunDependency('storage');
      // A private window may have no storage, and the editor works without.
      return TwofoldStorage.restore().catch(() => {}).then(() => removeRunDependency('storage'));
    },

    // Resolves to whether this tab got the lock, which it keeps until it closes. It waits a little, as the page before a
    // reload may still hold it. Only secure pages have locks.
    claim: (folder) => new Promise((resolve) => {
      if (!navigator.locks) return resolve(true);
      navigator.locks.request(folder, { signal: AbortSignal.timeout(1000) }, () => {
        resolve(true);
        return new Promise(() => {});
      }).catch(() => resolve(false));
    }),

    transact: (mode, request) => new Promise((resolve, reject) => {
      const transaction = TwofoldStorage.database.transaction('folders', mode);
      const made = request(transaction.objectStore('folders'));
      transaction.oncomplete = () => resolve(made.result);
      transaction.onabort = reject;
    }),

    restore: async () => {
      TwofoldStorage.database = await new Promise((resolve, reject) => {
        const request = indexedDB.open('twofold', 1);
        request.onupgradeneeded = () => request.result.createObjectStore('folders', { keyPath: 'folder' });
        request.onsuccess = () => resolve(request.result);
        request.onerror = reject;
      });
      const records = await TwofoldStorage.transact('readonly', (store) => store.getAll());
      await Promise.all(records.map(async ({ folder, files }) => {
        if (files.some(({ name }) => name == 'lock') && !await TwofoldStorage.claim(folder)) return;
        FS.mkdirTree(folder);
        for (const { name, time, bytes } of files) {
          FS.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
          FS.utime(`${folder}/${name}`, time, time);
        }
      }));
    },

    store: async (folder) => {
      if (!FS.analyzePath(folder).exists) return TwofoldStorage.transact('readwrite', (store) => store.delete(folder));
      const files = FS.readdir(folder).flatMap((name) => {
        const { mode, mtime } = FS.stat(`${folder}/${name}`);
        return FS.isFile(mode) ? [{ name, time: +mtime, bytes: FS.readFile(`${folder}/${name}`) }] : [];
      });
      if (files.some(({ name }) => name == 'lock')) TwofoldStorage.claim(folder);
      return TwofoldStorage.transact('readwrite', (store) => store.put({ folder, files }));
    },
  },

  twofoldStoreFolder__deps: ['$TwofoldStorage'],
  twofoldStoreFolder: (folder) => {
    TwofoldStorage.store(UTF8ToString(folder)).then(() => false, () => true).then((hasFailed) => {
      TwofoldStorage.hasFailed = hasFailed;
    });
  },

  twofoldHasStorageFailed__deps: ['$TwofoldStorage'],
  twofoldHasStorageFailed: () => TwofoldStorage.hasFailed,
});
