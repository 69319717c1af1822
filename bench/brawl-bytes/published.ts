/** The five tables of the original Trifulca thesis, section 5.2, each row with the fight that repeats it here. */
import type { Fight } from "./fight.ts";

export interface PublishedRow {
  readonly name: string;
  readonly fight: Fight;
  /** Mean, least, most and standard deviation, in bytes a second. */
  readonly published: readonly [number, number, number, number];
}

export interface PublishedTable {
  readonly key: string;
  readonly title: string;
  readonly varies: string;
  /** `down` is all that the server sends. */
  readonly way: "down" | "up";
  readonly rows: readonly PublishedRow[];
}

/** Its server was a player's machine, with one fighter of its own. Here that is a bot on the host. */
const row = (
  name: string,
  seats: number[],
  published: PublishedRow["published"],
  without?: Fight["without"],
): PublishedRow => ({ name, published, fight: { seats, bots: 1, without } });

const ONE_ON_ONE = [1840.822, 770, 3372, 497.0709] as const;
const WITHOUT_DELTAS = [8516.609, 7931, 9018, 210.8307] as const;

export const PUBLISHED_TABLES: readonly PublishedTable[] = [
  {
    key: "downBySeats",
    title: "What the server sends one client, by its seats",
    varies: "Seats",
    way: "down",
    rows: [
      row("1", [1], ONE_ON_ONE),
      row("2", [2], [1840.689, 934, 3050, 515.7446]),
      row("3", [3], [2367.077, 846, 3252, 522.3175]),
    ],
  },
  {
    key: "upBySeats",
    title: "What one client sends, by its seats",
    varies: "Seats",
    way: "up",
    rows: [
      row("1", [1], [2514.328, 2500, 2520, 9.031593]),
      row("2", [2], [3160.417, 2625, 4025, 240.0178]),
      row("3", [3], [3768.529, 3360, 4020, 144.1109]),
    ],
  },
  {
    key: "downByClients",
    title: "What the server sends in all, with four fighters, by clients",
    varies: "Clients",
    way: "down",
    // For one client the thesis prints its figures for two fighters again. Ours are for four, as its text says.
    rows: [
      row("1", [3], ONE_ON_ONE),
      row("2", [2, 1], [4668.168, 2616, 5927, 763.1497]),
      row("3", [1, 1, 1], [5712.433, 4171, 8650, 846.9091]),
    ],
  },
  {
    key: "deltas",
    title: "What the server sends one client, with and without deltas",
    varies: "Deltas",
    way: "down",
    rows: [row("on", [1], ONE_ON_ONE), row("off", [1], WITHOUT_DELTAS, ["deltas"])],
  },
  {
    key: "stringTable",
    title: "The same without deltas, with and without the string table",
    varies: "String table",
    way: "down",
    rows: [
      row("on", [1], WITHOUT_DELTAS, ["deltas"]),
      row("off", [1], [12745.02, 11550, 13491, 367.5106], ["deltas", "stringTable"]),
    ],
  },
];
