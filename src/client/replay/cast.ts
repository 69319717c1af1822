import type { Chosen } from "../../sim/choice-form.ts";
import type { AnyChoices } from "../../sim/choices.ts";
import type { Entity } from "../../sim/entity.ts";
import type { Scene } from "../../sync/scene.ts";
import type { PageParts } from "../page.ts";
import { seatColour } from "../seat-colour.ts";

export interface CastMember {
  readonly seat: number;
  readonly name: string;
  readonly colour: string;
  /** The view's few words about them, as of the moment shown. */
  readonly summary: string;
}

function chosenOn(scene: Scene, entity: Entity, choices: AnyChoices | undefined): Chosen {
  const values = choices && scene.find(entity, choices);
  return Object.fromEntries(
    Object.keys(choices?.fields ?? {}).flatMap((key) => {
      const value = values?.[key];
      const isChoice = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
      return isChoice ? [[key, value]] : [];
    }),
  );
}

/** Who is seated at the moment being shown. It comes from the states, so a replay with no ending has one too. */
export class Cast {
  /** It is replaced only when it changes. */
  members: readonly CastMember[] = [];
  private readonly parts: PageParts;
  private followed: { scene: Scene; tick: number; withSummaries: boolean } | undefined;

  constructor(parts: PageParts) {
    this.parts = parts;
  }

  follow(scene: Scene, withSummaries: boolean): void {
    const { followed } = this;
    const { tick } = scene;
    if (followed?.scene === scene && followed.tick === tick && followed.withSummaries === withSummaries)
      return;
    this.followed = { scene, tick, withSummaries };
    const { view, renderer } = this.parts;
    const options = chosenOn(scene, scene.root, view.game.options);
    const members = scene.players.map(({ seat, name, entity }) => ({
      seat,
      name,
      colour: seatColour(view, seat, chosenOn(scene, entity, view.game.picks), options),
      summary: (withSummaries && renderer.summary?.(scene, seat)) || "",
    }));
    if (JSON.stringify(members) !== JSON.stringify(this.members)) this.members = members;
  }
}
