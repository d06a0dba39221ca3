// What the browser keeps on its disk, encrypted with a key that only the present sign-in can fetch.
// Once that has ended, neither the next user nor anyone with the disk can read it.

/** @typedef {{id: string, signIn: string, nonce: Uint8Array<ArrayBuffer>, sealed: ArrayBuffer}} Entry */

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function entries() {
  if (!database) {
    const opening = indexedDB.open("inkmatch");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts", { keyPath: "id" });
    database = finished(opening);
  }
  return (await database).transaction("drafts", "readwrite").objectStore("drafts");
}

export const emptyVault = async () => finished((await entries()).clear());

/** Opens the vault of one sign-in, and destroys what any other has left. @param {string} secret */
export async function openVault(secret) {
  const digest = await crypto.subtle.digest("SHA-512", new TextEncoder().encode(secret));
  const key = await crypto.subtle.importKey("raw", digest.slice(0, 32), "AES-GCM", false, ["encrypt", "decrypt"]);
  const signIn = new Uint8Array(digest.slice(32, 40)).join();
  const remove = async (/** @type {string} */ id) => finished((await entries()).delete(id));

  /** @type {Map<string, ArrayBuffer>} */
  const contents = new Map();
  for (const entry of /** @type {Entry[]} */ (await finished((await entries()).getAll()))) {
    if (entry.signIn !== signIn) await remove(entry.id);
    else contents.set(entry.id, await crypto.subtle.decrypt({ name: "AES-GCM", iv: entry.nonce }, key, entry.sealed));
  }

  /** @param {string} id @param {BufferSource} data */
  async function put(id, data) {
    const nonce = crypto.getRandomValues(new Uint8Array(12));
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv: nonce }, key, data);
    const store = await entries();
    const written = finished(store.put({ id, signIn, nonce, sealed }));
    store.transaction.commit();
    await written;
  }
  return { contents, put, remove };
}
