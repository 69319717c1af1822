/** What the operator can do to players and rooms. Whatever cannot be undone is asked about first. */
import type { JSX } from "preact";
import {
  type Ban,
  Done,
  LONGEST_REASON,
  type RoomDetail,
  type Visitor,
} from "../../src/protocol/operator.ts";
import { Form } from "../kit/action.tsx";
import { closeDialog, Dialog } from "../kit/dialog.tsx";
import { notify } from "../kit/notices.tsx";
import { counted } from "../kit/wording.ts";
import { ask } from "./session.ts";
import { refresh } from "./watch.ts";

const LENGTHS = { "1": "An hour", "24": "A day", "168": "A week", "720": "30 days", "": "For good" };

async function perform(route: string, body: object | undefined, news: string): Promise<void> {
  const { unreached } = await ask(route, Done, body);
  closeDialog();
  if (unreached.length === 0) notify("news", news);
  else
    notify(
      "refusal",
      `${news} ${counted(unreached.length, "node")} did not answer, and will follow within 30 s.`,
    );
  await refresh();
}

function ReasonField({ autofocus = true }: { autofocus?: boolean }): JSX.Element {
  return (
    <label class="field">
      Reason, which they will see
      <input
        name="reason"
        dir="auto"
        maxLength={LONGEST_REASON}
        placeholder="Optional"
        autocomplete="off"
        autofocus={autofocus}
      />
    </label>
  );
}

export function KickDialog({
  node,
  client,
  name,
}: {
  node: string;
  client: number;
  name: string;
}): JSX.Element {
  return (
    <Dialog
      title={
        <>
          Kick <bdi>{name}</bdi>
        </>
      }
    >
      <p>They leave the room at once, and forfeit a match that is running. They may come back.</p>
      <Form
        submit="Kick"
        tone="danger"
        run={(field) =>
          perform("POST /kick", { node, client, reason: field("reason") }, "They were put out.")
        }
      >
        <ReasonField />
      </Form>
    </Dialog>
  );
}

export function CloseDialog({ node, room: { game, code } }: { node: string; room: RoomDetail }): JSX.Element {
  return (
    <Dialog title={`Close room ${code}`}>
      <p>Everyone leaves it at once. A match that is running is called off, and nobody loses by it.</p>
      <Form
        submit="Close the room"
        tone="danger"
        run={(field) =>
          perform("POST /close", { node, game, code, reason: field("reason") }, `Room ${code} was closed.`)
        }
      >
        <ReasonField />
      </Form>
    </Dialog>
  );
}

function SubjectSwitches({ user, address }: Visitor): JSX.Element {
  return (
    <div>
      {user && (
        <label class="switch">
          <input type="checkbox" name="userId" value={user.id} defaultChecked />
          <span class="lines">
            <span>
              The {user.guest ? "guest" : "account"} <bdi>{user.name}</bdi>
            </span>
            <small>This alone does not stop them from taking a new name.</small>
          </span>
        </label>
      )}
      {address && (
        <label class="switch">
          <input type="checkbox" name="address" value={address} defaultChecked={!user} />
          <span class="lines">
            The address {address}
            <small>This keeps out everyone who shares it.</small>
          </span>
        </label>
      )}
    </div>
  );
}

function SubjectFields(): JSX.Element {
  return (
    <>
      <label class="field">
        Name
        <input name="name" dir="auto" spellcheck={false} autocomplete="off" autofocus />
      </label>
      <label class="field">
        Address
        <input name="address" spellcheck={false} autocomplete="off" placeholder="203.0.113.7" />
      </label>
    </>
  );
}

/** With no visitor, it asks whom to ban. */
export function BanDialog({ visitor, name }: { visitor?: Visitor; name?: string }): JSX.Element {
  const run = (field: (name: string) => string): Promise<void> => {
    const given = ["userId", "name", "address"].map((key) => [key, field(key).trim() || undefined]);
    const terms = { playedAs: name, hours: Number(field("hours")) || undefined, reason: field("reason") };
    return perform("POST /bans", { ...Object.fromEntries(given), ...terms }, "The ban is in force.");
  };
  return (
    <Dialog
      title={
        name ? (
          <>
            Ban <bdi>{name}</bdi>
          </>
        ) : (
          "Ban a user or an address"
        )
      }
    >
      <p>They are put out of every room and the lobby, on every node.</p>
      <Form submit="Ban" tone="danger" run={run}>
        {visitor ? <SubjectSwitches {...visitor} /> : <SubjectFields />}
        <label class="field">
          For how long
          <select name="hours">
            {Object.entries(LENGTHS).map(([hours, label]) => (
              <option key={hours} value={hours} selected={hours === "24"}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <ReasonField autofocus={visitor !== undefined} />
      </Form>
    </Dialog>
  );
}

export function liftBan({ id }: Ban): Promise<void> {
  return perform(`DELETE /bans/${encodeURIComponent(id)}`, undefined, "The ban was lifted.");
}
