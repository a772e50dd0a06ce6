// All that the debugger is showing, and what the user can do to it. The scene and the panels follow from this.
import { MOUSE, Vector3 } from "three";
import type { Manifest } from "./bundle";
import {
  type Drawing,
  type Fact,
  type Figure,
  findNumber,
  findWord,
  type Layer,
  type Mark,
  pointOf,
  type Subject,
  WHOLE,
} from "./drawing";
import { Game } from "./game";
import { LayerChoices, STATUS_LAYERS } from "./layers";
import type { Library } from "./library";
import { PathTest } from "./path-test";
import { type Incident, Replay } from "./replay";
import { colourOfFigure } from "./scene/figures";
import { MapView } from "./scene/map-view";
import { Stage } from "./scene/stage";

export type Tool = "Select" | "Path" | "Obstacle" | "Ladder";
export type Tab = "Inspector" | "Actors" | "Paths" | "Profiler" | "Encounter";

/** Something other than an actor that was clicked. */
export interface Picked {
  title: string;
  facts: Fact[];
  mark: Mark;
}

export class Session {
  readonly choices = new LayerChoices();
  readonly stage = new Stage(() => (this.stale.picture = true));
  readonly map: MapView;
  readonly test: PathTest;
  replay: Replay;
  game: Game | null = null;

  /** One mark for each size of body. */
  sizes: Mark[] = [];
  terrain = 1;
  tool: Tool = "Select";
  tab: Tab = "Inspector";
  actor: Subject | null = null;
  picked: Picked | null = null;
  following = false;
  message = "";

  world: Drawing = { layers: [], figures: [] };
  /** The requests of the frame that is shown, the slowest first, while the profiler is open. */
  requests: Mark[] = [];
  /** What must be done again before the next picture. */
  readonly stale = { world: true, picture: true, controls: true };

  private readonly names = new Map<Subject, string>();
  private statuses = new Map<Subject, Fact[]>();

  constructor(
    readonly library: Library,
    readonly manifest: Manifest,
  ) {
    this.map = new MapView(library, this.choices);
    this.test = new PathTest(library);
    this.chooseOrigin();
    this.replay = new Replay(library);
    this.listSizes();
  }

  get time(): number {
    return this.game?.time ?? this.replay.time;
  }

  get incidents(): Incident[] {
    return (this.game ?? this.replay).incidents;
  }

  get figure(): Figure | undefined {
    return this.world.figures.find(({ actor }) => actor === this.actor);
  }

  get player(): Figure | undefined {
    return this.world.figures.find(({ isPlayer }) => isPlayer);
  }

  /** The layers of the world that are switched on. */
  get shownLayers(): Layer[] {
    return this.world.layers.filter(({ name, subject }) => {
      const showing = this.choices.choices.get(name)?.showing;
      return showing === "all" || (showing === "selected" && subject === this.actor);
    });
  }

  /** Does what the user asked for, and shows any refusal. */
  act(action: () => unknown): void {
    this.message = "";
    this.guard(action);
    this.stale.world = this.stale.controls = true;
  }

  guard(action: () => unknown): void {
    try {
      action();
    } catch (error) {
      this.message = error instanceof Error ? error.message : String(error);
      this.stale.controls = true;
      this.replay.playing = false;
      if (this.game) this.game.paused = true;
    }
  }

  nameOf(actor: Subject): string {
    return this.names.get(actor) ?? (/^\d+$/.test(actor) ? `#${BigInt(actor).toString(16)}` : actor);
  }

  statusOf(figure: Figure): { facts: Fact[] } {
    return { facts: this.statuses.get(figure.actor) ?? [] };
  }

  colourOf(figure: Figure): string {
    return colourOfFigure(figure, findWord(this.statusOf(figure), "faction"));
  }

  select(actor: Subject | null): void {
    this.actor = actor;
    this.picked = null;
    this.following &&= actor !== null;
  }

  /** Opens the profiler at a frame, with its slowest request in the picture. */
  showSpike(time: number): void {
    this.tab = "Profiler";
    this.replay.seek(time);
    this.refresh();
    if (this.requests[0]) this.stage.reveal(pointOf(this.requests[0], 0));
  }

  showSize(terrain: number): void {
    this.test.undoEdits();
    this.terrain = terrain;
  }

  startGame(): void {
    if (!this.manifest.game) return;
    const spawn = this.world.figures[0]?.position ?? this.stage.controls.target;
    this.game = new Game(this.library, this.manifest.game, spawn);
    this.replay.playing = false;
    this.tab = "Encounter";
    this.beginAfresh();
  }

  stopGame(): void {
    const game = this.game;
    this.game = null;
    game?.stop();
    this.replay = new Replay(this.library);
    this.replay.seek(Infinity);
    this.tab = "Actors";
    this.beginAfresh();
  }

  /** Asks the library for all that belongs to the present moment. */
  refresh(): void {
    this.world = this.library.call(
      (wasm) => wasm.draw_world(this.time),
      (name, subject) => this.wants(name, subject),
    );
    this.statuses = new Map();
    for (const { name, subject, facts } of this.world.layers)
      if (STATUS_LAYERS.has(name)) this.statuses.set(subject, [...(this.statuses.get(subject) ?? []), ...facts]);
    for (const { actor, name } of this.world.figures) this.names.set(actor, name);
    if (this.world.figures.length > 0) this.choices.meet("names", "Actors");
    const followed = this.game ? this.player : this.following && this.figure;
    if (followed) this.stage.lookAt(followed.position);
    if (this.map.update(this.terrain, this.time, this.stage.controls.target, this.game !== null)) this.test.run();
    const profiling = this.tab === "Profiler" && !this.game && this.replay.frames.length > 0;
    this.requests = profiling ? this.library.ask((wasm) => wasm.draw_requests(this.replay.frameNumber)).marks : [];
    this.requests.sort((one, other) => findNumber(other, "ms") - findNumber(one, "ms"));
  }

  // The map's view has the posts, since a recording holds none.
  private wants(name: string, subject: Subject): boolean {
    if (name === "posts" && subject === WHOLE) return false;
    return (
      this.choices.meet(name, "Combat", subject).showing === "all" || subject === this.actor || STATUS_LAYERS.has(name)
    );
  }

  private beginAfresh(): void {
    this.select(null);
    this.showSize(1);
    this.listSizes();
    this.tool = "Select";
    this.stage.controls.mouseButtons = this.game
      ? { RIGHT: MOUSE.ROTATE }
      : { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.PAN };
  }

  private listSizes(): void {
    this.sizes = this.library.ask((wasm) => wasm.list_maps(this.time)).marks;
    this.terrain = findNumber(this.sizes[0], "terrain") || 1;
  }

  /** Near the level, or failing that the first body. */
  private chooseOrigin(): void {
    const { library } = this;
    const bounds = library.exports.show_map(1, 0) ? library.ask((wasm) => wasm.describe_map()).marks.at(-1) : undefined;
    const body = library.call(
      (wasm) => wasm.draw_world(0),
      () => false,
    ).figures[0];
    library.origin
      .copy(bounds ? pointOf(bounds, 0).lerp(pointOf(bounds, 1), 0.5) : (body?.position ?? new Vector3()))
      .round();
  }
}
