/** The rooms with their players, those in the lobby, and the bans. */
import type { ComponentChildren, JSX } from "preact";
import { roomPath } from "../../src/protocol/lobby.ts";
import type { Ban, NodeView, RoomClient, RoomDetail, Some, Visitor } from "../../src/protocol/operator.ts";
import { Action } from "../kit/action.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { useCell } from "../kit/cell.ts";
import { openDialog } from "../kit/dialog.tsx";
import { Icon, type IconName } from "../kit/icon.tsx";
import { Empty } from "../kit/states.tsx";
import { ago, counted } from "../kit/wording.ts";
import { BanDialog, CloseDialog, KickDialog, liftBan } from "./deeds.tsx";
import { figure, percent, span } from "./figures.ts";
import { NodeName } from "./nodes.tsx";
import { type Picture, search } from "./watch.ts";

const LINK_NAMES: Readonly<Record<string, string>> = { ws: "WebSocket", rtc: "WebRTC", udp: "UDP" };
const POOR = { rttMs: 200, loss: 0.05 };

interface ListingProps {
  readonly title: string;
  readonly icon: IconName;
  readonly none: string;
  readonly parts: readonly Some<unknown>[];
  readonly button?: ComponentChildren;
  readonly children: ComponentChildren;
}

function Listing({ title, icon, none, parts, button, children }: ListingProps): JSX.Element {
  const total = parts.reduce((sum, part) => sum + part.total, 0);
  const shown = parts.reduce((sum, part) => sum + part.first.length, 0);
  const isSearched = useCell(search).trim() !== "";
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>
          {title} <span class="chip">{figure(total)}</span>
        </h2>
        {button}
      </header>
      {total === 0 ? (
        <Empty icon={icon} title={isSearched ? "Nothing matches" : none} />
      ) : (
        <ul class="rows">{children}</ul>
      )}
      {shown < total && <p class="faint rest">Search to find the other {figure(total - shown)}.</p>}
    </section>
  );
}

function Opener({
  dialog,
  of,
  children,
}: {
  dialog: JSX.Element;
  of: string;
  children: string;
}): JSX.Element {
  return (
    <button
      type="button"
      class="small quiet"
      aria-label={`${children} ${of}`}
      onClick={() => openDialog(dialog)}
    >
      {children}
    </button>
  );
}

function Person({ name, visitor, role }: { name: string; visitor: Visitor; role?: string }): JSX.Element {
  const { user, address } = visitor;
  const kind = user ? (user.guest ? "guest" : "account") : "no user";
  return (
    <>
      <Avatar name={name} />
      <div class="lines">
        <bdi class="name">{name}</bdi>
        <small>
          {role && `${role} · `}
          {kind} {user && user.name !== name && <bdi>{user.name}</bdi>}
          {address && ` · ${address}`}
        </small>
      </div>
    </>
  );
}

function ClientRow({ node, client }: { node: string; client: RoomClient }): JSX.Element {
  const { id, names, user, link } = client;
  const name = names.join(", ") || (user?.name ?? "A spectator");
  const isPoor = !link || link.rttMs >= POOR.rttMs || link.loss >= POOR.loss;
  return (
    <li>
      <Person name={name} visitor={client} role={names.length === 0 ? "watching" : undefined} />
      <div class="link">
        <span class={isPoor ? "poor" : undefined}>
          {link ? `${link.rttMs} ms${link.loss >= 0.005 ? ` · ${percent(link.loss)} lost` : ""}` : "away"}
        </span>
        {link && <small>{LINK_NAMES[link.kind] ?? link.kind}</small>}
      </div>
      <div class="row">
        <Opener of={name} dialog={<KickDialog node={node} client={id} name={name} />}>
          Kick
        </Opener>
        <Opener of={name} dialog={<BanDialog visitor={client} name={name} />}>
          Ban
        </Opener>
      </div>
    </li>
  );
}

function RoomCard({
  node,
  room,
  picture,
}: {
  node: NodeView;
  room: RoomDetail;
  picture: Picture;
}): JSX.Element {
  const { title, code, phase, bots, clients } = room;
  return (
    <li class="room">
      <header>
        <h3>
          {title} <span>{code}</span>
        </h3>
        <span class={`chip live ${phase === "playing" ? "good" : "idle"}`}>{phase}</span>
        {bots > 0 && <small>{counted(bots, "computer")}</small>}
        {picture.nodes.length > 1 && <NodeName node={node} traces={picture.traces} />}
        <div class="row">
          <a
            class="button small quiet"
            href={roomPath(room, true)}
            target="_blank"
            rel="noopener"
            aria-label={`Watch ${code}`}
          >
            Watch
          </a>
          <Opener of={code} dialog={<CloseDialog node={node.id} room={room} />}>
            Close
          </Opener>
        </div>
      </header>
      <ul class="rows">
        {clients.map((client) => (
          <ClientRow key={client.id} node={node.id} client={client} />
        ))}
      </ul>
    </li>
  );
}

export function RoomList(picture: Picture): JSX.Element {
  const { nodes } = picture;
  return (
    <Listing
      title="Rooms"
      icon="door"
      none="No room is open"
      parts={nodes.flatMap(({ report }) => report?.rooms ?? [])}
    >
      {nodes.flatMap((node) =>
        node.report?.rooms.first.map((room) => (
          <RoomCard key={`${node.id} ${room.game} ${room.code}`} {...{ node, room, picture }} />
        )),
      )}
    </Listing>
  );
}

export function LobbyList({ nodes }: Picture): JSX.Element {
  return (
    <Listing
      title="In the lobby"
      icon="chat"
      none="Nobody is in the lobby"
      parts={nodes.flatMap(({ report }) => report?.lobby ?? [])}
    >
      {nodes.flatMap(({ id, report }) =>
        report?.lobby.first.map((visitor) => {
          const name = visitor.user?.name ?? "";
          return (
            <li key={`${id} ${visitor.user?.id} ${visitor.address}`}>
              <Person name={name} visitor={visitor} />
              <Opener of={name} dialog={<BanDialog visitor={visitor} name={name} />}>
                Ban
              </Opener>
            </li>
          );
        }),
      )}
    </Listing>
  );
}

function BanRow({ ban }: { ban: Ban }): JSX.Element {
  const { name, address, reason, createdAtMs, expiresAtMs } = ban;
  return (
    <li>
      {address ? (
        <span class="avatar address">
          <Icon name="network" />
        </span>
      ) : (
        <Avatar name={name} />
      )}
      <div class="lines">
        <span>
          <bdi class="name">{address ?? name}</bdi>{" "}
          {address && name && (
            <small>
              of <bdi>{name}</bdi>
            </small>
          )}
        </span>
        {reason && <bdi class="why">{reason}</bdi>}
        <small>
          {ago(createdAtMs)} ·{" "}
          {expiresAtMs === null ? "for good" : `${span((expiresAtMs - Date.now()) / 1000)} left`}
        </small>
      </div>
      <Action class="small quiet" label={`Unban ${address ?? name}`} run={() => liftBan(ban)}>
        Unban
      </Action>
    </li>
  );
}

export function BanList({ bans }: Picture): JSX.Element {
  const button = (
    <button type="button" class="small" onClick={() => openDialog(<BanDialog />)}>
      <Icon name="plus" />
      New ban
    </button>
  );
  return (
    <Listing title="Bans" icon="check" none="Nobody is banned" parts={[bans]} button={button}>
      {bans.first.map((ban) => (
        <BanRow key={ban.id} ban={ban} />
      ))}
    </Listing>
  );
}
