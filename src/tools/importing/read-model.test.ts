import { once } from "node:events";
import { createServer } from "node:net";
import { WebIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { decode, encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { BIN, CORNERS, collada, gltf, PNG, saved } from "./models.fixture.ts";
import { readModel } from "./read-model.ts";
import { writeModel } from "./write-model.ts";

const BESIDE = { "flag.bin": BIN, "skin.png": PNG };
const read = (files, settings) => readModel(saved(files), settings);
const primitiveOf = (document) => document.getRoot().listMeshes()[0].listPrimitives()[0];
const pictureOf = (document) => primitiveOf(document).getMaterial().getBaseColorTexture()?.getImage();
const near = (value) => expect.closeTo(value, 3);

function expectFlag(document) {
  const places = primitiveOf(document).getAttribute("POSITION").getArray();
  expect([...places].sort((a, b) => a - b)).toEqual([...CORNERS].sort().map(near));
  expect([...pictureOf(document)]).toEqual([...PNG]);
}

describe("the same model is read from", () => {
  const inline = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`;
  const edited = `\ufeff// by hand\r\n${JSON.stringify(gltf()).replace(/}$/, ",}")}`;
  test.each([
    ["glTF with files beside it", { "a.gltf": gltf(), ...BESIDE }],
    ["glTF with data URIs", { "a.gltf": gltf({ buffer: inline(BIN), image: inline(PNG) }) }],
    ["glTF with a BOM, a comment and a trailing comma", { "a.GLTF": edited, ...BESIDE }],
    [
      "an escaped name in another case",
      { "a.gltf": gltf({ image: "My%20Skin.PNG" }), "flag.bin": BIN, "my skin.png": PNG },
    ],
    ["COLLADA", { "a.dae": collada(), ...BESIDE }],
    ["COLLADA with a BOM and CRLF", { "a.DAE": `\ufeff${collada().replaceAll("\n", "\r\n")}`, ...BESIDE }],
    [
      "a path on its maker's disk",
      { "a.dae": collada({ image: "file:///C:/art/skin.png" }), "textures/skin.png": PNG },
    ],
  ])("%s", async (_, files) => expectFlag(await read(files)));

  test.each(["EXT_meshopt", "KHR_meshopt"])("%s", async (name) => {
    const written = Buffer.from(await writeModel(await read({ "a.dae": collada(), ...BESIDE })));
    const bytes = Buffer.from(written.toString("latin1").replaceAll("EXT_meshopt", name), "latin1");
    expect(bytes.toString()).toContain(`"${name}_compression":{"buffer"`);
    expectFlag(await read({ "b.glb": bytes }));
  });

  test("Draco", async () => {
    const document = await read({ "a.gltf": gltf(), ...BESIDE });
    primitiveOf(document).setIndices(document.createAccessor().setArray(Uint16Array.of(0, 1, 2)));
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const bytes = await new WebIO()
      .registerExtensions([KHRDracoMeshCompression])
      .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() })
      .writeBinary(document);
    expect(Buffer.from(bytes).toString()).toMatch(/"KHR_draco_mesh_compression":{"bufferView"/);
    expectFlag(await read({ "b.glb": bytes }));
  });
});

test.each([
  ["Z_UP", 1, [0, 2, 0]],
  ["Z_UP", 0.01, [0, 0.02, 0]],
  ["Y_UP", "0,5", [0, 0, 1]],
  ["X_UP", 1, [0, 0, 2]],
])(
  "COLLADA with %s and a unit of %s m comes with y up, in metres, skinned and animated",
  async (axis, metres, tipAt) => {
    const document = await read({ "wave.dae": collada({ axis, metres }), ...BESIDE });
    const [, tip] = document.getRoot().listSkins()[0].listJoints();
    expect(tip.getWorldTranslation()).toEqual(tipAt.map(near));
    expect(primitiveOf(document).getAttribute("JOINTS_0").getElement(2, [])).toEqual([1, 0, 0, 0]);
    const [clip] = document.getRoot().listAnimations();
    const move = clip.listChannels().find((each) => each.getTargetPath() === "translation");
    expect([
      clip.getName(),
      move.getTargetNode() === tip,
      [...move.getSampler().getOutput().getArray()],
    ]).toEqual(["wave", true, [0, 0, 2, 1, 0, 2]]);
  },
);

test.each([
  [
    { "a.gltf": gltf(), "flag.bin": BIN },
    /a\.gltf: the texture images\[0\] names "skin.png", which is missing/,
  ],
  [{ "a.dae": collada() }, /a\.dae: the texture <image> on line 4 names "skin.png", which is missing/],
  [{ "a.gltf": gltf(), ...BESIDE, "skin.png": PNG.subarray(0, 40) }, /images\[0\], "skin.png", is cut short/],
  [
    { "a.gltf": gltf(), "flag.bin": BIN.subarray(0, 9) },
    /a\.gltf: buffers\[0\], flag.bin, is cut short: it has 9 of its 36/,
  ],
  [{ "a.gltf": JSON.stringify(gltf(), null, 1).slice(0, 200) }, /a\.gltf.*line \d+/],
  [{ "a.dae": collada().slice(0, 600) }, /a\.dae is not valid XML: .*line \d+/],
  [
    { "a.gltf": { ...gltf(), nodes: [{ meshh: 0 }] } },
    /nodes\[0\] has the unknown key "meshh"; did you mean "mesh"/,
  ],
  [{ "a.gltf": { ...gltf(), nodes: [{ children: [0] }] } }, /nodes\[0\] is nested .* or in a ring/],
  [
    { "a.dae": collada().replace("base tip", "base top"), ...BESIDE },
    /<input> on line 18 names the joint "top"/,
  ],
  [{ "in/a.gltf": gltf({ buffer: "../private" }), private: BIN }, /buffers\[0\] names "..\/private"/],
  [{ "a.fbx": "" }, /a\.fbx is not named as a model .*export it from your editor as glTF/],
])("a fault is told with its file, place and cause (%#)", async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});

