import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { tempFolder } from "./accounts/visitor.fixture.ts";
import { fitMount, openMount } from "./mounts.ts";
import { makePack } from "./pack.ts";

const FILES = {
  "fighters/añil/fighter.json": '{"a":1}',
  "fighters/añil/kick.lua": "return {}",
  "empty.txt": "",
};
const zipOf = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]))),
  );
const textsOf = async (assets) =>
  Object.fromEntries(await Promise.all(assets.paths.map(async (path) => [path, await assets.text(path)])));

async function mountBytes(bytes) {
  const file = join(await tempFolder(), "mine.zip");
  await writeFile(file, bytes);
  return openMount(file);
}

/** The zip with four bytes of its one entry's record in the directory changed. */
function patched(zip, offset, value) {
  zip.writeUInt32LE(value, zip.indexOf("PK\x01\x02") + offset);
  return zip;
}

test("a folder and its pack hold the same files, without links and hidden ones, and pack to the same bytes", async () => {
  const folder = await tempFolder();
  for (const [path, text] of Object.entries({ ...FILES, ".git/config": "hidden" })) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  await symlink(join(folder, ".git/config"), join(folder, "link"));
  const mount = await openMount(folder);
  await writeFile(join(folder, "empty.txt"), "saved later");
  const pack = await makePack(mount);
  const packed = await mountBytes(pack);
  expect([await textsOf(mount), await textsOf(packed)]).toEqual([FILES, FILES]);
  expect(await makePack(packed)).toEqual(pack);
  await expect(packed.bytes("fighters/../empty.txt")).rejects.toThrow("there is no content file");
});

const renamed = (rename) =>
  Object.fromEntries(Object.entries(FILES).map(([path, text]) => [rename(path), text]));

test.for([
  ["backslashes", renamed((path) => path.replaceAll("/", "\\"))],
  ["a leading dot", renamed((path) => `./${path}`)],
  [
    "macOS's litter and its accents",
    {
      ...renamed((path) => `mine/${path.normalize("NFD")}`),
      "mine/": "",
      "mine/.DS_Store": "x",
      "__MACOSX/mine/._a": "x",
    },
  ],
])("a zip with %s reads as the clean one", async ([, files]) => {
  expect(await textsOf(fitMount(await mountBytes(zipOf(files)), ["fighters/ember/fighter.json"]))).toEqual(
    FILES,
  );
});

test("a mount does not fit a game with which it shares no top folder", async () => {
  expect(fitMount(await mountBytes(zipOf(FILES)), ["levels/one.tmx", "empty.txt"])).toBeUndefined();
});

test.for([
  ["invalid relative path", zipOf({ "a/../../b": "" })],
  ["invalid relative path", zipOf({ "ñ\\..\\..\\b": "" })],
  ["absolute path", zipOf({ "/etc/b": "" })],
  ["absolute path", zipOf({ "C:/b": "" })],
  ["has a/b twice", zipOf({ "a/b": "", "./a/b": "" })],
  ["a/Run.JS is JavaScript", zipOf({ "a/Run.JS": "" })],
  ["cover.svg is JavaScript, WebAssembly, HTML or SVG", zipOf({ "cover.svg": "" })],
  [
    "m.gltf refers to an address outside",
    zipOf({ "m.gltf": '{"buffers":[{"uri": "https://example.invalid/a.bin"}]}' }),
  ],
  ["m.tmx declares an XML entity", zipOf({ "m.tmx": '<!DOCTYPE a [<!ENTITY b "c">]>' })],
  ["big is over 64 MB", patched(zipOf({ big: "x".repeat(999) }), 24, 1 << 30)],
  ["too many bytes", patched(zipOf({ liar: "x".repeat(1e6) }), 24, 10)],
  ["a is damaged", patched(zipOf({ a: "some text" }), 16, 1)],
  ["it is not a zip file, or is cut short", zipOf(FILES).subarray(0, 200)],
  ["it is not a zip file, or is cut short", Buffer.alloc(0)],
])("a pack is refused by name: %s", async ([cause, bytes]) => {
  await expect(mountBytes(bytes)).rejects.toThrow(
    new RegExp(`^mine.zip cannot be used as a pack: .*${cause}`),
  );
});
