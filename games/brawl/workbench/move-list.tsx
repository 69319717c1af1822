/** @jsxImportSource preact */
import type { JSX } from "preact";
import type { MoveGroup } from "../rules/content/states.ts";
import type { FighterKind, Move } from "../rules/index.ts";

const GROUPS: readonly (readonly [MoveGroup, string])[] = [
  ["ground", "On the ground"],
  ["aerial", "In the air"],
  ["special", "Specials"],
  ["throw", "Throws"],
];

/** The first tick in which a move can hit. */
export function startupOf({ hitboxes, throw: thrown }: Move): number | undefined {
  return hitboxes.length > 0 ? Math.min(...hitboxes.map(({ fromTick }) => fromTick)) : thrown?.tick;
}

function damageOf({ hitboxes, throw: thrown }: Move): string {
  const most = Math.max(thrown?.damage ?? 0, ...hitboxes.map(({ damage }) => damage));
  return most > 0 ? `${most}%` : "";
}

export function MoveList({
  kind,
  current,
  onPick,
}: {
  kind: FighterKind;
  current: string;
  onPick(name: string): void;
}): JSX.Element {
  return (
    <nav class="moves" aria-label="Moves">
      {GROUPS.map(([group, title]) => (
        <section key={group}>
          <h3>
            {title}
            <small title="The first tick in which it hits">tick</small>
            <small title="Its hardest blow">dmg</small>
          </h3>
          {kind.states.map(
            ({ name, move }) =>
              move?.group === group && (
                <button
                  type="button"
                  key={name}
                  aria-label={name}
                  aria-current={name === current}
                  onClick={() => onPick(name)}
                >
                  <span>{name}</span>
                  <small>{startupOf(move)}</small>
                  <small>{damageOf(move)}</small>
                </button>
              ),
          )}
        </section>
      ))}
    </nav>
  );
}