test("a missing texture is left out on request", async () => {
  const notes = [];
  const settings = { skipMissingTextures: true, note: (sentence) => notes.push(sentence) };
  expect(pictureOf(await read({ "a.gltf": gltf(), "flag.bin": BIN }, settings))).toBeUndefined();
  expect(notes).toEqual(['The texture images[0] is left out: it names "skin.png", which is missing.']);
});

test("a large texture is scaled down", async () => {
  const wide = encode({ width: 4096, height: 2, channels: 3, data: new Uint8Array(4096 * 6).fill(77) });
  const document = await read({ "a.gltf": gltf(), "flag.bin": BIN, "skin.png": wide });
  const { width, data } = decode(pictureOf(await read({ "b.glb": await writeModel(document) })));
  expect([width, data[0]]).toEqual([2048, 77]);
});

test("no address or entity is followed", async () => {
  let calls = 0;
  const server = createServer((socket) => socket.destroy(void calls++)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/far`;
  const typed = (type) => collada().replace("<COLLADA", `<!DOCTYPE COLLADA ${type}><COLLADA`);
  try {
    for (const [files, message] of [
      [{ "a.gltf": gltf({ buffer: url }) }, "is an address, and none is ever fetched"],
      [{ "a.gltf": gltf({ image: url }) }, "is an address, and none is ever fetched"],
      [{ "a.dae": collada({ image: url }) }, "is an address, and none is ever fetched"],
      [{ "a.dae": collada().replace("#rig", `${url}#rig`) }, "is in another file"],
      [
        { "a.dae": typed(`[<!ENTITY far SYSTEM "${url}">]`).replace("skin.png", "&far;") },
        "declares entities",
      ],
    ])
      await expect(read({ ...files, ...BESIDE })).rejects.toThrow(message);
    expectFlag(await read({ "a.dae": typed(`SYSTEM "${url}"`), ...BESIDE }));
    expect(calls).toBe(0);
  } finally {
    server.close();
  }
});
