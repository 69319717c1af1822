// Ways to abuse a server on loopback that trusts a proxy there. Each goes on until its siege is over.
import { createHash } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const LOBBY_PATH = "/lobby/socket";
const NOISE = createHash("shake128", { outputLength: 1 << 17 }).digest();
let draws = 0;
const draw = (min, max) => min + (NOISE.readUInt32LE(draws++ % (NOISE.length - 4)) % (max - min + 1));
function junk(most) {
  const start = draw(0, NOISE.length - most);
  return NOISE.subarray(start, start + draw(1, most));
}

const UPGRADE = [
  "Connection: Upgrade",
  "Upgrade: websocket",
  "Sec-WebSocket-Version: 13",
  `Sec-WebSocket-Key: ${"A".repeat(22)}==`,
];
const [TEXT, BINARY, PING] = [1, 2, 9];
/** A short WebSocket frame, with a mask of zeros. */
const frame = (opcode, data) =>
  Buffer.concat([Buffer.of(0x80 | opcode, 0x80 | data.length, 0, 0, 0, 0), Buffer.from(data)]);
const repeated = (bytes) => Buffer.alloc(bytes.length * Math.ceil(65_536 / bytes.length), bytes);
const OFFER = [
  "v=0\r\no=- 1 0 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0",
  `a=fingerprint:sha-256 ${Array(32).fill("AB").join(":")}`,
  "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:0\r\na=setup:actpass",
  `a=sctp-port:5000\r\na=ice-ufrag:abcd\r\na=ice-pwd:${"p".repeat(22)}\r\n`,
].join("\r\n");

/** One attacker's connections. `target` is `{ port, udpPort, version, room }`. */
export class Siege {
  isOver = false;
  sent = { connections: 0, bytes: 0 };
  sockets = new Set();

  constructor(target, address) {
    Object.assign(this, target, { address });
  }

  end() {
    this.isOver = true;
    for (const socket of this.sockets) socket.destroy();
  }

  /** Runs `step` over and over, `count` at a time. */
  lanes(count, step) {
    const lane = async (_, index) => {
      while (!this.isOver) await step(index);
    };
    return Promise.all(Array.from({ length: count }, lane));
  }

  head(line, ...more) {
    return `${[`${line} HTTP/1.1`, "Host: localhost", `X-Forwarded-For: ${this.address}`, ...more].join("\r\n")}\r\n\r\n`;
  }

  /** Its `gone` resolves however it ends. */
  dial(first) {
    const socket = connect(this.port, "127.0.0.1").on("error", () => {});
    socket.gone = new Promise((resolve) => socket.on("close", resolve)).then(() =>
      this.sockets.delete(socket),
    );
    this.sockets.add(socket);
    this.sent.connections++;
    this.sent.bytes += first.length;
    socket.write(first);
    if (this.isOver) socket.destroy();
    return socket;
  }

  /** Writes as fast as the server reads, and takes no notice of being told to go. */
  async pour(socket, bytes) {
    socket.resume();
    while (!socket.destroyed) {
      await new Promise((resolve) => socket.write(bytes, () => setImmediate(resolve)));
      this.sent.bytes += bytes.length;
    }
  }

  async call(path, body) {
    const headers = { "x-forwarded-for": this.address, "content-type": "application/json" };
    const init = { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) };
    const answer = fetch(`http://127.0.0.1:${this.port}${path}`, init).then((response) => response.text());
    // A server under siege may close a connection before it gets to its request.
    const text = await answer.catch(() => "{}");
    return body && JSON.parse(text);
  }

  join(fields) {
    return this.call("/api/join", { game: "brawl", version: this.version, room: this.room, ...fields });
  }

  /** A spectator's socket in the very room of the match. */
  async watch() {
    const { token = "" } = await this.join({ names: [], watch: true });
    return this.dial(Buffer.concat([Buffer.from(this.head("GET /socket", ...UPGRADE)), frame(TEXT, token)]));
  }

  /** 20,000 a second at most. */
  async datagrams(port, make) {
    const socket = createSocket("udp4").on("error", () => {});
    await once(socket.bind(0, "127.0.0.1"), "listening");
    await this.lanes(1, () => {
      for (let count = 0; count < 100; count++) {
        const datagram = make(count);
        this.sent.bytes += datagram.length;
        socket.send(datagram, port, "127.0.0.1");
      }
      return sleep(5);
    });
    socket.close();
  }
}

