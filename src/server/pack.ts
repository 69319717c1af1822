/** A pack is a zip of content. It may come from a stranger, so nothing in it is trusted. */
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { zipSync } from "fflate";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { heldAssets } from "../assets/assets.ts";
import type { Assets } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
import { ContentBudget, checkPackable } from "./content-limits.ts";

/** So that the same files always make the same pack. */
const EPOCH = "2000-01-01T00:00:00";

/** An entry that holds the number of the pack's format. A zip without one is in format 1. */
const FORMAT = { entry: ".trifulca-pack", number: 1, mostBytes: 64 };

const openZip = promisify<string, Options, ZipFile>(yauzl.open);

/** What archivers and file managers add: folders, hidden files and macOS's resource forks. */
const isLitter = (path: string): boolean => /\/$|(^|\/)(\.[^/]|__MACOSX\/|Thumbs\.db$)/.test(path);

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on("error", reject).on("end", () => resolve(entries));
    zip.on("entry", (entry: Entry) => {
      entries.push(entry);
      zip.readEntry();
    });
    zip.readEntry();
  });
}

/** Some archivers write UTF-8 without saying so, and the library would then read it as code page 437. */
function pathOf({ fileName, fileNameRaw }: Entry): string {
  const text = fileNameRaw.toString("utf8");
  const name = /[^\0-\x7f]/.test(text) && !text.includes("\ufffd") ? text.replaceAll("\\", "/") : fileName;
  const fault = yauzl.validateFileName(name);
  if (fault) throw new Error(fault);
  return name.normalize("NFC").replace(/^(\.\/)+/, "");
}

const bytesOf = (zip: ZipFile, entry: Entry): Promise<Buffer> =>
  promisify(zip.openReadStream.bind(zip))(entry).then(buffer);

async function checkFormat(zip: ZipFile, entries: readonly Entry[]): Promise<void> {
  const entry = entries.find(({ fileName }) => fileName === FORMAT.entry);
  if (!entry) return;
  const number = entry.uncompressedSize > FORMAT.mostBytes ? 0 : Number(await bytesOf(zip, entry));
  if (number > FORMAT.number)
    throw new Error(
      `it is in format ${number}, and this release reads up to ${FORMAT.number}. Update Trifulca`,
    );
  if (number !== FORMAT.number) throw new Error(`${FORMAT.entry} is damaged`);
}

async function readEntries(zip: ZipFile): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
  const budget = new ContentBudget();
  budget.checkCount(zip.entryCount - 1);
  const all = await entriesOf(zip);
  await checkFormat(zip, all);
  const entries = all.map((entry) => ({ entry, path: pathOf(entry) })).filter(({ path }) => !isLitter(path));
  budget.checkCount(entries.length);
  // The library holds each entry to the size that it claims, so all of this is known before anything is inflated.
  for (const { entry, path } of entries) budget.spend(path, entry.uncompressedSize);
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const { entry, path } of entries) {
    if (entry.isEncrypted()) throw new Error(`${path} needs a password`);
    if (files.has(path)) throw new Error(`it has ${path} twice`);
    const bytes = await bytesOf(zip, entry);
    if (crc32(bytes) !== entry.crc32) throw new Error(`${path} is damaged`);
    checkPackable(path, bytes);
    files.set(path, new Uint8Array(bytes));
  }
  return files;
}

/** Reads a pack into memory. No entry is ever written to disk. */
export async function openPack(file: string): Promise<Assets> {
  let zip: ZipFile | undefined;
  try {
    new ContentBudget().checkTotal((await stat(file)).size);
    zip = await openZip(file, { lazyEntries: true, autoClose: false });
    return heldAssets(await readEntries(zip));
  } catch (cause) {
    const why = /central directory/i.test(messageOf(cause))
      ? "it is not a zip file, or is cut short"
      : messageOf(cause);
    throw new Error(`${basename(file)} cannot be used as a pack: ${why}`, { cause });
  } finally {
    zip?.close();
  }
}

/** It throws if the content has what a pack may not. */
export async function makePack(content: Assets): Promise<Uint8Array> {
  const budget = new ContentBudget();
  const files: Record<string, Uint8Array> = Object.create(null);
  budget.checkCount(content.paths.length);
  files[FORMAT.entry] = Buffer.from(`${FORMAT.number}\n`);
  for (const path of content.paths) {
    const bytes = await content.bytes(path);
    budget.spend(path, bytes.length);
    checkPackable(path, bytes);
    files[path] = bytes;
  }
  return zipSync(files, { level: 9, mtime: EPOCH });
}
