import { META, ROOT_SLOT } from "../sim/schema.ts";
import type { Simulation } from "../sim/simulation.ts";
import { State } from "../sim/state.ts";
import type { StoredEntity } from "./replay/frame-coder.ts";
import { describeSchema } from "./replay/stored-schema.ts";
import { Translation } from "./replay/translation.ts";

function storedEntity(state: State, slot: number): StoredEntity {
  const entity: StoredEntity = {
    born: 0,
    ordinal: 0,
    owner: 0,
    parent: 0,
    teleports: 0,
    components: [],
    rows: [],
  };
  for (const word of ["born", "ordinal", "owner", "parent", "teleports"] as const)
    entity[word] = state.metaOf(slot, META[word]);
  for (let index = state.nextComponent(slot, 0); index >= 0; index = state.nextComponent(slot, index + 1)) {
    const { words, texts, stride } = state.table(index);
    const [from, to] = [slot * stride, (slot + 1) * stride];
    entity.components.push(index);
    entity.rows[index] = {
      words: words.slice(from, to),
      texts: texts.slice(from, to),
      codedIn: 0,
      changedIn: 0,
    };
  }
  return entity;
}

/**
 * Puts a running world into another version of its game, matching components, fields and values by name as a replay
 * does. `to` must have been started: what its set-up gave the root and the old one lacks is kept.
 */
export function carryOver(from: Simulation, to: Simulation): void {
  const loaded = ({ game, world }: Simulation): Parameters<typeof describeSchema>[0] => ({
    game,
    content: world.content,
  });
  const { state } = to;
  const fresh = State.empty(state.schema);
  fresh.copyFrom(state);
  const entities = Array.from({ length: from.state.slotCount }, (_, slot) => storedEntity(from.state, slot));
  new Translation(
    describeSchema(loaded(from), () => true),
    loaded(to),
  ).read({ tick: from.state.tick, entities }, state);

  // What nobody has changed in the console follows the new rules' initial values.
  const variables = to.game.variables ? state.schema.indexOf(to.game.variables) : -1;
  for (
    let index = fresh.nextComponent(ROOT_SLOT, 0);
    index >= 0;
    index = fresh.nextComponent(ROOT_SLOT, index + 1)
  ) {
    if (state.has(ROOT_SLOT, index) && index !== variables) continue;
    state.setPresence(ROOT_SLOT, index, true);
    state.table(index).copyRow(ROOT_SLOT, fresh.table(index));
  }
}