/** A well-formed STUN request for a session that does not exist, a DTLS record, or noise. */
function rtcJunk(count) {
  if (count % 3 === 0) return junk(1400);
  if (count % 3 === 1) return Buffer.concat([Buffer.of(22, 254, 253), junk(200)]);
  const attributes = Buffer.concat([
    Buffer.from("0006000c", "hex"),
    Buffer.from(`abcd:${draw(1_000_000, 9_999_999)}`),
    Buffer.from("00080014", "hex"),
    NOISE.subarray(0, 20),
  ]);
  return Buffer.concat([
    Buffer.from("000100282112a442", "hex"),
    NOISE.subarray(count, count + 12),
    attributes,
  ]);
}

const PAGES = [
  "/",
  "/metrics",
  "/api/games",
  "/api/games/brawl/wire",
  "/api/leaderboards/brawl",
  "/games/brawl/cover",
];

/** Each with the refusals that show that it reached the server, where the server has any for it. */
export const ATTACKS = {
  "junk over TCP": {
    refusals: ["malformed_request"],
    run: (siege) => siege.lanes(16, () => siege.dial(junk(65_536)).resume().gone),
  },
  "a flood of requests": {
    refusals: [],
    run: (siege) => siege.lanes(48, (lane) => siege.call(PAGES[lane % PAGES.length])),
  },
  "pipelined requests": {
    refusals: ["pipelining"],
    run: (siege) =>
      siege.lanes(12, (lane) =>
        siege.pour(siege.dial(""), repeated(Buffer.from(siege.head(`GET ${PAGES[lane % PAGES.length]}`)))),
      ),
  },
  "endless bodies": {
    refusals: ["body_size"],
    run(siege) {
      const head = siege.head(
        "POST /api/join",
        "Content-Type: application/json",
        "Transfer-Encoding: chunked",
      );
      return siege.lanes(8, () => siege.pour(siege.dial(head), repeated(Buffer.from("1\r\n \r\n"))));
    },
  },
  "half-finished handshakes": {
    refusals: [],
    run(siege) {
      const halves = [
        "GET / HT",
        siege.head("POST /api/join", "Content-Type: application/json", "Content-Length: 99"),
        siege.head("GET /socket", ...UPGRADE),
      ];
      return siege.lanes(300, (lane) =>
        siege
          .dial(halves[lane % 3])
          .resume()
          .gone.then(() => sleep(100)),
      );
    },
  },
  "guessed passwords": {
    refusals: [],
    run: (siege) =>
      siege.lanes(8, (lane) =>
        siege.call("/api/sessions", { name: `Ana ${lane}`, password: "a wrong guess" }),
      ),
  },
  "floods on the match's sockets": {
    refusals: ["room_rules", "socket_flood"],
    run(siege) {
      const floods = [frame(BINARY, [1]), frame(PING, []), frame(BINARY, junk(100)), NOISE].map(repeated);
      return siege.lanes(8, async (lane) => siege.pour(await siege.watch(), floods[lane % floods.length]));
    },
  },
  "floods in the lobby": {
    refusals: ["lobby_rules"],
    run(siege) {
      const chat = repeated(frame(TEXT, JSON.stringify({ id: 1, type: "chat", text: "spam" })));
      return siege.lanes(8, () => siege.pour(siege.dial(siege.head(`GET ${LOBBY_PATH}`, ...UPGRADE)), chat));
    },
  },
  "stalled readers": {
    refusals: [],
    run(siege) {
      const readers = [
        () => siege.watch(),
        () => siege.dial(siege.head(`GET ${LOBBY_PATH}`, ...UPGRADE)),
        () => siege.dial(siege.head(`GET /games/brawl/content/${siege.largestFile}`).repeat(12)),
      ];
      return siege.lanes(90, async (lane) => (await readers[lane % 3]()).gone);
    },
  },
  "WebRTC offers that lead nowhere": {
    refusals: ["address_links"],
    async run(siege) {
      const seats = await Promise.all(
        Array.from({ length: 8 }, () => siege.join({ names: [], watch: true })),
      );
      await siege.lanes(8, (lane) => siege.call("/api/rtc", { token: seats[lane].token ?? "", sdp: OFFER }));
    },
  },
  "junk on the WebRTC port": { refusals: [], run: (siege) => siege.datagrams(siege.port, rtcJunk) },
  "junk on the UDP port": {
    refusals: ["udp_junk"],
    run: (siege) => siege.datagrams(siege.udpPort, () => junk(1400)),
  },
  "rooms that nobody enters": {
    refusals: [],
    run: (siege) =>
      siege.lanes(8, () => siege.join({ room: `empty-${draw(0, 1e9)}`, names: ["Nobody"], bots: 7 })),
  },
};
