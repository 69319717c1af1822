import { Command } from "commander";
import { listContent, openContent, versionWith } from "../server/content.ts";
import { loadGame } from "../sim/game.ts";
import { MOST_FILE_BYTES, type Problem, ReplayError } from "../sync/replay/chunks.ts";
import { Replay } from "../sync/replay/replay.ts";
import { timeText } from "../sync/replay/time-text.ts";
import { type Mismatch, type Verification, verifyReplay } from "../sync/replay/verify.ts";
import { shippedGames } from "../tools/built-game.ts";
import { readAtMost } from "../tools/disk-files.ts";
import { openGame } from "../tools/open-game.ts";
import { messageOf } from "../wire/message-of.ts";
import { withMounts } from "./content-argument.ts";
import { plain } from "./plain-text.ts";

interface Flags {
  readonly game?: string;
  readonly content?: readonly string[];
  readonly json?: boolean;
}

interface Report extends Partial<Omit<Verification, "damage">> {
  readonly status: "verified" | "mismatch" | "other-version" | "other-game" | "unreadable" | Problem;
  readonly message: string;
  readonly game?: string;
  readonly version?: string;
}

function describe(
  { tick, entity, field, expected, actual, error, in: part }: Mismatch,
  agreed: number,
): string {
  const cause = {
    state: `entity ${entity}, ${field} is ${JSON.stringify(expected)} in the file, but its records give ${JSON.stringify(actual)}`,
    hash: `the host's hash is ${expected}, but the records give ${actual}`,
    result: "the result in the file is not the one that the rules give",
    rules: `the rules failed on its records: ${error}`,
  }[part];
  const before = agreed > 0 && agreed < tick ? ` It agrees up to tick ${agreed}.` : "";
  return plain(`The replay first differs at tick ${tick} (${timeText(tick)}): ${cause}.${before}`);
}

async function judge(replay: Replay, { game: gamePath, content }: Flags): Promise<Report> {
  const { game, version } = replay.header;
  if (gamePath === undefined && !(await shippedGames()).has(game)) {
    const message = `This is a replay of "${game}", which does not come with Trifulca. Give its folder with --game.`;
    return { status: "other-game", message };
  }
  const built = await openGame(gamePath ?? game, { page: false });
  if (built.rules.name !== game) {
    return { status: "other-game", message: `This is a replay of "${game}", not of "${built.rules.name}".` };
  }
  const [mounted = built] = await withMounts([built], content);
  const assets = await openContent(mounted);
  const ours = content ? versionWith(built.version, await listContent(assets)) : built.version;
  if (ours !== version) {
    const message =
      `The replay was recorded with version ${version} of ${game}'s rules, and this is version ${ours}. ` +
      "Verifying needs the same version of the rules, the content and the engine, and any --content that the server had. It can still be watched.";
    return { status: "other-version", message };
  }
  const { damage, ...found } = verifyReplay(replay, await loadGame(built.rules, assets));
  const { ticks, states, hashes, mismatch } = found;
  if (mismatch) return { status: "mismatch", message: describe(mismatch, ticks), ...found };
  const extent = `${ticks} ticks (${timeText(ticks)}) of ${game}, with ${states} states and ${hashes} hashes`;
  if (damage) {
    const message = `${damage.message} ${ticks > 0 ? `It verifies as far as it goes: ${extent}.` : "No tick of it could be verified."}`;
    return { status: damage.problem, message, ...found };
  }
  const rest = replay.ending?.stopped ? " The match went on, but its recording stopped at the limit." : "";
  return { status: "verified", message: `Verified ${extent}.${rest}`, ...found };
}

async function examine(path: string, flags: Flags): Promise<Report> {
  let file: Uint8Array;
  try {
    file = await readAtMost(path, MOST_FILE_BYTES + 1);
  } catch (error) {
    return { status: "unreadable", message: messageOf(error) };
  }
  try {
    const replay = new Replay(file);
    const { game, version } = replay.header;
    return { game, version, ...(await judge(replay, flags)) };
  } catch (error) {
    if (error instanceof ReplayError) return { status: error.problem, message: error.message };
    throw error;
  }
}

async function verify(path: string, flags: Flags): Promise<void> {
  const report = await examine(path, flags);
  const ok = report.status === "verified";
  if (flags.json) console.log(JSON.stringify({ ok, ...report }));
  else if (ok) console.log(report.message);
  if (!ok) throw new Error(report.message);
}

export const replayCommand = new Command("replay")
  .description("work with replay files")
  .addCommand(
    new Command("verify")
      .description("run a replay's match again, and check its states, hashes and result")
      .argument("<file>", "a downloaded replay")
      .option("--game <path>", "the game's folder (default: the shipped game that the replay names)")
      .option("--content <path...>", "the folders or packs that the server had mounted, in its order")
      .option("--json", "print the report as one JSON object")
      .action(verify),
  );
