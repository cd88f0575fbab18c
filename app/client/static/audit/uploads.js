/** Reading the files that someone gives the audit page: a record, its receipt, seals, or pages of their chain. */

/**
 * @typedef {object} Uploads
 * @property {Blob} body What to send.
 * @property {string[]} texts
 * @property {any[]} documents Each file parsed, or null if this browser can't.
 * @property {any[]} seals Those that say they are seals.
 */

const MIB = 2 ** 20;

/**
 * @param {File[]} files
 * @param {number} largest In bytes, of them all.
 * @returns {Promise<Uploads>}
 */
export async function readUploads(files, largest) {
  if (files.some(({ size }) => size === 0)) throw new Error(files[1] ? "One is empty." : "It is empty.");
  if (files.reduce((sum, { size }) => sum + size, 0) > largest)
    throw new Error(`It is larger than ${largest / MIB} MiB, the most that a record can be.
      For a larger seal, use the canfield program.`);
  const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  const texts = contents.map((bytes) => new TextDecoder(encodingOf(bytes)).decode(bytes));
  // The server judges the very text: parsing it here first would hide a repeated field.
  const body = new Blob(files[1] ? [`[${texts.join(",")}]`] : contents);
  const documents = texts.map(parsed);
  if (files[1] && documents.includes(null)) throw new Error(`${files[documents.indexOf(null)].name} isn't JSON.`);
  return { body, texts, documents, seals: documents.filter((each) => each?.format === "canfield-seal") };
}

/**
 * Windows PowerShell saves output as UTF-16, which shows in a byte-order mark or a zero byte.
 * @param {Uint8Array} bytes
 */
export function encodingOf(bytes) {
  const bigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const littleEndian = bytes[0] === 0xff || bytes[1] === 0;
  return bigEndian ? "utf-16be" : littleEndian ? "utf-16le" : "utf-8";
}

/**
 * Null if it isn't JSON.
 * @param {string} text
 */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
