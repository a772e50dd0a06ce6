// A scenario that runs in the page, with the user as its player.
import { Vector3 } from "three";
import type { Manifest } from "./bundle";
import { findNumber, type Mark } from "./drawing";
import type { Library } from "./library";
import { type Incident, readIncidents } from "./replay";

const STEP_SECONDS = 1 / 30;

/** A machine that cannot keep up plays slowly, and does not fall ever further behind. */
const MOST_STEPS_AT_ONCE = 6;
const KEPT_INCIDENTS = 4000;

export type GamePlan = NonNullable<Manifest["game"]>;

function start(library: Library, plan: GamePlan, byHand: boolean, spawn: Vector3): void {
  library.call((wasm) => wasm.start_game(BigInt(plan.seed), byHand, ...library.toWorld(spawn)));
}

/** Plays the scenario as it is written, and gives the hash of the state that it ends in. */
export function playToEnd(library: Library, plan: GamePlan): string {
  start(library, plan, false, new Vector3());
  try {
    for (let step = 0; step < plan.steps; step++)
      library.call(
        (wasm) => wasm.step_game(),
        () => false,
      );
    return BigInt.asUintN(64, library.exports.hash_game()).toString(16).padStart(16, "0");
  } finally {
    library.call((wasm) => wasm.stop_game(false));
  }
}

export interface Controls {
  /** Level, and of length 1 for the player's usual speed. */
  move: Vector3;
  aim: Vector3;
  crouching: boolean;
  firing: boolean;
}

export class Game {
  time = 0;
  paused = false;
  incidents: Incident[] = [];
  private owed = 0;

  /** A scenario with no player gets one at `spawn`. */
  constructor(
    private readonly library: Library,
    plan: GamePlan,
    spawn: Vector3,
  ) {
    start(library, plan, true, spawn);
    this.step();
  }

  /** Returns whether any step was taken. */
  advance(seconds: number, readControls: () => Controls): boolean {
    this.owed = this.paused ? 0 : Math.min(this.owed + seconds, MOST_STEPS_AT_ONCE * STEP_SECONDS);
    if (this.owed < STEP_SECONDS) return false;
    const { move, aim, crouching, firing } = readControls();
    this.library.exports.steer(move.x, move.z, ...this.library.toWorld(aim), crouching, firing);
    for (; this.owed >= STEP_SECONDS; this.owed -= STEP_SECONDS) this.step();
    return true;
  }

  /** Each is a mark, with its name as the label. */
  settings(): Mark[] {
    return this.library.ask((wasm) => wasm.list_settings()).marks;
  }

  set(setting: Mark, value: number): void {
    this.library.call((wasm) => wasm.set_setting(findNumber(setting, "number"), value));
  }

  /** What was played becomes the recording. */
  stop(): void {
    this.library.call((wasm) => wasm.stop_game(true));
  }

  private step(): void {
    this.incidents.push(...readIncidents(this.library.ask((wasm) => wasm.step_game())));
    if (this.incidents.length > 2 * KEPT_INCIDENTS) this.incidents = this.incidents.slice(-KEPT_INCIDENTS);
    this.time += STEP_SECONDS;
  }
}
