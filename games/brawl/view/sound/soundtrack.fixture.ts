import { readdir, readFile } from "node:fs/promises";
import { Music } from "./music.ts";
import { Soundtrack } from "./soundtrack.ts";

const CONTENT = new URL("../../content/", import.meta.url);

export const assets = {
  paths: (await readdir(CONTENT, { recursive: true })).map((path) => path.replaceAll("\\", "/")),
  json: async (path) => JSON.parse(await readFile(new URL(path, CONTENT), "utf8")),
};

/** A soundtrack whose speaker only takes notes. `follow` is one frame of a sixtieth of a second. */
export function recorder(files = assets) {
  const heard = { plays: [], tune: undefined, problems: [] };
  const music = new Music(files, (problem) => heard.problems.push(problem));
  let seconds = 0;
  const speaker = {
    play: (sound, options) => heard.plays.push({ sound, options, seconds }),
    setTune: (tune) => Object.assign(heard, { tune }),
  };
  const soundtrack = new Soundtrack(speaker, music, (x) => 0.5 + x / 24);
  return Object.assign(heard, {
    music,
    count: (sound) => heard.plays.filter((play) => play.sound === sound).length,
    follow(scene, phase = "playing") {
      seconds += 1 / 60;
      soundtrack.follow(scene, { match: 1, phase, deltaSeconds: 1 / 60 });
    },
  });
}
