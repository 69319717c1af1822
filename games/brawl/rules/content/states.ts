/** What every fighter can be doing, apart from the moves that its own file describes. */

interface CommonState {
  /** The clip that shows it, if not the one of its own name. */
  readonly clip?: string;
  /** How long it lasts, if that is fixed. The clip is stretched to fit. */
  readonly ticks?: number;
  readonly loops?: boolean;
  /** Whether input can start anything else. */
  readonly free?: boolean;
  /** The first and last of its ticks in which nothing hits the fighter. */
  readonly intangible?: readonly [from: number, to: number];
}

const ALWAYS = [0, Number.POSITIVE_INFINITY] as const;
const CLIMBING = { clip: "ledgeClimb", ticks: 16, intangible: ALWAYS };

export const COMMON_STATES = {
  idle: { loops: true, free: true },
  walk: { loops: true, free: true },
  dash: { clip: "run", loops: true, free: true },
  run: { loops: true, free: true },
  skid: { ticks: 14, free: true },
  crouch: { free: true },
  jumpSquat: {},
  jump: { ticks: 26, free: true },
  doubleJump: { ticks: 26, free: true },
  fall: { loops: true, free: true },
  helpless: { loops: true },
  land: {},
  shield: { loops: true },
  shieldStun: { clip: "shield", loops: true },
  unshield: { clip: "idle", loops: true },
  dizzy: { loops: true },
  rollForward: { ticks: 30, intangible: [3, 17] },
  rollBack: { ticks: 30, intangible: [3, 17] },
  spotDodge: { ticks: 24, intangible: [2, 16] },
  airDodge: { ticks: 34, intangible: [2, 20] },
  hurt: {},
  tumble: { loops: true },
  knockdown: {},
  getUp: { ticks: 26, intangible: [0, 20] },
  tech: { ticks: 22, intangible: [0, 17] },
  ledgeHang: { loops: true },
  ledgeClimb: CLIMBING,
  /** The same climb, with a roll or an attack to follow. */
  ledgeRoll: CLIMBING,
  ledgeStrike: CLIMBING,
  holding: { loops: true },
  held: { loops: true },
  respawn: { clip: "idle", loops: true, intangible: ALWAYS },
  victory: { loops: true },
  /** Only ever shown beside the results. */
  defeat: { loops: true },
  /** Knocked out, and not to be drawn. */
  out: { clip: "idle", loops: true, intangible: ALWAYS },
} as const satisfies Record<string, CommonState>;

export const COMMON: readonly (readonly [name: string, state: CommonState])[] = Object.entries(COMMON_STATES);

/** The moves that every fighter has, by where they start and what can cut them short. */
export const MOVES = {
  ground: [
    "jab",
    "dashAttack",
    "sideTilt",
    "upTilt",
    "downTilt",
    "sideSmash",
    "upSmash",
    "downSmash",
    "getUpAttack",
    "ledgeAttack",
    "grab",
  ],
  aerial: ["neutralAir", "forwardAir", "backAir", "upAir", "downAir"],
  throw: ["pummel", "forwardThrow", "backThrow", "upThrow", "downThrow"],
  special: ["neutralSpecial", "sideSpecial", "upSpecial", "downSpecial"],
} as const;

export type MoveGroup = keyof typeof MOVES;
export type MoveName = (typeof MOVES)[MoveGroup][number];
export type StateName = keyof typeof COMMON_STATES | MoveName;
