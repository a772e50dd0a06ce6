// The recording: its frames and events, and the moment of it that is shown.
import { findNumber, findWord, type Layer, type Mark, pointOf, type Subject } from "./drawing";
import type { Library } from "./library";

export const REQUEST_COLOURS = { path: "#5b9bff", bake: "#ff9f40", ray: "#52d878", query: "#b983ff" };

export interface Frame {
  time: number;
  /** Milliseconds in all, and for each kind of request. */
  step: number;
  kinds: number[];
}

export interface Incident {
  time: number;
  name: string;
  reason: string;
  actor: Subject;
  /** From where to where. */
  line: Mark;
}

export function readIncidents(layer: Layer | undefined): Incident[] {
  // An action is also told of as it is carried out.
  return (layer?.marks ?? [])
    .filter(({ label }) => label !== "action_offered")
    .map((line) => ({
      time: findNumber(line, "time"),
      name: line.label,
      reason: findWord(line, "reason"),
      actor: findWord(line, "who").slice(1),
      line,
    }));
}

export function hasLength({ line }: Incident): boolean {
  return !pointOf(line, 0).equals(pointOf(line, 1));
}

/** How many of the items, which are in order, are no later than `time`. */
export function countUntil(items: { time: number }[], time: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.time ?? 0) <= time + 1e-6) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Replay {
  readonly frames: Frame[];
  readonly incidents: Incident[];
  /** A mark for the whole step and for each kind of request. */
  readonly totals: Mark[];
  readonly start: number;
  readonly end: number;
  time: number;
  speed = 1;
  playing = false;

  constructor(library: Library) {
    const [frames, totals] = library.call((wasm) => wasm.list_frames()).layers;
    this.frames = (frames?.marks ?? []).map((mark) => ({
      time: findNumber(mark, "time"),
      step: findNumber(mark, "step"),
      kinds: Object.keys(REQUEST_COLOURS).map((kind) => findNumber(mark, kind)),
    }));
    this.totals = totals?.marks ?? [];
    this.incidents = readIncidents(library.ask((wasm) => wasm.list_incidents()));
    this.time = this.start = this.frames[0]?.time ?? 0;
    this.end = this.frames.at(-1)?.time ?? 0;
  }

  get frameNumber(): number {
    return Math.max(countUntil(this.frames, this.time) - 1, 0);
  }

  seek(time: number): void {
    this.time = Math.min(Math.max(time, this.start), this.end);
  }

  stepBy(frames: number): void {
    this.playing = false;
    this.seek(this.frames[this.frameNumber + frames]?.time ?? frames * Infinity);
  }

  toggle(): void {
    if (this.time >= this.end) this.seek(this.start);
    this.playing = !this.playing && this.frames.length > 0;
  }

  advance(seconds: number): void {
    this.seek(this.time + seconds * this.speed);
    this.playing &&= this.time < this.end;
  }
}
