/** What is under way for this user, on every page: invitations, a search, a seat, and trouble with the connection. */
import type { ComponentChildren, JSX } from "preact";
import {
  INVITATION_MS,
  type Invitation,
  type RoomAddress,
  roomPath,
  type Search,
} from "../../src/protocol/lobby.ts";
import { describeOptions, titleOf } from "../games/catalogue.ts";
import { Action, Form } from "../kit/action.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { useCell } from "../kit/cell.ts";
import { closeDialog, Dialog, openDialog } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { Spinner } from "../kit/states.tsx";
import { useNow } from "../kit/use-now.ts";
import { clock } from "../kit/wording.ts";
import { focusHeading } from "../router.tsx";
import { destination, lobby, picture } from "./lobby.ts";
import { muted } from "./muting.ts";

interface TicketProps {
  /** It calls for an answer. */
  readonly urgent?: boolean;
  readonly badge: ComponentChildren;
  readonly title: ComponentChildren;
  readonly detail?: ComponentChildren;
  readonly children?: ComponentChildren;
}

function Ticket({ urgent, badge, title, detail, children }: TicketProps): JSX.Element {
  return (
    <li class={urgent ? "ticket urgent" : "ticket"}>
      {badge}
      <div class="lines">
        <b>{title}</b>
        {detail && <small>{detail}</small>}
      </div>
      {children && <div class="stub">{children}</div>}
    </li>
  );
}

function InvitationTicket({
  invitation,
  isSent,
  atMs,
}: {
  invitation: Invitation;
  isSent: boolean;
  atMs: number;
}): JSX.Element {
  const { id, game, state, options, expiresInMs } = invitation;
  const { name } = isSent ? invitation.to : invitation.from;
  const leftMs = atMs + expiresInMs - useNow();
  const answer = (type: "accept" | "decline" | "cancel") => () =>
    lobby.ask({ type, invitation: id }).then(focusHeading);
  const terms = [...(invitation.private ? ["Private"] : []), ...describeOptions(game, options)].join(" · ");
  const who = <bdi>{name}</bdi>;
  const canAccept = !isSent && state === "open";
  return (
    <Ticket
      urgent={canAccept}
      badge={<Avatar name={name} />}
      title={
        isSent ? (
          <>
            You invited {who} to {titleOf(game)}
          </>
        ) : (
          <>
            {who} invites you to {titleOf(game)}
          </>
        )
      }
      detail={
        <>
          <span role="status">
            {state === "open" ? (
              terms
            ) : (
              <em>
                {who} {state === "left" ? "has left" : "is busy"}
              </em>
            )}
          </span>
          <progress aria-label="Time left to answer" max={INVITATION_MS} value={leftMs} />
        </>
      }
    >
      {canAccept && (
        <Action class="main small" label={`Accept ${name}'s invitation`} run={answer("accept")}>
          Accept
        </Action>
      )}
      {isSent ? (
        <Action class="small" label={`Cancel the invitation to ${name}`} run={answer("cancel")}>
          Cancel
        </Action>
      ) : (
        <Action class="small" label={`Decline ${name}'s invitation`} run={answer("decline")}>
          Decline
        </Action>
      )}
    </Ticket>
  );
}

function SearchTicket({ game, waitedMs, rating, range, others }: Search): JSX.Element {
  const span =
    range === undefined
      ? "Any rating"
      : `Ratings ${Math.round(rating - range)}–${Math.round(rating + range)}`;
  return (
    <Ticket
      badge={<Spinner />}
      title={`Looking for a match of ${titleOf(game)}`}
      detail={`${clock(waitedMs / 1000)} · ${span} · ${others === 0 ? "nobody else is looking yet" : `${others} more looking`}`}
    >
      <Action
        class="small"
        label="Cancel the search"
        run={() => lobby.ask({ type: "stopSearch" }).then(focusHeading)}
      >
        Cancel
      </Action>
    </Ticket>
  );
}

function SeatTicket({ room }: { room: RoomAddress }): JSX.Element {
  const confirm = (
    <Dialog title="Give up your seat?">
      <p>If a match is under way, leaving it counts as a loss.</p>
      <Form
        submit="Give up the seat"
        tone="danger"
        run={() => lobby.ask({ type: "leaveRoom" }).then(closeDialog)}
      />
    </Dialog>
  );
  return (
    <Ticket
      urgent
      badge={<Icon name="door" />}
      title={`You have a seat in ${titleOf(room.game)}`}
      detail={`Room ${room.code}`}
    >
      <a class="button main small" href={roomPath(room)}>
        Go back
      </a>
      <button type="button" class="small" onClick={() => openDialog(confirm)}>
        Leave
      </button>
    </Ticket>
  );
}

export function ConnectionBar(): JSX.Element {
  const standing = useCell(lobby.standing);
  return (
    <div role="status">
      {standing.is === "lost" && (
        <p class="notice refusal">
          <Spinner />
          <span>Connection lost. Reconnecting…</span>
        </p>
      )}
      {standing.is === "refused" && (
        <p class="notice refusal">
          <Icon name="warning" />
          <span>{standing.reason || "The lobby turned this page away."}</span>
          <button type="button" class="small" onClick={() => location.reload()}>
            Reload
          </button>
        </p>
      )}
    </div>
  );
}

export function Tickets(): JSX.Element | null {
  const { received, sent, search, room, atMs } = useCell(picture.yours);
  const [names, next] = [useCell(muted), useCell(destination)];
  const heard = received.filter(({ from }) => !names.includes(from.name));
  if (!next && !room && !search && heard.length + sent.length === 0) return null;
  return (
    <section class="tickets" aria-label="Invitations and waits">
      <ul>
        {next ? (
          <Ticket urgent badge={<Spinner />} title={`Opening ${titleOf(next.game)}…`}>
            <a class="button small" href={roomPath(next)}>
              Open
            </a>
          </Ticket>
        ) : (
          <>
            {room && <SeatTicket room={room} />}
            {heard.map((each) => (
              <InvitationTicket key={each.id} invitation={each} isSent={false} atMs={atMs} />
            ))}
            {search && <SearchTicket {...search} />}
            {sent.map((each) => (
              <InvitationTicket key={each.id} invitation={each} isSent atMs={atMs} />
            ))}
          </>
        )}
      </ul>
    </section>
  );
}
