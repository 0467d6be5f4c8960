// One sprite in the simulation: what is seen of it, and what is done with its buttons.

import { wrong } from "../error.js";
import type { BodyKeys } from "../options.js";
import type { Sim } from "../sim.js";
import type { ActorId, Body, Facing, Intent, Move, Point, World } from "../types.js";
import { type ArcadeBody, bodyOf, centreX, centreY, gravityOf, shift } from "./arcade.js";
import { fly, Walker } from "./driver.js";
import { Feet, Platforms } from "./footing.js";
import { type Lesson, NO_BUTTONS } from "./lesson.js";
import { describeMovement, measuresOf } from "./movement.js";
import type { EnemyOptions, Movement, Sprite } from "./options.js";
import type { Scenery } from "./scenery.js";

/** A player or an enemy. */
export interface Agent {
  readonly sprite: Sprite;
  /** Its id, for calls on the plugin's `sim`. It has none while its body is disabled, and a new one afterwards. */
  readonly actor: ActorId | undefined;
  /** What its brain pressed on the last physics step, or what a player was last said to hold. */
  readonly intent: Intent;
  /** Cues for animation. */
  readonly state: string | undefined;
  readonly currentMove: Move | undefined;
  readonly facing: Facing | undefined;
}

/** @internal */
export interface Stage {
  sim: Sim;
  scenery: Scenery;
  world: World;
  origin: Point;
  tile: Point;
}

/** @internal */
export class Member implements Agent {
  readonly body: ArcadeBody;
  actor: ActorId | undefined;
  intent = NO_BUTTONS;
  isStunned = false;
  world: World;
  lesson: Lesson | undefined;

  readonly #options: EnemyOptions;
  readonly #feet: Feet;
  readonly #platforms: Platforms;
  readonly #walker: Walker;
  #movement: Movement = {};
  #measures: number[] = [];
  #isGrounded = false;

  constructor(
    readonly stage: Stage,
    readonly sprite: Sprite,
    readonly isPlayer: boolean,
    options: EnemyOptions,
  ) {
    for (const key of ["drive", "isClimbing"] as const) {
      if (options[key] != null && typeof options[key] !== "function") throw wrong(key, options[key], "a function");
    }
    this.body = bodyOf(sprite);
    this.#options = options;
    this.#feet = new Feet(this.body);
    this.#platforms = new Platforms(this.body, stage.scenery);
    this.#walker = new Walker(this.body, stage.scenery);
    const flies = !isPlayer && stage.world === "platformer" && gravityOf(this.body) <= 0 && !this.#hasFile;
    this.world = options.world ?? (flies ? "topdown" : stage.world);
  }

  get state(): string | undefined {
    return this.#seen?.state;
  }

  get currentMove(): Move | undefined {
    return this.#seen?.currentMove;
  }

  get facing(): Facing | undefined {
    return this.#seen?.facing;
  }

