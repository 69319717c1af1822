import type { JsonChange, JsonDraft } from "trifulca/client";
import type { Rig, RigClip } from "trifulca/models";
import { type FighterFile, fighterFile } from "../rules/content/fighter-file.ts";
import { buildFighter } from "../rules/content/fighter-kind.ts";
import { parseFile } from "../rules/content/parse.ts";
import type { FighterKind, State } from "../rules/index.ts";
import { messageOf } from "../rules/message-of.ts";

/** A draft as the rules would play it. */
export interface Built {
  readonly file: FighterFile;
  readonly kind: FighterKind;
}

/** Metres from the feet. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Bone extends Spot {
  readonly name: string;
}

/** Works out each pose once, so that the whole fighter can be built again for every step of a drag. */
function remembering({ nodes, clips }: Rig): Rig {
  const remember = (clip: RigClip): RigClip => {
    const poses = new Map<number, number[]>();
    return {
      seconds: clip.seconds,
      positions(names, seconds) {
        const all = poses.get(seconds) ?? clip.positions(nodes, seconds);
        poses.set(seconds, all);
        const positions: number[] = [];
        for (const name of names) {
          const at = 3 * nodes.indexOf(name);
          positions.push(all[at] ?? 0, all[at + 1] ?? 0, all[at + 2] ?? 0);
        }
        return positions;
      },
    };
  };
  return { nodes, clips: new Map([...clips].map(([name, clip]) => [name, remember(clip)])) };
}

/** A fighter's draft with its model. Only changes that the rules would load get into it. */
export class EditedFighter {
  readonly rig: Rig;
  private last: { readonly text: string; readonly built: Built | Error } | undefined;

  constructor(
    readonly folder: string,
    readonly draft: JsonDraft,
    rig: Rig,
  ) {
    this.rig = remembering(rig);
  }

  /** An error if the file was broken on disk, or no longer fits the model. */
  get built(): Built | Error {
    const { text } = this.draft;
    if (this.last?.text !== text) this.last = { text, built: this.build(() => this.draft.json) };
    return this.last.built;
  }

  /** Makes the changes, or returns why the rules refuse them. */
  change(changes: readonly JsonChange[], gesture?: unknown): string | undefined {
    const built = this.build(() => this.draft.preview(changes));
    if (built instanceof Error) return built.message.replaceAll(`${this.draft.path}: `, "");
    this.draft.edit(changes, gesture);
    this.last = { text: this.draft.text, built };
    return undefined;
  }

  /** Every node of the model that a capsule could follow, in one tick of a state. */
  bonesAt({ clip: name, poses }: State, tick: number): Bone[] {
    const { nodes, clips } = this.rig;
    const clip = clips.get(name);
    const places = clip?.positions(nodes, (clip.seconds * tick) / poses.last) ?? [];
    return nodes.map((name, at) => ({ name, x: places[3 * at + 2] ?? 0, y: places[3 * at + 1] ?? 0 }));
  }

  private build(read: () => unknown): Built | Error {
    try {
      const json = read();
      return {
        kind: buildFighter(this.folder, json, this.rig),
        file: parseFile(fighterFile, this.draft.path, json),
      };
    } catch (error) {
      return new Error(messageOf(error));
    }
  }
}
