// Files of deals. They are sent as bytes, since the engine knows the encodings, and kept for a reload.

/** @typedef {{name: string, data: string}} DealFile */

const MOST_BYTES = 1_000_000; // in base64, that is within the size of a request
const KEY = "suit-tutor.deals";

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
async function base64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export class Shelf {
  /** @type {Map<string, DealFile[]>} */
  #kept = new Map();

  constructor() {
    try {
      this.#kept = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
    } catch {
      // Then the files must be opened again, and the screen says so.
    }
  }

  /**
   * The name by which the address knows them; or an `Error` whose message is for the user.
   * @param {File[]} files
   */
  async put(files) {
    const names = files.map((file) => file.name).join(", ");
    if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES) {
      const subject = files.length > 1 ? "together these files are" : `"${names}" is`;
      throw new Error(`${subject} over 1 MB; give fewer boards`);
    }
    const read = await Promise.all(files.map(async (file) => ({ name: file.name, data: await base64(file) })));
    // Two evenings' files often have one name, and Back must find the earlier.
    let label = names;
    for (let copy = 2; this.#differs(label, read); copy++) label = `${names} (${copy})`;
    this.#kept.set(label, read);
    try {
      sessionStorage.setItem(KEY, JSON.stringify([[label, read]]));
    } catch {
      // As above.
    }
    return label;
  }

  /** @param {string} label */
  get(label) {
    return this.#kept.get(label);
  }

  /**
   * @param {string} label
   * @param {DealFile[]} files
   */
  #differs(label, files) {
    return this.#kept.has(label) && JSON.stringify(this.get(label)) !== JSON.stringify(files);
  }
}