  get #seen() {
    return this.actor === undefined ? undefined : this.stage.sim.getActor(this.actor);
  }

  /** Whether a brain file made it, so that it cannot be made again. */
  get isSpawned(): boolean {
    return this.#options.actor !== undefined;
  }

  get #hasFile(): boolean {
    return this.isSpawned || /\.toml$/i.test(this.#options.brain ?? "");
  }

  /** Adds it to the simulation, as a new actor or as one that has been spawned. */
  join(spawned?: ActorId): void {
    const { sim } = this.stage;
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- The rest are the simulation's to check.
    const { brain = "hunter", params, movement, drive, isClimbing, actor, ...rest } = this.#options;
    // A body keeps its old place and size until the next step.
    this.body.updateFromGameObject();
    const mind = this.isPlayer || spawned ? undefined : sim.inTiles({ world: this.world, brain, params });
    this.world = mind?.world ?? this.world;
    const build = { world: this.world, body: this.#describe() };
    if (spawned) {
      sim.setBody(spawned, build);
      this.actor = spawned;
      return this.put();
    }
    const [column, row] = sim.cellNear(centreX(this.body), centreY(this.body), build);
    const options = { ...rest, ...build, params: mind?.params };
    this.actor = this.isPlayer ? sim.addPlayer(null, column, row, options) : sim.addEnemy(brain, column, row, options);
  }

  /** Forgets its actor, and gives its body back as it was. */
  leave(): void {
    this.actor = undefined;
    this.intent = NO_BUTTONS;
    this.isStunned = false;
    this.#walker.isClimbing = false;
    this.#platforms.release();
  }

  /** Puts the sprite where the simulation has its actor. */
  put(): void {
    const seen = this.#seen;
    if (!seen) return;
    shift(this.body, seen.x - centreX(this.body), seen.y - centreY(this.body));
    this.body.velocity.set(seen.vx, seen.vy);
    this.isStunned = this.stage.sim.getFighter(seen.actor).isStunned;
    this.#walker.isClimbing = seen.footing === "ladder";
    this.#platforms.prepare(this.#walker.isClimbing, false);
  }

  /** Puts the sprite at rest in a cell. */
  stand(column: number, row: number): void {
    const { body } = this;
    const { origin, tile } = this.stage;
    const y = this.world === "platformer" ? (row + 1) * tile[1] - body.height / 2 : (row + 0.5) * tile[1];
    shift(body, origin[0] + (column + 0.5) * tile[0] - centreX(body), origin[1] + y - centreY(body));
    body.velocity.set(0, 0);
  }

  /** What the step has left. */
  observe(actor: ActorId): Body {
    const { body } = this;
    let isClimbing = false;
    if (!this.isPlayer && measuresOf(body).some((measure, index) => measure !== this.#measures[index])) {
      this.stage.sim.setBody(actor, { world: this.world, body: this.#describe() });
    }
    if (this.world !== "platformer") {
      this.#isGrounded = true;
    } else if (this.isPlayer) {
      this.#isGrounded = this.#feet.isGrounded;
    } else {
      this.#isGrounded = this.#platforms.landOnLadder() || this.#feet.isGrounded;
      // The game's own code goes by these.
      if (!this.#isGrounded) body.blocked.down = body.touching.down = false;
      this.#walker.settle(this.#isGrounded);
      isClimbing = this.#options.isClimbing?.(this.sprite) ?? this.#walker.isClimbing;
    }
    const footing = isClimbing ? "ladder" : this.#isGrounded ? "ground" : "air";
    // A bounce is too slight to count as leaving the ground.
    const vy = this.world === "platformer" && this.#isGrounded && body.blocked.down ? 0 : body.velocity.y;
    return {
      actor,
      x: centreX(body),
      y: centreY(body),
      vx: body.velocity.x,
      vy,
      footing,
      width: body.width,
      height: body.height,
    };
  }

  /** Readies the body for the next step. A stunned one is left to whatever has thrown it. */
  obey(actor: ActorId): void {
    const { body, intent } = this;
    if (this.isPlayer) return this.#feet.expect();
    const { drive, isClimbing } = this.#options;
    const { speed = 0, dashSpeed = speed, runSpeed = 0, dropThrough } = this.#movement;
    const own = this.#hasFile ? this.stage.sim.getOverrides(actor) : undefined;
    const floats = this.world !== "platformer" || (own?.floats ?? false);
    if (this.isStunned) {
      this.#walker.isClimbing = false;
    } else if (drive) {
      drive(this.sprite, intent);
      // It may have destroyed the sprite.
      if (!this.sprite.body) return;
    } else if (floats) {
      const usual = runSpeed || (intent.dash ? dashSpeed : speed);
      fly(body, intent, own?.speedX ?? usual, own?.speedY ?? usual, this.world === "flight" || own?.floats);
    } else {
      this.#walker.drive(intent, this.#isGrounded, this.#movement, own);
    }
    const passes = floats || (intent.drop && !!dropThrough) || (isClimbing?.(this.sprite) ?? this.#walker.isClimbing);
    this.#platforms.prepare(passes, own?.through ?? false);
    this.#feet.expect();
  }

  #describe(): BodyKeys {
    const { body, world } = this;
    const { movement = {}, drive } = this.#options;
    this.#measures = measuresOf(body);
    this.#movement = this.isPlayer ? {} : describeMovement(body, movement, world, this.stage.tile, !!drive);
    return this.stage.sim.inTiles({ world, body: { ...this.#movement, width: body.width, height: body.height } }).body;
  }
}
