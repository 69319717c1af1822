import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { SHORTEST_PASSWORD, type User } from "../../src/protocol/accounts.ts";
import { Action, Form } from "../kit/action.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { useCell } from "../kit/cell.ts";
import { closeDialog, Dialog, openDialog } from "../kit/dialog.tsx";
import { notify } from "../kit/notices.tsx";
import { useNow } from "../kit/use-now.ts";
import { focusHeading, go, Link, PageHeading, playerAddress } from "../router.tsx";
import { NameField, PasswordField } from "./fields.tsx";
import { changeAccount, me } from "./me.ts";

const RULE = `At least ${SHORTEST_PASSWORD} characters. A forgotten password cannot be reset.`;

function Box({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <section class="panel stack" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

function done(news: string): void {
  notify("news", news);
  focusHeading();
  scrollTo(0, 0);
}

/** The server holds its answer back after wrong passwords. This says so, once the wait is long enough to wonder. */
function Delay(): JSX.Element {
  const [sinceMs] = useState(Date.now);
  const seconds = Math.floor((useNow() - sinceMs) / 1000);
  return (
    <p class="faint" role="status">
      {seconds > 0 && "Each wrong password makes the next try wait longer. Nobody is locked out. "}
      {seconds > 0 && <b aria-hidden="true">{seconds} s</b>}
    </p>
  );
}

function Register({ guest }: { guest: User | null }): JSX.Element {
  const register = async (field: (name: string) => string): Promise<void> => {
    await changeAccount("POST /api/accounts", { name: field("name"), password: field("password") });
    done("Your account is ready.");
  };
  return (
    <Box title={guest ? "Keep your name" : "New here?"}>
      <p>
        {guest
          ? "Add a password, and your name, ratings and matches are yours on any device."
          : "An account keeps your name, ratings and matches on any device. It takes no e-mail address."}
      </p>
      <Form submit="Create account" run={register}>
        <NameField label="Name" initial={guest?.name} />
        <PasswordField label="Password" rule={RULE} />
      </Form>
    </Box>
  );
}

function SignIn({ guest }: { guest: User | null }): JSX.Element {
  const signIn = async (field: (name: string) => string): Promise<void> => {
    await changeAccount("POST /api/sessions", { name: field("name"), password: field("password") });
    go("/");
  };
  return (
    <Box title="Sign in">
      <p>{guest ? "Already have an account? This guest's record does not move to it." : "Welcome back."}</p>
      <Form submit="Sign in" tone="plain" run={signIn} meanwhile={<Delay />}>
        <NameField label="Name" />
        <PasswordField label="Password" />
      </Form>
    </Box>
  );
}

function Rename({ guest }: { guest: User }): JSX.Element {
  const rename = async (field: (name: string) => string): Promise<void> => {
    await changeAccount("POST /api/guests", { name: field("name") });
    done("Your name is changed.");
  };
  return (
    <Box title="Change your name">
      <Form submit="Change name" tone="plain" run={rename}>
        <NameField label="New name" initial={guest.name} />
      </Form>
    </Box>
  );
}

function ChangePassword({ user }: { user: User }): JSX.Element {
  const [changes, setChanges] = useState(0);
  const change = async (field: (name: string) => string): Promise<void> => {
    await changeAccount("PUT /api/me/password", { current: field("current"), password: field("password") });
    setChanges(changes + 1);
    done("Your password is changed, and your other devices are signed out.");
  };
  return (
    <Box title="Change your password">
      <Form key={changes} submit="Change password" run={change} meanwhile={<Delay />}>
        <input hidden readOnly autocomplete="username" value={user.name} />
        <PasswordField label="Current password" name="current" />
        <PasswordField label="New password" rule={RULE} />
      </Form>
    </Box>
  );
}

function DeleteDialog({ user }: { user: User }): JSX.Element {
  const erase = async (field: (name: string) => string): Promise<void> => {
    await changeAccount("DELETE /api/me", user.guest ? {} : { password: field("password") });
    closeDialog();
    done("Your name and your record are deleted.");
  };
  return (
    <Dialog title="Delete for good?">
      <p>
        This erases <bdi>{user.name}</bdi>, with every rating and result, and the replays of those matches. It
        cannot be undone.
      </p>
      <Form submit="Delete for good" tone="danger" run={erase} meanwhile={!user.guest && <Delay />}>
        {!user.guest && <PasswordField label="Password" autofocus />}
      </Form>
    </Dialog>
  );
}

function Leave({ user }: { user: User }): JSX.Element {
  const signOut = (): Promise<void> =>
    changeAccount("DELETE /api/sessions").then(() => done("You are signed out."));
  return (
    <Box title="Leave">
      <p>
        {user.guest
          ? "A guest has no password to come back with. To leave, delete this name and its record."
          : "Signing out keeps everything for next time. Deleting erases your name and your record."}
      </p>
      <div class="row">
        {!user.guest && (
          <Action icon="door" run={signOut}>
            Sign out
          </Action>
        )}
        <button type="button" class="danger" onClick={() => openDialog(<DeleteDialog user={user} />)}>
          {user.guest ? "Delete guest" : "Delete account"}
        </button>
      </div>
    </Box>
  );
}

export function AccountPage(): JSX.Element {
  const user = useCell(me) ?? null;
  return (
    <div class="page narrow">
      <header class="banner">
        {user && <Avatar name={user.name} />}
        <div>
          <PageHeading title="Account" />
          {user ? (
            <p>
              {user.guest ? "Playing as the guest " : "Signed in as "}
              <Link to={playerAddress(user.name)}>
                <bdi>{user.name}</bdi>
              </Link>
            </p>
          ) : (
            <p>
              You need none to play: <Link to="/">a name is enough</Link>.
            </p>
          )}
        </div>
      </header>
      <div class="boxes" key={user?.id}>
        {user?.guest === false ? (
          <ChangePassword user={user} />
        ) : (
          <>
            <Register key={user?.name} guest={user} />
            <SignIn guest={user} />
          </>
        )}
        {user?.guest && <Rename guest={user} />}
        {user && <Leave user={user} />}
      </div>
    </div>
  );
}
