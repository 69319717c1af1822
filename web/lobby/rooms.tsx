import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { type ListedRoom, roomKey, roomPath } from "../../src/protocol/lobby.ts";
import { withName } from "../account/naming.tsx";
import { describeOptions, gameNamed, titleOf } from "../games/catalogue.ts";
import { CodeDialog } from "../games/code-dialog.tsx";
import { Cover } from "../games/cover.tsx";
import { useCell } from "../kit/cell.ts";
import { openDialog } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { Names } from "../kit/names.tsx";
import { Empty, Waiting } from "../kit/states.tsx";
import { picture } from "./lobby.ts";

const AT_A_TIME = 8;
const PHASES = { waiting: "Gathering", playing: "Playing", finished: "Between matches" };

const isJoinable = ({ kind, freeSeats }: ListedRoom): boolean => kind === "open" && freeSeats > 0;

function Room({ room }: { room: ListedRoom }): JSX.Element {
  const id = useId();
  const game = gameNamed(room.game);
  const people = room.players.filter(({ bot }) => !bot);
  const facts = [
    `${room.players.length} of ${room.seats} seats`,
    ...(room.spectators > 0 ? [`${room.spectators} watching`] : []),
    ...describeOptions(room.game, room.options),
  ];
  return (
    <li>
      {game && <Cover game={game} />}
      <div class="lines" id={id}>
        <b>
          {titleOf(room.game)}
          {people.length > 0 && " with "}
          <Names of={people} most={2} />
        </b>
        <small>
          <span class={`phase ${room.phase}`}>{PHASES[room.phase]}</span> · {facts.join(" · ")}
        </small>
      </div>
      <div class="row">
        <a class="button small" href={roomPath(room, true)} aria-describedby={id}>
          <Icon name="eye" />
          Watch
        </a>
        {isJoinable(room) && (
          <button
            type="button"
            class="main small"
            aria-describedby={id}
            onClick={() => withName(() => location.assign(roomPath(room)))}
          >
            Join
          </button>
        )}
      </div>
    </li>
  );
}

export function Rooms(): JSX.Element {
  const known = useCell(picture.rooms);
  const [most, setMost] = useState(AT_A_TIME);
  const rooms = [...(known?.values() ?? [])]
    .filter(({ game }) => gameNamed(game)?.playable)
    .sort((one, other) => Number(isJoinable(other)) - Number(isJoinable(one)));
  return (
    <section class="rooms" aria-labelledby="rooms-title">
      <header>
        <h2 id="rooms-title">Rooms</h2>
        <button type="button" class="small" onClick={() => openDialog(<CodeDialog />)}>
          <Icon name="door" />
          Join by code
        </button>
      </header>
      <div class="panel">
        {!known && <Waiting>Looking for rooms…</Waiting>}
        {known && rooms.length === 0 && (
          <Empty icon="door" title="No public rooms yet">
            Open one with New room, and anyone here can drop in.
          </Empty>
        )}
        {rooms.length > 0 && (
          <ul class="rows">
            {rooms.slice(0, most).map((room) => (
              <Room key={roomKey(room)} room={room} />
            ))}
          </ul>
        )}
        {rooms.length > most && (
          <button type="button" class="more" onClick={() => setMost(most + 3 * AT_A_TIME)}>
            More rooms ({rooms.length - most})
          </button>
        )}
      </div>
    </section>
  );
}
