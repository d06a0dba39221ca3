// Work that has not been sent yet. It outlives a save elsewhere, a change of page and a reload.
// A new tab starts from the latest drafts and then keeps its own, so two cases in two tabs never mix.
import { emptyVault, openVault } from "./vault.js";

/** @typedef {{name: string, tab: string, time: number, value: unknown}} Stored */

/** Of one draft's files. Those beyond it live only in memory, and come back from a reload as null. */
const MOST_BYTES = 100_000_000;
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
sessionStorage.tab ??= randomId();
const tab = sessionStorage.tab;

/** @type {Map<string, unknown>} */
const drafts = new Map();
/** @type {Set<string>} */
const unwritten = new Set();
/** @type {WeakMap<File, string>} */
let fileIds = new WeakMap();
/** @type {Awaited<ReturnType<typeof openVault>> | null} */
let vault = null;
let salt = "";
let writing = false;

/** @param {string} name */
async function write(name) {
  /** @type {[string, File][]} */
  const newFiles = [];
  /** @type {Stored} */
  const stored = { name, tab, time: Date.now(), value: drafts.get(name) ?? null };
  let bytes = 0;
  const text = JSON.stringify(stored, (_, value) => {
    if (!(value instanceof File)) return value;
    bytes += value.size;
    if (!fileIds.has(value) && bytes <= MOST_BYTES) {
      const id = `file ${randomId()}`;
      fileIds.set(value, id);
      newFiles.push([id, value]);
    }
    return { storedFile: fileIds.get(value) ?? "", name: value.webkitRelativePath || value.name };
  });
  for (const [id, file] of newFiles) await vault?.put(id, await file.arrayBuffer());
  // A draft's name may hold a subject's id, so it is not used as the entry's id.
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${salt} ${tab} ${name}`));
  await vault?.put(`draft ${new Uint8Array(digest).join()}`, new TextEncoder().encode(text));
}

/** @param {string} name */
async function save(name) {
  if (!vault) return;
  unwritten.add(name);
  if (writing) return;
  writing = true;
  for (const each of unwritten) {
    unwritten.delete(each);
    // With a full disk, the draft still lives in this tab.
    await write(each).catch(console.warn);
  }
  writing = false;
}

/** The vault's drafts, this tab's own last. Files that no draft holds any more are dropped. */
function stored(/** @type {NonNullable<typeof vault>} */ { contents, remove }) {
  const unused = new Set([...contents.keys()].filter((id) => id.startsWith("file")));
  /** @param {string} _ @param {{storedFile?: string, name: string} | null} value */
  function revived(_, value) {
    if (value?.storedFile === undefined) return value;
    const data = contents.get(value.storedFile);
    if (!data) return null;
    const file = new File([data], value.name);
    fileIds.set(file, value.storedFile);
    unused.delete(value.storedFile);
    return file;
  }
  /** @type {Stored[]} */
  const found = [...contents]
    .filter(([id]) => id.startsWith("draft"))
    .map(([, data]) => JSON.parse(new TextDecoder().decode(data), revived));
  for (const id of unused) remove(id);
  contents.clear();
  return found.sort((a, b) => Number(a.tab === tab) - Number(b.tab === tab) || a.time - b.time);
}

/** Called at each sign-in. Drafts still in memory are the same person's, from a session that ended. @param {string} secret */
export async function openDrafts(secret) {
  const held = new Map(drafts);
  fileIds = new WeakMap();
  salt = secret;
  // A browser that refuses storage keeps drafts until the tab is reloaded.
  vault = await openVault(secret).catch(() => null);
  const inherited = new Set();
  for (const each of vault ? stored(vault) : []) {
    if (held.has(each.name)) continue;
    drafts.set(each.name, each.value);
    if (each.tab === tab) inherited.delete(each.name);
    else inherited.add(each.name);
  }
  for (const name of [...held.keys(), ...inherited]) save(name);
}

export async function destroyDrafts() {
  vault = null;
  drafts.clear();
  await emptyVault().catch(console.warn);
}

/**
 * A draft of plain values and files. Change its `value` in place, then call `save`.
 * @template Value
 * @param {string} name
 * @param {() => Value} fresh
 */
export function draft(name, fresh) {
  if (!drafts.get(name)) drafts.set(name, fresh());
  return {
    value: /** @type {Value} */ (drafts.get(name)),
    save: () => void save(name),
    /** @param {Value | null} value What the next drawing of the page starts from; by default, a fresh one. */
    reset(value = null) {
      drafts.set(name, value);
      save(name);
    },
  };
}

addEventListener("beforeunload", (event) => writing && event.preventDefault());
