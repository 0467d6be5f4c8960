import { fileBytes, toBytes, toCamel, toJson } from "./encode.js";
import { wrong } from "./error.js";
import type { Handle } from "./handle.js";
import { fromJson } from "./module.js";
import type * as O from "./options.js";
import { AN_ID, BodyRows, FOOTINGS, isId, readActors, readIntent, readIntents } from "./rows.js";
import type * as T from "./types.js";

const copy = (bytes: Uint8Array) => bytes.slice();
const respell = (table: object) => Object.fromEntries(Object.entries(table).map(([key, it]) => [toCamel(key), it]));

/** A simulation, which counts in your units. Get one from `parse`, `fromGrid`, `fromShapes`, `load` or `loadScene`. */
export class Sim {
  readonly #handle: Handle;
  readonly #bodies = new BodyRows();

  /** @internal */
  constructor(handle: Handle) {
    this.#handle = handle;
  }

  /** Frees it now, and not when the garbage collector does. */
  free(): void {
    this.#handle.free();
  }

  // Ticks

  /** Runs one tick. baddie moves every body that `think` has not been given. */
  step(): void {
    this.#handle.undoably((module, id) => module.step(id));
  }

  /** Runs one tick for a game with its own physics. It takes each body, players too, and gives what each presses. */
  think(bodies: readonly T.Body[]): T.Intent[] {
    return this.#handle.undoably((module, id) => readIntents(module.think(id, this.#bodies.of(bodies))));
  }

  /** How a player's run first ended. */
  get outcome(): T.Outcome | undefined {
    return this.#handle.ask("outcome");
  }

  getInfo(): T.Info {
    return this.#handle.ask("getInfo");
  }

  /** What happened on the last tick. */
  getEvents(): T.SimEvent[] {
    return this.#handle.ask("getEvents");
  }

  /** The debug lines of a layer, such as `links`, `route`, `sight` or `bodies`. */
  getLines(layer: string): T.Line[] {
    return this.#handle.ask("getLines", { layer });
  }

  // The level

  /** Players first. */
  getSpawns(): T.Spawn[] {
    return this.#handle.ask("getSpawns");
  }

  /** The rows of tiles' characters, from the top. */
  getTiles(): string[] {
    const { width, height } = this.getInfo();
    const tiles = this.#handle.read("getTiles", {}, (bytes) => new TextDecoder().decode(bytes));
    return Array.from({ length: height }, (_, row) => tiles.slice(row * width, (row + 1) * width));
  }

  /** Changes a tile to a character of a text level. Brains notice by themselves. */
  setTile(column: number, row: number, tile: string): void {
    this.#handle.ask("setTile", { column, row, tile });
  }

  /** Makes a tile a slope or a low block, with these heights above the bottom of its cell. */
  setFloor(column: number, row: number, left: number, right: number): void {
    this.#handle.ask("setFloor", { column, row, left, right });
  }

  getFloor(column: number, row: number): [left: number, right: number] {
    return this.#handle.ask("getFloor", { column, row });
  }

  /** Makes top-down routes avoid a cell, as if it were `cost` tiles across, from 1 to 255. */
  setCost(column: number, row: number, cost: number): void {
    this.#handle.ask("setCost", { column, row, cost });
  }

  getCost(column: number, row: number): number {
    return this.#handle.ask("getCost", { column, row });
  }

  /** Edits the level until it is what `fromShapes` would make of these. */
  matchShapes(shapes: readonly O.Shape[]): void {
    this.#handle.ask("matchShapes", { shapes });
  }

  /** The nearest cell in which a body fits, if its centre is at this point. */
  cellNear(x: number, y: number, options?: O.BodyOptions): T.Cell {
    return this.#handle.ask("cellNear", { x, y, options });
  }

  /** Gives a brain file or a body file, for later calls to name by this path. */
  addFile(path: string, contents: string | O.Bytes): void {
    this.#handle.ask("addFile", { path }, fileBytes("contents", contents));
  }

