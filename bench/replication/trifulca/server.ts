import { startServer } from "trifulca/server";
import { ready } from "../../harness/answer.js";
import { workloadGame } from "../games/game.ts";
import { givenTrial } from "../trial.ts";

const { rules, generators } = workloadGame(givenTrial());
// Colyseus records no replays either, and refuses no room.
const server = await startServer({
  games: [{ rules }],
  port: 0,
  keepReplaysDays: 0,
  maxLoad: 1000,
  logLevel: "warn",
});

ready(generators.answers(server.port));
