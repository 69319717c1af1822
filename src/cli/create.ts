import { Command } from "commander";
import { createGame } from "../tools/create-game.ts";
import { plain } from "./plain-text.ts";

async function create(folder: string): Promise<void> {
  const name = await createGame(folder);
  console.log(`The game "${name}" is in ${plain(folder)}: rules.ts, view.ts and a test. In that folder:

  npm install   gets the types and the test runner
  npm run dev   plays it, and brings each save into the running match
  npm test      checks the types and runs the test
  npm start     hosts it in the lobby`);
}

export const createCommand = new Command("create")
  .description("start a game of your own")
  .argument("<dir>", "a new or empty folder, after which the game is named")
  .action(create);
