import type { Fields } from "../wire/field.ts";
import type { AnyComponent } from "./component.ts";
import { Queued } from "./event.ts";
import type { GameDefinition } from "./game.ts";
import { Focus, Nimbus } from "./interest.ts";
import { Lag } from "./lag.ts";
import { Locator, Place } from "./locator.ts";
import { Mirrored, Passive, Riding, SentTo } from "./marks.ts";
import { Schema } from "./schema.ts";
import type { SyncSettings } from "./sync-settings.ts";
import { ZoneName } from "./zone-plan.ts";

type Refuse = (problem: string) => never;

function checkSpace(
  { position, components, interest, zones }: GameDefinition<Fields, unknown>,
  sync: SyncSettings,
  refuse: Refuse,
): void {
  const drawsApart = sync.predict === "own" && (components.includes(Riding) || components.includes(Passive));
  if (!position && (interest || zones || drawsApart))
    refuse("interest, zones, Riding and Passive need position: the component that has an entity's x and y");
  if (position && !(components.includes(position) && Locator.of(position, 0)))
    refuse(`position must be one of its components, with number fields x and y; "${position.name}" is not`);
  if (!interest) return;
  const { cellSize, hysteresis = 0, bytesPerSecond = 1 } = interest;
  if (!(cellSize > 0 && hysteresis >= 0 && bytesPerSecond > 0))
    refuse("interest needs a cellSize and any bytesPerSecond above 0, and a hysteresis of 0 or more");
}

/** Numbers a game's components, with those of the engine's that its features need, and refuses features that do not go together. */
export function schemaOf<I extends Fields, Content>(
  definition: GameDefinition<I, Content>,
  sync: SyncSettings,
  refuse: Refuse,
): Schema<I> {
  const {
    components,
    effects = [],
    events = [],
    options,
    picks,
    interest,
    zones,
    team,
    position,
  } = definition;
  const predicts = sync.lockstep ? "world" : sync.predict;
  const secret = components.find(({ audience }) => audience === "owner" || audience === "team");
  const withheld = interest
    ? "interest"
    : zones
      ? "zones"
      : secret && `the secret component "${secret.name}"`;
  if (withheld && predicts === "world")
    refuse(
      `${withheld} cannot go with clients that run the whole world; use snapshots({ predict: "own" }) or "none"`,
    );
  if (!team && (interest?.sharedByTeam || components.some(({ audience }) => audience === "team")))
    refuse("it shows something to a team, so it needs team(world, player)");
  checkSpace(definition, sync, refuse);

  const implied: (AnyComponent | undefined)[] = [options, picks, definition.variables];
  if (events.length > 0) implied.push(Queued, SentTo, ...events.map(({ component }) => component));
  if (interest) implied.push(Focus, Nimbus, Place);
  if (zones) implied.push(Mirrored, SentTo, ZoneName, Place);
  if (sync.rewindMs > 0) implied.push(Lag);
  return new Schema({
    input: definition.input,
    components: [
      ...components,
      ...[...new Set(implied)].flatMap((each) => (each && !components.includes(each) ? each : [])),
    ],
    effects: effects.map(({ component }) => component),
    seatCount: definition.players.max,
    predicts,
    filtered: Boolean(interest || secret) || predicts === "own",
    zoned: zones !== undefined,
    position,
  });
}
