// The real library, as WebAssembly. wasm/bridge.h is the other side.
import { Vector3 } from "three";
import { readBlob, requireBlob } from "./bundle";
import type { Drawing, Fact, Form, Layer, Subject } from "./drawing";

type Status = number;
type Triple = [x: number, y: number, z: number];

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  get_error(): number;
  make_blob(kind: number, size: number): number;
  open_blobs(): Status;

  list_maps(time: number): Status;
  show_map(terrain: number, time: number): number;
  describe_map(): Status;
  draw_map(): Status;
  draw_level(): Status;
  draw_posts(x: number, z: number, reach: number): Status;
  explain_spot(...at: Triple): Status;
  test_path(...values: [...from: Triple, ...to: Triple, exact: boolean, flies: boolean]): Status;
  add_obstacle(...values: [...at: Triple, side: number]): Status;
  add_ladder(...values: [...bottom: Triple, ...top: Triple]): Status;
  undo_edits(): void;

  list_incidents(): Status;
  list_frames(): Status;
  draw_requests(frame: number): Status;
  draw_world(time: number): Status;

  start_game(...values: [seed: bigint, byHand: boolean, ...spawn: Triple]): Status;
  steer(...values: [x: number, z: number, ...aim: Triple, crouching: boolean, firing: boolean]): void;
  step_game(): Status;
  stop_game(keep: boolean): Status;
  hash_game(): bigint;
  list_settings(): Status;
  set_setting(number: number, value: number): Status;
}

/** Whether a layer should be drawn. */
export type Wants = (name: string, subject: Subject) => boolean;

const BLOBS = ["map", "recording", "scenario", "markup", "cast"];

/** The C library links these for its streams, which nothing uses. 52 is "not supported". */
const NO_FILES = { fd_close: () => 52, fd_seek: () => 52, fd_write: () => 52 };

export class Library {
  /** What is taken from every position on its way to the page. */
  readonly origin = new Vector3();
  exports!: Exports;

  private drawing: Drawing = { layers: [], figures: [] };
  private wants: Wants = () => true;
  private ownsFacts = false;
  private bytes = new Uint8Array();
  private readonly decoder = new TextDecoder();

  static async load(): Promise<Library> {
    const library = new Library();
    const { instance } = await WebAssembly.instantiate(await requireBlob("library"), {
      page: library.imports(),
      wasi_snapshot_preview1: NO_FILES,
    });
    const exports = (library.exports = instance.exports as unknown as Exports);
    exports._initialize();
    for (const [kind, name] of BLOBS.entries()) {
      const bytes = await readBlob(name);
      if (!bytes) continue;
      const address = exports.make_blob(kind, bytes.length) >>> 0;
      if (!address) throw new Error(`There is no memory for the ${name}.`);
      new Uint8Array(exports.memory.buffer).set(bytes, address);
    }
    library.call(() => exports.open_blobs());
    return library;
  }

  /** Collects what a call draws. Throws the library's message if it fails. */
  call(work: (exports: Exports) => Status, wants: Wants = () => true): Drawing {
    this.drawing = { layers: [], figures: [] };
    this.wants = wants;
    if (work(this.exports) !== 0) throw new Error(this.readText(this.exports.get_error()));
    return this.drawing;
  }

  /** The same, for a call that draws one layer. */
  ask(work: (exports: Exports) => Status): Layer {
    return this.call(work).layers[0] ?? { name: "", subject: "", facts: [], marks: [] };
  }

  toWorld(point: Vector3): Triple {
    return point.clone().add(this.origin).toArray();
  }

  /** Most text is short and plain, and for that a decoder is many times slower than a loop. */
  private readText(address: number): string {
    if (this.bytes.length === 0) this.bytes = new Uint8Array(this.exports.memory.buffer); // the memory has grown
    const start = address >>> 0;
    let text = "";
    for (let at = start, byte; (byte = this.bytes[at]); at++) {
      if (byte > 0x7f) return this.decoder.decode(this.bytes.subarray(start, this.bytes.indexOf(0, at)));
      text += String.fromCharCode(byte);
    }
    return text;
  }

  private readPoints(address: number, count: number): Float32Array {
    const source = new Float64Array(this.exports.memory.buffer, address >>> 0, 3 * count);
    const points = new Float32Array(source.length);
    const origin = this.origin.toArray();
    for (let index = 0; index < points.length; index++) points[index] = (source[index] ?? 0) - (origin[index % 3] ?? 0);
    return points;
  }

  private addFact(fact: Fact): void {
    const layer = this.drawing.layers.at(-1);
    const mark = layer?.marks.at(-1);
    if (mark && !this.ownsFacts) mark.facts = [];
    this.ownsFacts = true;
    (mark ?? layer)?.facts.push(fact);
  }

  private imports(): WebAssembly.ModuleImports {
    const subjectOf = (id: bigint) => BigInt.asUintN(64, id).toString();
    return {
      seconds: () => performance.now() / 1000,
      layer: (nameAddress: number, id: bigint) => {
        const layer = { name: this.readText(nameAddress), subject: subjectOf(id), facts: [], marks: [] };
        return this.wants(layer.name, layer.subject) && this.drawing.layers.push(layer) > 0;
      },
      mark: (form: Form, colour: number, extent: number, points: number, count: number, label: number) => {
        const marks = this.drawing.layers.at(-1)?.marks;
        const facts = marks?.at(-1)?.facts ?? [];
        marks?.push({
          form,
          colour: colour >>> 0,
          extent,
          facts,
          label: this.readText(label),
          points: this.readPoints(points, count),
        });
        this.ownsFacts = false;
      },
      word: (name: number, text: number) => this.addFact([this.readText(name), this.readText(text)]),
      number: (name: number, value: number) => this.addFact([this.readText(name), value]),
      figure: (
        id: bigint,
        name: number,
        activity: number,
        vectors: number,
        radius: number,
        height: number,
        faction: number,
        ...flags: number[]
      ) => {
        const numbers = new Float64Array(this.exports.memory.buffer, vectors >>> 0, 6);
        this.drawing.figures.push({
          actor: subjectOf(id),
          name: this.readText(name) || `#${id.toString(16)}`,
          activity: this.readText(activity),
          position: new Vector3().fromArray(numbers).sub(this.origin),
          facing: new Vector3().fromArray(numbers, 3),
          radius,
          height,
          faction,
          isPlayer: Boolean(flags[0]),
          crouching: Boolean(flags[1]),
          hasBody: Boolean(flags[2]),
        });
      },
    };
  }
}