  /** Turns a body, and the parameters of a built-in brain, from your units and points into tiles and cells. */
  inTiles(given: { world?: T.World; brain?: string; body?: O.BodyKeys; params?: O.Params }) {
    const named = { world: given?.world, brain: given?.brain, body: given?.body, params: given?.params };
    const { world, body, params } = this.#handle.ask<{ world: T.World; body: object; params: object }>(
      "inTiles",
      named,
    );
    return { world, body: respell(body) as O.BodyKeys, params: respell(params) as O.Params };
  }

  // Actors

  /** `brain` is the name of a built-in brain, or the path of a brain file. */
  addEnemy(brain: string, column: number, row: number, options?: O.ActorOptions): T.ActorId {
    return this.#add({ method: "addEnemy", brain, column, row, options });
  }

  /** Adds one whom the enemies chase. With no brain, your game drives it. */
  addPlayer(brain: string | null, column: number, row: number, options?: O.ActorOptions): T.ActorId {
    return this.#add({ method: "addPlayer", brain, column, row, options });
  }

  #add(named: object): T.ActorId {
    const json = toJson(named);
    return this.#handle.undoably((module, id) => fromJson<T.ActorId>(module.call(id, json)));
  }

  remove(actor: T.ActorId): void {
    this.#handle.ask("remove", { actor });
  }

  /** Every player and living enemy, in the order added. */
  getActors(): T.Actor[] {
    return this.#handle.enter((module, id) => readActors(module.actors(id, 0), module));
  }

  getActor(actor: T.ActorId): T.Actor {
    if (!isId(actor)) throw wrong("actor", actor, AN_ID);
    return this.#handle.enter((module, id) => readActors(module.actors(id, actor), module)[0]);
  }

  /** Gives an actor another body. Its brain goes on as it was. */
  setBody(actor: T.ActorId, options: O.BodyOptions): void {
    this.#handle.ask("setBody", { actor, options });
  }

  /** Sets what an actor with no brain presses, until it is set again. */
  press(actor: T.ActorId, intent: Partial<T.Intent>): void {
    this.#handle.ask("press", { actor, intent });
  }

  /** Replaces the help that a ship gets. */
  setAssist(actor: T.ActorId, options?: O.AssistOptions): void {
    this.#handle.ask("setAssist", { actor, options });
  }

  /** With none, it dies on the next tick. With some, a dead player is revived. */
  setHealth(actor: T.ActorId, health: number): void {
    this.#handle.ask("setHealth", { actor, health });
  }

  /** Throws an actor from a point with a velocity. baddie moves it from then on. */
  knock(actor: T.ActorId, x: number, y: number, vx: number, vy: number): void {
    this.#handle.ask("knock", { actor, x, y, vx, vy });
  }

  /** Makes a noise, for brains within `reach` of walking to hear on the next tick. */
  makeNoise(x: number, y: number, reach: number): void {
    this.#handle.ask("makeNoise", { x, y, reach });
  }

  /** Sends a signal that a brain file may wait for, to one actor, or with null to all. */
  signal(actor: T.ActorId | null, name: string): void {
    this.#handle.ask("signal", { actor, name });
  }

  // Fights

  /** Declares a team besides `players` and `enemies`. */
  addTeam(name: string): void {
    this.#handle.ask("addTeam", { name });
  }

  setTeam(actor: T.ActorId, team: string): void {
    this.#handle.ask("setTeam", { actor, team });
  }

  /** For 0 to 600 seconds. 0 ends a stun. */
  stun(actor: T.ActorId, seconds: number): void {
    this.#handle.ask("stun", { actor, seconds });
  }

  makeInvulnerable(actor: T.ActorId, seconds: number): void {
    this.#handle.ask("makeInvulnerable", { actor, seconds });
  }

  /** Throws an actor from where it is. A body that your game moves stays yours: see `getPushes`. */
  knockBack(actor: T.ActorId, vx: number, vy: number): void {
    this.#handle.ask("knockBack", { actor, vx, vy });
  }

  /** Stands a dead, caught or living player in a cell, and clears the outcome. */
  revive(actor: T.ActorId, column: number, row: number, health: number): void {
    this.#handle.ask("revive", { actor, column, row, health });
  }

  /** Lets the game go on after a catch. */
  clearOutcome(): void {
    this.#handle.ask("clearOutcome");
  }

  getFighter(actor: T.ActorId): T.Fighter {
    return this.#handle.ask("getFighter", { actor });
  }

  /** The knock-backs of the last tick. */
  getPushes(): T.Push[] {
    const knocks = this.getEvents().filter(({ kind }) => kind === "knocked");
    return knocks.map(({ actor, by, vx, vy }) => ({ actor, by, vx, vy }) as T.Push);
  }

  // Brain files

  getOverrides(actor: T.ActorId): T.Overrides {
    return this.#handle.ask("getOverrides", { actor });
  }

  /** The stomps of the last tick. Each `actor` is the one who bounces. */
  getBounces(): T.Push[] {
    const stomps = this.getEvents().filter(({ kind }) => kind === "stomped");
    return stomps.map(({ actor, by, vx, vy }) => ({ actor: by, by: actor, vx, vy }) as T.Push);
  }

  /** Those in flight, oldest first. */
  getMissiles(): T.Missile[] {
    return this.#handle.ask("getMissiles");
  }

  /** Those that were fired on the last tick, as they set off. */
  getLaunches(): T.Missile[] {
    return this.getEvents().flatMap(({ missile }) => missile ?? []);
  }

  // Moving parts. Each kind is counted from 0, the level's own first.

  /** Adds a platform or a saw whose centre goes through `path`, and sets off on tick 0. Gives its index. */
  addMover(path: readonly T.Point[], width: number, height: number, speed: number, options?: O.MoverOptions): number {
    return this.#handle.ask("addMover", { path, width, height, speed, options });
  }

  /** Adds cells of `=`, `#` or `^` between two corners. They are there for `on` seconds from `offset`, and gone for `off`. */
  addTimed(
    column: number,
    row: number,
    toColumn: number,
    toRow: number,
    tile: string,
    on: number,
    off: number,
    offset = 0,
  ): void {
    this.#handle.ask("addTimed", { column, row, toColumn, toRow, tile, on, off, offset });
  }

  /** Throws a platformer body that stands in this cell so high. */
  addSpring(column: number, row: number, height: number): void {
    this.#handle.ask("addSpring", { column, row, height });
  }

  /** Has the floor tiles of a row carry bodies rightward at this speed. */
  addConveyor(column: number, row: number, toColumn: number, speed: number): void {
    this.#handle.ask("addConveyor", { column, row, toColumn, speed });
  }

  /** Adds a door, a teleporter or a move of your own. Gives its index. */
  addLink(column: number, row: number, toColumn: number, toRow: number, options?: O.LinkOptions): number {
    return this.#handle.ask("addLink", { column, row, toColumn, toRow, options });
  }

  /** Says where your game has put the centre of a mover. Call it before each tick. */
  reportMover(mover: number, x: number, y: number): void {
    this.#handle.ask("reportMover", { mover, x, y });
  }

  setMoverState(mover: number, state: T.MoverState): void {
    this.#handle.ask("setMoverState", { mover, state });
  }

  setLinkOpen(link: number, isOpen: boolean): void {
    this.#handle.ask("setLinkOpen", { link, isOpen });
  }

  /** Limits a link to one team, or with null lets all take it. */
  setLinkTeam(link: number, team: string | null): void {
    this.#handle.ask("setLinkTeam", { link, team });
  }

  /** Says that your game has taken an actor through its custom link. */
  finishLink(actor: T.ActorId): void {
    this.#handle.ask("finishLink", { actor });
  }

  /** The index of the link that an actor is in. */
  getTransit(actor: T.ActorId): number | undefined {
    return this.#handle.ask("getTransit", { actor });
  }

  getMovers(): T.Mover[] {
    return this.#handle.ask("getMovers");
  }

  getTimed(): T.TimedTiles[] {
    return this.#handle.ask("getTimed");
  }

  getLinks(): T.Link[] {
    return this.#handle.ask("getLinks");
  }

  // Your own movement

  /** Adds your movement code, for the option `controller` to name. It can remember up to 256 bytes about each body. */
  addController(name: string, step: T.StepFunction, memorySize = 0): void {
    if (typeof step !== "function") throw wrong("step", step, "a function");
    const { controllers } = this.#handle;
    this.#handle.ask("addController", { name, index: controllers.count, memorySize });
    controllers.add(step, memorySize);
  }

  /** Hands over what your real controller remembers about an actor, as of the coming tick. */
  setMemory(actor: T.ActorId, memory: O.Bytes): void {
    this.#handle.ask("setMemory", { actor }, toBytes("memory", memory));
  }

  /** Drops the moves that were proven with step functions. An exception in one does this too. */
  forgetMoves(): void {
    this.#handle.ask("forgetMoves");
  }

  /** Adds a fitter, which learns how a player with a box of this size moves. */
  addFitter(name: string, width: number, height: number): void {
    this.#handle.ask("addFitter", { name, width, height });
  }

  /** It keeps the latest 250,000 steps. Deaths, pauses and knock-backs need no marking. */
  feedFitter(name: string, step: O.PlayStep): void {
    if (step?.intent == null) throw wrong("step.intent", step?.intent, "the buttons that were held");
    const { time, x, y, intent, footing } = step;
    this.#handle.ask("feedFitter", { name, time, x, y, intent, footing });
  }

  /** Works out the body that explains the steps so far, for the option `fitter`. If none does, the error is `unfit`. */
  fitBody(name: string): T.Fit {
    const fit = this.#handle.ask<T.Fit>("fitBody", { name });
    return { ...fit, movement: respell(fit.movement) };
  }

  /** The text of a body file for a fitter's last body. */
  getBodyFile(name: string): string {
    return this.#handle.ask("getBodyFile", { name });
  }

  removeFitter(name: string): void {
    this.#handle.ask("removeFitter", { name });
  }

  // Routes and planning

  /** Makes the quickest trip between two cells with an imagined body. Having no route is not an error. */
  findRoute(column: number, row: number, toColumn: number, toRow: number, options?: O.RouteOptions): T.Route {
    return this.#handle.ask("findRoute", { column, row, toColumn, toRow, options });
  }

  /** The last route that was found: its start, and then every tick. */
  getWaypoints(): T.Waypoint[] {
    type Coded = Omit<T.Waypoint, "footing" | "intent"> & { footing: number; intent: number[] };
    const coded = this.#handle.ask<Coded[]>("getWaypoints");
    return coded.map((it) => ({ ...it, footing: FOOTINGS[it.footing], intent: readIntent(it.intent, 0) }));
  }

  /** Where a body can go from a cell. It bakes the whole level, and needs `baddie/importers`. */
  getReach(column: number, row: number, options?: O.BodyOptions): T.Reach {
    return this.#handle.ask("getReach", { column, row, options });
  }

  /** Sets how much all enemies plan in a tick: 6,000 steps by default, and at least 100. */
  setPlanningBudget(steps: number): void {
    this.#handle.ask("setPlanningBudget", { steps });
  }

  /** Bakes every move of a platformer body in the level as it is now, and gives the bytes to ship with a game. */
  bakeGraph(options?: O.BodyOptions): Uint8Array {
    return this.#handle.read("bakeGraph", { options }, copy);
  }

  /** Takes those bytes. Enemies with that body do just as they would without them, in less of the processor's time. */
  addGraph(options: O.BodyOptions | null, bytes: O.Bytes): void {
    this.#handle.ask("addGraph", { options }, toBytes("bytes", bytes));
  }

  // Saving

  /** Everything that decides what happens next. The bytes are the same on every machine, and in every language. */
  snapshot(): Uint8Array {
    return this.#handle.read("snapshot", {}, copy);
  }

  /** Goes to a snapshot of any simulation that was opened with the same level. */
  restore(snapshot: O.Bytes): void {
    this.#handle.ask("restore", {}, toBytes("snapshot", snapshot));
  }

  /** Loads a saved game, even if the level has been patched since. Gives how many actors were moved out of walls. */
  restoreAdapted(snapshot: O.Bytes): number {
    return this.#handle.ask("restoreAdapted", {}, toBytes("snapshot", snapshot));
  }
}
