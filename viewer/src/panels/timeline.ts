// The strip along the bottom: the time of each step, and under that the events.
import { box, button, choice, element, fill, fitCanvas, formatNumber } from "../dom";
import { countUntil, type Incident, REQUEST_COLOURS } from "../replay";
import type { Session } from "../session";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const [LEFT, RIGHT, RULER, BARS, ROW] = [74, 14, 18, 46, 13];
const EVENTS_TOP = RULER + BARS + 5;
/** Pixels by which a click may miss a spike or an event. */
const SLACK = 4;

/** An event goes in the first row that it matches. */
const ROWS = [
  {
    name: "trouble",
    colour: "#ff5252",
    pattern: /stuck|blocked|unreachable|off_mesh|fail|dead_end|no_role|died|killed|death/,
  },
  { name: "fire", colour: "#ffd84a", pattern: /shot|hit|harm|wound|grenade|throw|melee|struck|reload|explo/ },
  { name: "repaths", colour: "#5b9bff", pattern: /repath/ },
  { name: "other", colour: "#52d878", pattern: /./ },
];

function rowOf({ name }: Incident): number {
  return ROWS.findIndex(({ pattern }) => pattern.test(name));
}

export class Timeline {
  readonly root = element("footer");
  private readonly canvas = element("canvas", { id: "timeline" });
  private readonly needle = box("needle");
  private readonly transport = box("transport");
  private readonly clock = element("output", { id: "clock" });
  private pixelsPerSecond = 1;

