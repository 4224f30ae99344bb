// Saves, settings, downloads and crash reels, in an IndexedDB database that is named after the game.

/** @typedef {(verb: string, shelf: string, name: string, version?: number, bytes?: Uint8Array) => Promise<Value[]>} Store */

/**
 * @param {() => string} title
 * @returns {Store} It gives the answer that `services.rs` reads, and never throws.
 */
function openStorage(title) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let database;
  let warned = false;
  /** @type {() => Promise<IDBDatabase>} */
  const open = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(`tickreel ${title()}`, 1);
      request.onupgradeneeded = () => {
        for (const shelf of ["saves", "settings", "downloads", "reels"]) request.result.createObjectStore(shelf);
      };
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  return async (verb, shelf, name, version, bytes) => {
    try {
      // Transactions that may write run one at a time, so answers come in the order asked.
      const transaction = (await (database ??= open())).transaction(shelf, "readwrite");
      const files = transaction.objectStore(shelf);
      /** @type {Record<string, () => IDBRequest>} */
      const verbs = {
        get: () => files.get(name),
        put: () => files.put({ version, bytes }, name),
        delete: () => files.delete(name),
        list: () => files.getAllKeys(),
      };
      const request = verbs[verb]();
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const { result } = request;
      if (verb === "list") return ["names", result.join("\n")];
      if (verb !== "get") return ["done"];
      return result ? ["found", result.version, result.bytes] : ["missing"];
    } catch (error) {
      if (!warned) notify(`The browser's storage is blocked or full, so nothing is saved. ${error}`);
      warned = true;
      // A game must be able to start where nothing was ever saved.
      if (verb === "get") return ["missing"];
      return verb === "list" ? ["names", ""] : ["failed", `the browser's storage refused: ${error}`];
    }
  };
}
