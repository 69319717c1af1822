// The code around each TypeScript block that cannot stand alone, by its page and a phrase of it. A frame declares what
// the block takes for granted, has BLOCK where the block goes, and may check the outcome. Public names and those of
// surroundings.fixture.ts need no import.

/** For a block that is compiled but cannot be run here. The test's name gives the reason. */
const needing = (needs, frame) => ({ needs, frame });

export const FRAMES = {
  "docs/console.md": {
    "const Tuning": `
      const world = worldOf(() => present(defined.at(-1)));
      const heal = (_world: World, _player: Player, _amount: number) => {};
      BLOCK
      expect(gravity).toBe(30);`,
    "context.console": needing(
      "a browser",
      "(context: ViewContext<undefined>, particles: object[]) => { BLOCK }",
    ),
  },
  "docs/controls-and-menus.md": {
    "taunt:": `
      const game = defineGame({ ...restOfGame(), input: { move: stick(), aim: stick(), attack: button(), taunt: button() } });
      BLOCK`,
    "mouse: true": `
      const game = defineGame({ ...restOfGame(), input: { aim: stick(), attack: button() } });
      BLOCK`,
    "presets:": "defineView(game, { ...restOfView(), controls, BLOCK });",
    "function setup": needing(
      "a browser",
      `const Rules = choices("rules", { teams: { label: "Teams", initial: false } });
      const Pick = choices("pick", { hat: { label: "Hat", among: { cap: "Cap", fez: "Fez" } } });
      BLOCK`,
    ),
  },
  "docs/embedding.md": {
    joinRoom: needing("a browser", "async (keys: Set<string>, pen: CanvasRenderingContext2D) => { BLOCK }"),
    httpServer: needing(
      "a port",
      'async (createServer: typeof import("node:http").createServer) => { BLOCK }',
    ),
  },
  "docs/events.md": {
    "const Died": `
      const Ghost = component("ghost");
      const restOfGame = () => usualGame(Ghost);
      const world: GameWorld = worldOf(() => defineGame({ ...restOfGame(), events: [Died, Revived] }));
      const body = testWorld(game).world.root;
      BLOCK`,
    setTimeline: `
      const { world } = testWorld(defineGame(restOfGame(Timeline)));
      const [lift, garden, isPowered, grow] = [world.spawn(), world.spawn(), false, (_world: World) => {}];
      BLOCK
      expect(angle).toBe(world.tick / 100);`,
  },
  "docs/large-worlds.md": {
    'predict: "own"': "const shoot = (_world: World) => {}; BLOCK",
    "const Hand": `
      const Side = component("side", { colour: int(0, 1) });
      function restOfGame() {
        const onJoin = (world: World, { entity }: Player) => { world.add(entity, Side()); world.add(entity, Hand()); };
        return { ...usualGame(Side, Hand), onJoin, sync: snapshots({ predict: "own" }) };
      }
      BLOCK`,
    "const shoot": `
      const { input } = game;
      const Struck = event("struck", {});
      const isInTheBeam = (_player: Player, { y }: { y: number }) => y === 0;
      BLOCK
      defineGame({
        ...restOfGame(), events: [Struck], position: Body, sync: snapshots({ predict: "own", rewindMs: 500 }),
        onJoin: (world, player) => world.spawn(Body(), ownedBy(player)), systems: [shoot],
      });`,
    "zones:": `defineGame({ ...restOfGame(), sync: snapshots({ predict: "own" }), position: Body, interest: { cellSize: 8 }, BLOCK });`,
  },
  "docs/lockstep.md": {
    wakeTick: `
      const Turn = component("turn", { untilTick: tick() });
      const Place = command("place", {}, { apply() {} });
      const passTheTurn = (world: World) => { world.get(world.root, Turn).untilTick = world.tick + 20; };
      const restOfGame = () => ({ ...usualGame(Turn), setup: (world: World) => world.add(world.root, Turn()) });
      BLOCK`,
  },
  "docs/making-a-game.md": {
    "const Health": `
      const world: GameWorld = worldOf(() => defineGame(restOfGame(Health, Burning)));
      const player = present(testWorld(game).world.player(0));
      BLOCK
      expect(world.get(torch, Health).now).toBe(39);`,
    "const Hit": `
      const world: GameWorld = worldOf(() => defineGame({ ...restOfGame(), effects: [Hit] }));
      const [x, victim, sparksAt] = [3, testWorld(game).world.root, (_x: number) => {}];
      const scene: Pick<Scene, "effects"> = { effects: () => [] };
      BLOCK`,
    "const Rules": `
      type Content = { stageTitles: Record<string, string> };
      const content: Content = { stageTitles: { ruin: "Ruin" } };
      const restOfGame = () => ({ ...usualGame(), load: async () => content });
      const world = worldOf(() => ({ game: present(defined.at(-1)), content }));
      BLOCK
      expect(lives).toBe(3);`,
    "const Say": `
      const Weather = component("weather", { speed: int(0, 9) });
      const [readTheAnemometer, restOfGame] = [() => 4, () => usualGame(Weather)];
      BLOCK`,
    "const Place": `
      const [isTaken, mark] = [(_world: WorldView, cell: number) => cell === 0, (_world: World, _cell: number, _seat: number) => {}];
      const context: Pick<ViewContext<undefined>, "command"> = { command: async () => undefined };
      BLOCK`,
  },
  "docs/physics.md": {
    "function tick": `BLOCK
      for (let count = 0; count < 90; count++) tick(0, false, false);
      expect(body.y).toBeCloseTo(2.8, 1);`,
    "const spring": `
      const SPRING = 1;
      BLOCK
      const body = { x: 0, y: 1.1, vx: 0, vy: -20 };
      new Mover().move(new Solids([{ shape: boxShape(4, 1), tag: SPRING }]), circleShape(0.5), body, 1 / 60, { response: spring });
      expect(body.vy).toBe(20);`,
    clearMoving: `
      const [solids, mover, plank, fighter] = [new Solids(), new Mover(), segmentShape(-2, 0, 2, 0), circleShape(0.5)];
      const [lift, previousY, liftEntity, playerEntity] = [{ x: 0, y: 0 }, 0, 1, 2];
      const body = { x: 0, y: 0.6, vx: 0, vy: -20 };
      BLOCK
      expect(own.y).toBeCloseTo(0.5, 1);`,
  },
  "docs/replays.md": {
    "legends:": `
      const Pet = component("pet", { kind: int(0, 3), trick: int(0, 3) });
      const content = { pets: [{ id: "dog", tricks: ["sit"] }] };
      const rules = defineGame({ ...restOfGame(Pet), load: async () => content, BLOCK });
      expect(rules.legends?.(content)).toHaveLength(2);`,
  },
  "docs/scripting.md": {
    "export default": `
      const Thing = component("thing");
      const binding: ScriptBinding<World> = {};
      BLOCK`,
    "const binding": `
      const Thing = component("thing", { health: int(0, 9) });
      const distance = (_world: World, from: Entity, to: Entity) => (from === to ? 0 : 1);
      BLOCK
      const scripts = await loadScripts(assets, ["healer.lua"], binding);
      const { world } = testWorld(defineGame({ ...restOfGame(Thing, ...scriptComponents), records: [...scriptRecords] }));
      const healer = world.spawn(Thing());
      scripts.attach(world, healer, "healer.lua");
      expect(scripts.call(world, healer, "heal")).toBe(5);`,
  },
  "docs/sound.md": {
    "const COIN": `const Collected = effect("collected", { x: fixed(-64, 64, 1) }); BLOCK`,
  },
  "docs/split-screen.md": {
    "new SplitScreen": `
      const players = [{ id: 0, x: -20, y: 0 }, { id: 1, x: 20, y: 0 }];
      const frame = { width: 800, height: 600, deltaSeconds: 1 / 60 };
      const brush: CanvasRenderingContext2D = new Proxy(Object.create(null), { get: () => () => {} });
      const drawWorld = (_brush: object) => {};
      const drawLine = (_brush: object, _from: { x: number }, _to: { x: number }, _opacity: number) => {};
      BLOCK
      expect([views.length, dividers.length]).toEqual([2, 1]);`,
  },
  "docs/terrain-and-props.md": {
    "new Terrain": `
      const { world } = testWorld(defineGame(restOfGame(Cuts)));
      const [ROCK, x, y] = [1, 0, 0];
      let [lastShape, solids]: [TerrainShape?, Solids?] = [];
      BLOCK
      expect(solids?.raycast(0, 1, 0, -5)?.pointY).toBeLessThan(-0.3);`,
    "new Props": `
      const terrain = new Terrain([{ points: [[-9, 0], [9, 0], [0, -4]] }]);
      BLOCK`,
  },
  "docs/testing.md": {
    testMatch: `
      const Runner = Body;
      const game = defineGame({ ...restOfGame(), onJoin: (world, player) => world.add(player.entity, Body()), systems: [
        (world) => { for (const { entity, input } of world.players) world.get(entity, Body).x += input.move.x / 10; },
      ] });
      BLOCK`,
    HeadlessClients: needing(
      "a running server",
      `const game = defineGame({ ...restOfGame(), input: { dash: button() } }); BLOCK`,
    ),
  },
  "docs/tiled.md": {
    "function shapeOf": `BLOCK
      expect((await load(assets)).solids.raycast(2, 100, 0, -200)).toBeDefined();`,
    TiledPainter: needing(
      "a browser",
      `async (content: { map: TiledMap }, context: CanvasRenderingContext2D, zoom: number, seconds: number) => {
        const view = { x: 0, y: 0, width: 320, height: 180 };
        BLOCK
      };`,
    ),
  },
};
