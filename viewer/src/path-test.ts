// Trying paths, obstacles and ladders on the map that is shown.
import type { Vector3 } from "three";
import { Form, type Layer, makeMark, type Mark } from "./drawing";
import type { Library } from "./library";

const START_COLOUR = 0x52d878ff;
const GOAL_COLOUR = 0xff5252ff;
const END_RADIUS = 0.3;

export class PathTest {
  exact = false;
  flies = false;
  obstacleSide = 2;
  edits = 0;
  result: Layer | undefined;
  /** The result before the map was last edited. */
  earlier: Layer | undefined;
  ladderFoot: Vector3 | undefined;
  private ends: Vector3[] = [];

  constructor(private readonly library: Library) {}

  get marks(): Mark[] {
    const ends = this.ends.map((end, index) =>
      makeMark(Form.Dots, index ? GOAL_COLOUR : START_COLOUR, [end], END_RADIUS, index ? "goal" : "start"),
    );
    const foot = this.ladderFoot ? [makeMark(Form.Dots, START_COLOUR, [this.ladderFoot], END_RADIUS, "ladder")] : [];
    return [...(this.result?.marks ?? []), ...ends, ...foot];
  }

  addEnd(point: Vector3): void {
    this.ends = this.ends.length === 1 ? [...this.ends, point] : [point];
    this.earlier = undefined;
    this.run();
  }

  run(): void {
    const [from, to] = this.ends.map((end) => this.library.toWorld(end));
    this.result = undefined;
    if (from && to) this.result = this.library.ask((wasm) => wasm.test_path(...from, ...to, this.exact, this.flies));
  }

  addObstacle(point: Vector3): void {
    this.library.call((wasm) => wasm.add_obstacle(...this.library.toWorld(point), this.obstacleSide));
    this.noteEdit();
  }

  addLadderEnd(point: Vector3): void {
    const first = this.ladderFoot;
    this.ladderFoot = first ? undefined : point;
    if (!first) return;
    const [bottom, top] = first.y < point.y ? [first, point] : [point, first];
    this.library.call((wasm) => wasm.add_ladder(...this.library.toWorld(bottom), ...this.library.toWorld(top)));
    this.noteEdit();
  }

  undoEdits(): void {
    this.library.exports.undo_edits();
    this.edits = 0;
    this.earlier = undefined;
  }

  clear(): void {
    this.ends = [];
    this.result = this.earlier = this.ladderFoot = undefined;
  }

  private noteEdit(): void {
    this.edits++;
    this.earlier = this.result;
  }
}
