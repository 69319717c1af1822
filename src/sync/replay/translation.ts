import { type ChoiceForm, choiceForms } from "../../sim/choice-form.ts";
import type { AnyComponent } from "../../sim/component.ts";
import { MAX_SLOTS } from "../../sim/entity.ts";
import type { LoadedGame } from "../../sim/game.ts";
import { META, Seat, slotOfSeat } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import { ReplayError } from "./chunks.ts";
import { type Copy, copyFields, type Surroundings } from "./field-translation.ts";
import { type FrameCoder, MOST_WORDS, type StoredEntity } from "./frame-coder.ts";
import { renumbering } from "./legend-translation.ts";
import type { StoredSchema } from "./stored-schema.ts";

/** Tables have a row for every slot up to their last, so a few entities in high slots can take a great deal. */
const MOST_TABLE_WORDS = MOST_WORDS * 4;
const MOST_GONE = 16;

interface Target {
  readonly index: number;
  readonly copies: readonly Copy[];
}

/** Reads stored frames into the state of today's game, matching components, fields and values by name. */
export class Translation implements Surroundings {
  /** Some of the names that the frames so far have held, and that the game no longer has. */
  readonly gone = new Set<string>();
  private readonly title: string;
  private readonly storedSeats: number;
  private readonly seats: number;
  /** By stored component. */
  private readonly targets: readonly (Target | undefined)[];

  constructor(stored: StoredSchema, { game, content }: LoadedGame) {
    const legends = game.legends?.(content) ?? [];
    const forms = choiceForms({ game, content });
    this.title = game.title;
    this.storedSeats = stored.seatCount;
    this.seats = game.schema.seatCount;
    const unmatched = new Map(game.schema.components.map((component) => [component.name, component]));
    this.targets = stored.components.map((source) => {
      const component = unmatched.get(source.name);
      if (!component) return undefined;
      unmatched.delete(source.name);
      const copy = copyFields(source.fields, component.fields, this);
      const form = component === game.options ? forms.options : component === game.picks && forms.picks;
      const checks = form ? this.contentChecks(component, form) : [];
      const copies = [copy, ...renumbering(source, component, legends, this), ...checks];
      return { index: game.schema.indexOf(component), copies };
    });
  }

  /** Spawned entities follow the seats, so they move when the number of seats does. */
  slotToday(slot: number): number {
    if (slot <= this.storedSeats) return slot <= this.seats ? slot : -1;
    const moved = slot - this.storedSeats + this.seats;
    return moved < MAX_SLOTS ? moved : -1;
  }

  noteGone(name: string): void {
    if (name !== "" && this.gone.size < MOST_GONE) this.gone.add(name);
  }

  /** Replaces `state` with the frame. */
  read(frame: Pick<FrameCoder, "tick" | "entities">, state: State): void {
    const { schema } = state;
    for (let slot = 0; slot < state.slotCount; slot++) if (state.isAlive(slot)) state.clearSlot(slot);
    state.tick = frame.tick;
    for (const [storedSlot, entity] of frame.entities.entries()) {
      if (entity.born === 0) continue;
      const slot = this.slotToday(storedSlot);
      if (slot < 0 || entity.owner > this.seats) {
        throw this.incompatible(storedSlot > this.storedSeats && slot < 0 ? "entities" : "players");
      }
      this.readEntity(entity, state, slot);
      if (slot < slotOfSeat(0) || slot > this.seats) continue;
      // A `Player` is bound to these, whatever the file says.
      for (const own of [Seat, schema.input, schema.lastInput]) state.table(schema.indexOf(own)).reach(slot);
      // Frames are not ticks, so no button counts as just pressed.
      state.table(schema.indexOf(schema.lastInput)).copyRow(slot, state.table(schema.indexOf(schema.input)));
    }
  }

  private readEntity(entity: StoredEntity, state: State, slot: number): void {
    state.setMeta(slot, META.born, entity.born);
    state.setMeta(slot, META.ordinal, entity.ordinal);
    state.setMeta(slot, META.owner, entity.owner);
    state.setMeta(slot, META.parent, entity.parent && this.slotToday(entity.parent - 1) + 1);
    state.setMeta(slot, META.teleports, entity.teleports);
    for (const component of entity.components) {
      const target = this.targets[component];
      const row = entity.rows[component];
      if (!target || !row) continue;
      const table = state.table(target.index);
      const growth = (slot + 1) * table.stride - table.words.length;
      if (
        growth > 0 &&
        state.tables.reduce((sum, { words }) => sum + words.length, growth) > MOST_TABLE_WORDS
      ) {
        throw this.incompatible("entities");
      }
      const at = table.reach(slot);
      state.setPresence(slot, target.index, true);
      for (const copy of target.copies) copy(row, 0, table, at);
    }
  }

  /** A choice among the content is stored as text, and stays as it was. It is noted if that content is gone. */
  private contentChecks({ layout }: AnyComponent, { lists }: ChoiceForm): Copy[] {
    return layout.members.flatMap(({ key, field, offset }): Copy[] => {
      if (field.shape.kind !== "string") return [];
      const names = new Set<unknown>(
        lists.find((list) => list.key === key)?.values.map(({ value }) => value),
      );
      const check: Copy = (_row, _from, store, at) => {
        const name = field.read(store, at + offset);
        if (!names.has(name)) this.noteGone(String(name));
      };
      return [check];
    });
  }

  private incompatible(what: string): ReplayError {
    return new ReplayError("incompatible", `The replay has more ${what} than ${this.title} can hold today.`);
  }
}
