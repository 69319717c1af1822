/** Playing on a running server from a Node program, as for a load test. */
export { type HeadlessClient, HeadlessClients, type HeadlessJoin } from "./headless-clients.ts";