  constructor(private readonly session: Session) {
    this.root.append(this.transport, box("track", this.canvas, this.needle));
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      session.act(() => this.press(event));
    };
    this.canvas.onpointermove = (event) => this.move(event);
    new ResizeObserver(() => (session.stale.controls = true)).observe(this.canvas);
  }

  /** After a change of recording, selection or size. */
  rebuild(): void {
    const { session } = this;
    const { replay } = session;
    this.root.hidden = replay.frames.length === 0 || session.game !== null;
    if (this.root.hidden) return;
    const step = (text: string, ariaLabel: string, frames: number) =>
      button(text, () => session.act(() => replay.stepBy(frames)), { ariaLabel, title: ariaLabel });
    fill(
      this.transport,
      this.clock,
      box(
        "segments",
        step("‹", "Back one frame", -1),
        button(replay.playing ? "Pause" : "Replay", () => session.act(() => replay.toggle())),
        step("›", "On one frame", 1),
      ),
      choice(
        "Speed",
        SPEEDS.map((speed) => `${speed} × speed`),
        SPEEDS.indexOf(replay.speed),
        (index) => (replay.speed = SPEEDS[index] ?? 1),
      ),
    );
    const pen = fitCanvas(this.canvas);
    this.pixelsPerSecond = (this.canvas.clientWidth - LEFT - RIGHT) / Math.max(replay.end - replay.start, 1e-3);
    this.drawRuler(pen);
    this.drawFrames(pen);
    this.drawEvents(pen);
  }

  showTime(): void {
    const { time, end } = this.session.replay;
    this.clock.value = `${time.toFixed(2)} / ${end.toFixed(0)} s`;
    this.needle.style.left = `${this.xOf(time)}px`;
  }

  private xOf(time: number): number {
    return LEFT + (time - this.session.replay.start) * this.pixelsPerSecond;
  }

  private timeOf(x: number): number {
    return this.session.replay.start + (x - LEFT) / this.pixelsPerSecond;
  }

  private near<Item extends { time: number }>(items: Item[], x: number): Item[] {
    return items.slice(countUntil(items, this.timeOf(x - SLACK)), countUntil(items, this.timeOf(x + SLACK)));
  }

  private findEvent({ offsetX, offsetY }: PointerEvent): Incident | undefined {
    const inRow = this.near(this.session.replay.incidents, offsetX).filter(
      (incident) => rowOf(incident) === Math.floor((offsetY - EVENTS_TOP) / ROW),
    );
    return inRow.find(({ actor }) => actor === this.session.actor) ?? inRow[inRow.length >> 1];
  }

  private press(event: PointerEvent): void {
    const { session } = this;
    const onBars = event.offsetY > RULER && event.offsetY < EVENTS_TOP;
    const spike = onBars
      ? this.near(session.replay.frames, event.offsetX).sort((one, other) => other.step - one.step)[0]
      : undefined;
    const incident = this.findEvent(event);
    session.replay.playing = false;
    session.replay.seek(incident?.time ?? this.timeOf(event.offsetX));
    if (incident?.actor) session.select(incident.actor);
    if (incident) session.tab = "Inspector";
    if (spike) session.showSpike(spike.time);
  }

  private move(event: PointerEvent): void {
    const { session } = this;
    const incident = this.findEvent(event);
    this.canvas.title = incident
      ? `${incident.time.toFixed(2)} s, ${session.nameOf(incident.actor)}: ${incident.name} ${incident.reason}`
      : "";
    if (event.buttons !== 1 || event.movementX === 0) return;
    session.replay.seek(this.timeOf(event.offsetX));
    session.stale.world = true;
  }

  private drawRuler(pen: CanvasRenderingContext2D): void {
    const { start, end } = this.session.replay;
    const gap =
      [0.1, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800].find((seconds) => seconds * this.pixelsPerSecond > 60) ?? 7200;
    for (let tick = Math.ceil(start / gap); tick * gap <= end; tick++) {
      pen.fillStyle = "#262c36";
      pen.fillRect(this.xOf(tick * gap), 4, 1, this.canvas.clientHeight);
      pen.fillStyle = "#8a93a3";
      pen.fillText(`${formatNumber(tick * gap)} s`, this.xOf(tick * gap) + 4, 13);
    }
  }

  /** Heights go by the root of the time, so that one great spike does not flatten the rest. */
  private drawFrames(pen: CanvasRenderingContext2D): void {
    const { frames } = this.session.replay;
    const worst = frames.reduce((most, { step }) => Math.max(most, step), 0);
    const width = Math.max((this.canvas.clientWidth - LEFT - RIGHT) / frames.length - 0.5, 1);
    pen.fillStyle = "#8a93a3";
    pen.fillText(worst > 0 ? `${formatNumber(worst)} ms` : "not timed", 10, RULER + 11);
    pen.fillText("step", 10, RULER + BARS - 3);
    for (const { time, step, kinds } of frames.filter((frame) => frame.step > 0)) {
      const height = BARS * Math.sqrt(step / worst);
      pen.fillStyle = "#4a5363";
      pen.fillRect(this.xOf(time), RULER + BARS, width, -height);
      let filled = 0;
      for (const [kind, colour] of Object.values(REQUEST_COLOURS).entries()) {
        const part = Math.min((height * (kinds[kind] ?? 0)) / step, height - filled);
        pen.fillStyle = colour;
        pen.fillRect(this.xOf(time), RULER + BARS - filled, width, -part);
        filled += part;
      }
    }
  }

  private drawEvents(pen: CanvasRenderingContext2D): void {
    const { replay, actor } = this.session;
    pen.fillStyle = "#8a93a3";
    for (const [row, { name }] of ROWS.entries()) pen.fillText(name, 10, EVENTS_TOP + row * ROW + 10);
    for (const incident of replay.incidents) {
      const row = rowOf(incident);
      const isOwn = incident.actor === actor;
      pen.globalAlpha = isOwn ? 1 : actor ? 0.12 : 0.6;
      pen.fillStyle = ROWS[row]?.colour ?? "";
      pen.fillRect(
        this.xOf(incident.time),
        EVENTS_TOP + row * ROW + (isOwn ? 1 : 3),
        isOwn ? 2 : 1.5,
        ROW - (isOwn ? 2 : 6),
      );
    }
  }
}
