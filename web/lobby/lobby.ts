/** The page's one tie to the lobby. It follows the user, and the page in and out of the browser's history. */
import { type LobbyMessage, type RoomAddress, roomPath } from "../../src/protocol/lobby.ts";
import { me, refreshMe } from "../account/me.ts";
import { Cell } from "../kit/cell.ts";
import { closeDialog } from "../kit/dialog.tsx";
import { notify } from "../kit/notices.tsx";
import { LobbySocket } from "./lobby-socket.ts";
import { Picture } from "./picture.ts";

export const picture = new Picture();
export const lobby = new LobbySocket(hear);
/** The room whose page is loading. */
export const destination = new Cell<RoomAddress | undefined>(undefined);

/** If the server is out of reach, the socket's next welcome asks again. */
const checkMe = (): void => void refreshMe().catch(() => {});

function hear(message: LobbyMessage): void {
  picture.hear(message);
  if (message.type === "notice") notify("news", message.text);
  else if (message.type === "welcome") {
    if (message.you?.id !== me.value?.id || message.you?.name !== me.value?.name) checkMe();
  } else if (message.type === "go") {
    closeDialog();
    destination.value = message.room;
    location.assign(roomPath(message.room));
  }
}

/** Connects once `me` is known, and stays connected. */
export function followLobby(): void {
  me.watch(() => lobby.connect());
  // An open socket would keep the page out of the back-forward cache, and its user in the lobby.
  addEventListener("pagehide", () => lobby.disconnect());
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    destination.value = undefined;
    lobby.connect();
  });
  addEventListener("online", () => lobby.standing.value.is === "lost" && lobby.connect());
  addEventListener("focus", checkMe);
}
