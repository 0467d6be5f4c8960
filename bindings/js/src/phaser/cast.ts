// Keeps a simulation in step with its sprites: on each physics step the bodies go in, and the buttons come out.

import { isRecord } from "../encode.js";
import { BaddieError, wrong } from "../error.js";
import type { Bytes } from "../options.js";
import type { ActorId, Fit, Intent, SimEvent } from "../types.js";
import { Member, type Stage } from "./agent.js";
import { type ArcadeBody, centreX, centreY } from "./arcade.js";
import { Contacts } from "./contacts.js";
import { Lesson, toButtons } from "./lesson.js";
import type { EnemyOptions, PlatformOptions, Sprite, SpriteEvent } from "./options.js";

/** @internal */
export class Cast {
  readonly #members = new Map<Sprite, Member>();
  readonly #movers = new Map<number, { body: ArcadeBody; isGone: boolean }>();
  readonly #contacts = new Contacts();

  constructor(readonly stage: Stage) {}

  add(sprite: Sprite, isPlayer: boolean, options: EnemyOptions): Member {
    if (!isRecord(options as unknown)) throw wrong("options", options, "an object");
    if (this.#members.has(sprite)) throw new BaddieError("invalid", "this sprite has been added; remove it first");
    const member = new Member(this.stage, sprite, isPlayer, options);
    if (member.body.enable) member.join(options.actor);
    this.#members.set(sprite, member);
    return member;
  }

  addMover(body: ArcadeBody, given: PlatformOptions): void {
    if (!isRecord(given as unknown)) throw wrong("options", given, "an object with a `path` and a `speed`");
    const { path, speed, ...options } = given;
    body.updateFromGameObject();
    const tile = body.checkCollision.down ? "#" : "=";
    this.#movers.set(this.stage.sim.addMover(path, body.width, body.height, speed, { tile, ...options }), {
      body,
      isGone: false,
    });
  }

  remove(sprite: Sprite): void {
    const member = this.#members.get(sprite);
    this.#members.delete(sprite);
    member?.lesson?.end();
    if (member) this.#dismiss(member);
  }

  watch(sprite: Sprite, buttons: Partial<Intent>): void {
    const player = this.#members.get(sprite);
    if (!player?.isPlayer) throw new BaddieError("invalid", "this sprite is no player; call `addPlayer` first");
    if (player.world !== "platformer")
      throw new BaddieError("invalid", "only a platformer's movement is learned; give `movement.speed` instead");
    player.intent = toButtons(buttons);
    if (player.actor !== undefined) player.lesson ??= new Lesson(this.stage.sim, player.body, player.actor);
  }

  fit(sprite: Sprite): Fit {
    const lesson = this.#members.get(sprite)?.lesson;
    if (!lesson) throw new BaddieError("unfit", "this sprite has not been watched; call `watch` on each frame");
    return lesson.fit();
  }

  close(): void {
    this.#members.forEach((member) => member.leave());
    this.stage.sim.free();
  }

  /** Follows edits to the terrain. */
  follow(isWhole: boolean): void {
    const { scenery, sim } = this.stage;
    scenery.hasBounds = [...this.#members.values()].some(({ isPlayer, body }) => !isPlayer && body.collideWorldBounds);
    if (scenery.look(isWhole) || isWhole) sim.matchShapes(scenery.shapes());
  }

  restore(snapshot: Bytes): void {
    const { sim } = this.stage;
    sim.restoreAdapted(snapshot);
    const saved = new Set(sim.getActors().map(({ actor }) => actor));
    for (const member of this.#members.values()) {
      if (member.actor !== undefined && saved.has(member.actor)) member.put();
      else member.leave();
    }
    this.dropStrays();
    this.follow(true);
  }

  /** Removes the actors that have no sprite. */
  dropStrays(): void {
    const { sim } = this.stage;
    const known = new Set([...this.#members.values()].map(({ actor }) => actor));
    for (const { actor } of sim.getActors()) if (!known.has(actor)) sim.remove(actor);
  }

  tick(): SpriteEvent[] {
    const { sim, tile } = this.stage;
    this.follow(false);
    this.#reportMovers();
    const byActor = this.#callRoll();
    const members = [...byActor.values()];
    const bodies = Array.from(byActor, ([actor, member]) => member.observe(actor));
    members.forEach(({ lesson, intent }, index) => lesson?.note(bodies[index], intent));
    this.#contacts.allowFor(members, bodies, tile);
    sim.think(bodies).forEach((intent, index) => members[index].isPlayer || (members[index].intent = intent));

    const events = sim.getEvents().map((event) => {
      const member = byActor.get(event.actor ?? 0);
      const by = byActor.get(event.by ?? 0);
      if (member) this.#apply(event, member, by);
      return { ...event, sprite: member?.sprite, bySprite: by?.sprite };
    });
    // One's `drive` may destroy or remove another.
    for (const member of members) if (member.actor !== undefined && member.sprite.body) member.obey(member.actor);
    return events;
  }

  /** A sprite whose body is disabled, as in a pool, sits out until it is enabled. */
  #callRoll(): Map<ActorId, Member> {
    const present = new Map<ActorId, Member>();
    for (const [sprite, member] of this.#members) {
      const isOver = member.isSpawned && (!member.body.enable || member.actor === undefined);
      if (isOver || sprite.body !== member.body) this.remove(sprite);
      else if (!member.body.enable) this.#dismiss(member);
      else if (member.actor === undefined) member.join();
      if (member.actor !== undefined) present.set(member.actor, member);
    }
    return present;
  }

  #dismiss(member: Member): void {
    if (member.actor !== undefined) this.stage.sim.remove(member.actor);
    member.leave();
  }

  #reportMovers(): void {
    const { sim } = this.stage;
    for (const [index, mover] of this.#movers) {
      if (mover.isGone === mover.body.enable) {
        mover.isGone = !mover.body.enable;
        sim.setMoverState(index, mover.isGone ? "gone" : "running");
      }
      if (!mover.isGone) sim.reportMover(index, centreX(mover.body), centreY(mover.body));
    }
  }

  #apply({ kind, vx = 0, vy = 0, column = 0, row = 0 }: SimEvent, member: Member, by: Member | undefined): void {
    if (kind === "stunned" || kind === "recovered") member.isStunned = kind === "stunned";
    else if (kind === "knocked") member.body.velocity.set(vx, vy);
    else if (kind === "stomped" && by) by.body.velocity.y = vy;
    else if (kind === "leftLink" || kind === "revived") member.stand(column, row);
    else if (kind === "died" && !member.isPlayer) {
      member.leave();
      this.#members.delete(member.sprite);
    }
  }
}
