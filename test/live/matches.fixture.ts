// Pairs of people who play one match after another on whichever nodes are up, and what the database then says.
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { inBatches } from "./cluster.fixture.ts";
import { meet, Person, until } from "./person.fixture.ts";

const MEET_WITHIN_MS = 5000;

async function returnToLobby(person, nodes, random) {
  person.leaveRoom();
  const up = nodes.filter(({ isUp }) => isUp);
  await person.openLobby(up[random.int(0, up.length - 1)].url);
  await until(() => person.page.yours, MEET_WITHIN_MS);
  if (person.page.yours.room) await person.ask({ type: "leaveRoom" });
  for (const { id } of person.page.yours.sent) await person.ask({ type: "cancel", invitation: id });
}

export class Matches {
  /** Each that began: `{ serial, url }`, and once it is over a `winner` or an `endReason`, and `endedAtMs`. */
  played = [];
  /** Why a pair could not begin, and how often. */
  refusals = {};
  /** Nobody presses the button in these. */
  held = new Set();
  people = [];
  isOver = false;
  #serial = 0;

  /** Each player's name begins with `label`. */
  static async start({ nodes, pairs, random, label, longestMs }) {
    const matches = Object.assign(new Matches(), { nodes, random, label, longestMs });
    const up = nodes.filter(({ isUp }) => isUp);
    const arrive = (index) => Person.arrive(up[index % up.length].url, `${label} ${index}`);
    matches.people = await inBatches(2 * pairs, 4, arrive);
    const pairOf = (index) => matches.people.slice(2 * index, 2 * index + 2);
    onTestFinished(() => {
      matches.isOver = true;
    });
    matches.running = Promise.all(Array.from({ length: pairs }, (_, index) => matches.#play(pairOf(index))));
    return matches;
  }

  /** Resolves to a match in full swing at this node, which goes on until it is taken out of `held`. */
  holdOneAt({ url }) {
    return until(() => {
      const match = this.played.find((each) => each.url === `${url}/` && !each.wasPressed && !each.endedAtMs);
      return match && this.held.add(match) && match;
    }, 90_000);
  }

  /** Lets those that are running end, and brings everyone back to the lobby. */
  async finish() {
    this.isOver = true;
    await this.running;
    for (const person of this.people) await returnToLobby(person, this.nodes, this.random);
  }

  /** Holds the store against what the players saw. */
  async audit(query) {
    const ours = `name like '${this.label} %'`;
    const rows = await query(`
      select options, name from matches join participants on id = match_id
      where finished = 1 and outcome = 'win' and ${ours}`);
    const [totals] = await query(`
      select coalesce(sum(wins), 0)::int as wins, coalesce(sum(losses), 0)::int as losses
      from standings join users on id = user_id where ${ours}`);
    const stored = ({ serial }) => rows.filter(({ options }) => JSON.parse(options).serial === serial);
    const count = (test) => this.played.filter((match) => test(match, stored(match))).length;
    return {
      lost: count(({ winner }, found) => winner && found[0]?.name !== winner),
      doubled: count((_, found) => found.length > 1),
      // One whose button was pressed may have been decided in the instant before its node died.
      countedThoughCut: count(({ wasPressed }, found) => !wasPressed && found.length > 0),
      strayWins: totals.wins - rows.length,
      strayLosses: totals.losses - rows.length,
    };
  }

  async #play(pair) {
    const { nodes, random, refusals } = this;
    for (let serial = ++this.#serial; !this.isOver; ) {
      try {
        for (const person of pair) await returnToLobby(person, nodes, random);
        await meet(...pair, serial, MEET_WITHIN_MS);
      } catch (error) {
        const reason = String(error.message ?? "The lobby socket closed.").replace(/\d{4,}|VS-\w+/g, "…");
        refusals[reason] = (refusals[reason] ?? 0) + 1;
        await sleep(500);
        continue;
      }
      const match = { serial, url: pair[0].client.node.url };
      serial = ++this.#serial;
      this.played.push(match);
      await sleep(random.int(this.longestMs / 4, this.longestMs));
      const presser = pair[random.int(0, 1)];
      const winner = () => pair[0].winner ?? pair[1].winner;
      await until(() => {
        if (!this.held.has(match)) match.wasPressed = presser.presses = true;
        return winner() || pair.every(({ endReason }) => endReason);
      }, 90_000);
      Object.assign(match, { winner: winner(), endReason: pair[0].endReason, endedAtMs: performance.now() });
    }
  }
}
