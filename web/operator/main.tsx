import { type JSX, render } from "preact";
import { PasswordField } from "../account/fields.tsx";
import { Brand } from "../brand.tsx";
import { Form } from "../kit/action.tsx";
import { useCell } from "../kit/cell.ts";
import { DialogLayer } from "../kit/dialog.tsx";
import { Notices } from "../kit/notices.tsx";
import { Reason, Waiting } from "../kit/states.tsx";
import { counted } from "../kit/wording.ts";
import { Graphs } from "./graphs.tsx";
import { BanList, LobbyList, RoomList } from "./lists.tsx";
import { Nodes } from "./nodes.tsx";
import { signIn, signOut, token } from "./session.ts";
import { focus, picture, search, trouble, watchServers } from "./watch.ts";

function SignIn(): JSX.Element {
  return (
    <div class="panel stack sign-in">
      <h1>For the operator</h1>
      <p class="faint">
        Give the token that the server was started with. It is kept until you close this tab.
      </p>
      <Form submit="Sign in" run={(field) => signIn(field("token"))}>
        <PasswordField label="Operator token" name="token" autofocus />
      </Form>
    </div>
  );
}

function Dashboard(): JSX.Element {
  const [shown, problem, chosen, wanted] = [
    useCell(picture),
    useCell(trouble),
    useCell(focus),
    useCell(search),
  ];
  if (!shown) return problem ? <Reason>{problem}</Reason> : <Waiting>Asking the nodes</Waiting>;
  const { nodes, traces, atMs } = shown;
  const sum = (key: "rooms" | "clients"): number => nodes.reduce((total, node) => total + node[key], 0);
  return (
    <div class={problem ? "page stale" : "page"}>
      <h1>
        {counted(sum("clients"), "client")} in {counted(sum("rooms"), "room")}
        {nodes.length > 1 && ` on ${nodes.length} nodes`}
      </h1>
      <Reason>
        {problem && `${problem} This is how things stood at ${new Date(atMs).toLocaleTimeString()}.`}
      </Reason>
      <Nodes {...shown} />
      <Graphs traces={traces.filter(({ id }) => id === (chosen ?? id))} atMs={atMs} />
      <input
        type="search"
        aria-label="Search"
        placeholder="Find a player, address or room"
        maxLength={100}
        value={wanted}
        onInput={({ currentTarget }) => {
          search.value = currentTarget.value;
        }}
      />
      <div class="lists">
        <RoomList {...shown} />
        <div class="page">
          <BanList {...shown} />
          <LobbyList {...shown} />
        </div>
      </div>
    </div>
  );
}

function OperatorPage(): JSX.Element {
  const isSignedIn = useCell(token) !== null;
  return (
    <>
      <header class="masthead">
        <a class="brand" href="/" aria-label="Trifulca">
          <Brand />
        </a>
        <span class="chip post">Operator</span>
        {isSignedIn && (
          <button type="button" class="small quiet" onClick={signOut}>
            Sign out
          </button>
        )}
      </header>
      <div class="dock">
        <Notices />
      </div>
      <main>{isSignedIn ? <Dashboard /> : <SignIn />}</main>
      {isSignedIn && <DialogLayer />}
    </>
  );
}

watchServers();
render(<OperatorPage />, document.body);
