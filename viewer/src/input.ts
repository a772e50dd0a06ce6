// The pointer and the keyboard.
import { Plane, Vector2, Vector3 } from "three";
import { type Fact, Form, makeMark, pointOf } from "./drawing";
import type { Controls } from "./game";
import { heightOf } from "./scene/figures";
import { castRay, pickFigure, pickMark, pickSurface } from "./scene/picking";
import type { Session, Tool } from "./session";

/** Pixels that the pointer may move between press and release, for a click. */
const CLICK_SLACK = 4;

/** How far, in metres, the level may lie in front of the ground that is drawn on it. */
const GROUND_SLACK = 0.6;
const CHEST_SHARE = 0.75;
const SPRINT = 1.7;
const UP = new Vector3(0, 1, 0);

const TOOL_KEYS: Record<string, Tool | undefined> = {
  Digit1: "Select",
  Digit2: "Path",
  Digit3: "Obstacle",
  Digit4: "Ladder",
};

export function chooseTool(session: Session, tool: Tool): void {
  session.tool = tool;
  if (tool !== "Select") session.tab = "Paths";
}

export class Input {
  private readonly held = new Set<string>();
  private pointer = new Vector2();
  private pressedAt: Vector2 | null = null;
  /** A click may be over before the game next steps. */
  private triggerPulled = false;
  private crouching = false;

  constructor(private readonly session: Session) {
    const { canvas } = session.stage;
    canvas.addEventListener("pointermove", (event) => this.pointer.set(event.offsetX, event.offsetY));
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("dblclick", () => session.act(() => this.centre()));
    addEventListener("keydown", (event) => this.pressKey(event));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  /** Keys move the player as seen from the camera, and it aims at the body or the place under the pointer. */
  readControls(): Controls {
    const { stage, player, world } = this.session;
    const axis = (plus: string[], minus: string[]) =>
      Number(plus.some((key) => this.held.has(key))) - Number(minus.some((key) => this.held.has(key)));
    const back = stage.bearing().setY(0).normalize();
    const move = UP.clone()
      .cross(back)
      .multiplyScalar(axis(["KeyD", "ArrowRight"], ["KeyA", "ArrowLeft"]));
    move.addScaledVector(back, axis(["KeyS", "ArrowDown"], ["KeyW", "ArrowUp"])).normalize();
    const target =
      pickFigure(
        stage,
        this.pointer,
        world.figures.filter((figure) => figure !== player),
      ) ?? player;
    const aim = target ? target.position.clone().addScaledVector(UP, CHEST_SHARE * heightOf(target)) : new Vector3();
    if (target === player) stage.rayThrough(this.pointer).intersectPlane(new Plane(UP, -aim.y), aim);
    const firing = this.triggerPulled || (this.pressedAt !== null && this.isShooting());
    this.triggerPulled = false;
    return {
      move: move.multiplyScalar(this.held.has("ShiftLeft") ? SPRINT : 1),
      aim,
      crouching: this.crouching,
      firing,
    };
  }

  private isShooting(): boolean {
    const { game, tool } = this.session;
    return game !== null && !game.paused && tool === "Select";
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.pressedAt = this.pointer.set(event.offsetX, event.offsetY).clone();
    this.triggerPulled = this.isShooting();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  private release(event: PointerEvent): void {
    const isClick = event.button === 0 && this.pressedAt && this.pressedAt.distanceTo(this.pointer) < CLICK_SLACK;
    this.pressedAt = null;
    if (isClick && !this.isShooting()) this.session.act(() => this.click());
  }

  /** The place under the pointer, with the polygon there if there is one. */
  private findGround() {
    const { stage, map } = this.session;
    const ray = stage.rayThrough(this.pointer);
    const onLevel = map.level.visible ? castRay(stage, ray, map.levelPoints, true) : null;
    const onMap = pickSurface(stage, ray, map.layers);
    const isSeen =
      onMap && (!onLevel || onMap.point.distanceTo(ray.origin) < onLevel.distanceTo(ray.origin) + GROUND_SLACK);
    return isSeen ? onMap : onLevel && { point: onLevel, mark: null };
  }

  private centre(): void {
    const ground = this.session.game ? null : this.findGround();
    if (ground) this.session.stage.lookAt(ground.point, this.session.stage.controls.getDistance() / 2);
  }

  private click(): void {
    const { tool, test } = this.session;
    const point = tool === "Select" ? undefined : this.findGround()?.point;
    if (tool === "Select") this.select();
    else if (point && tool === "Path") test.addEnd(point);
    else if (point && tool === "Obstacle") test.addObstacle(point);
    else if (point) test.addLadderEnd(point);
  }

  private select(): void {
    const { session } = this;
    const { stage, library } = session;
    const where = (point: Vector3): Fact => [
      "at",
      library
        .toWorld(point)
        .map((part) => part.toFixed(2))
        .join(", "),
    ];
    const figure = pickFigure(stage, this.pointer, session.world.figures);
    const requests = { name: "requests", subject: "", facts: [], marks: session.requests };
    const picked = figure
      ? null
      : pickMark(stage, this.pointer, [...session.shownLayers, requests, ...session.map.layers]);
    if (picked?.layer !== requests) session.tab = "Inspector";
    if (picked) {
      const { layer, mark } = picked;
      session.picked = { title: mark.label || layer.name, facts: [...mark.facts, where(pointOf(mark, 0))], mark };
      return;
    }
    session.select(figure?.actor ?? null);
    const ground = figure ? null : this.findGround();
    if (!ground) return;
    const { point, mark } = ground;
    const facts = mark?.facts ?? library.ask((wasm) => wasm.explain_spot(...library.toWorld(point))).facts;
    session.picked = {
      title: mark ? "polygon" : "bare ground",
      facts: [...facts, where(point)],
      mark: mark ?? makeMark(Form.Dots, 0, [point], 0.12),
    };
  }

  private pressKey(event: KeyboardEvent): void {
    const isTyping =
      event.target instanceof HTMLSelectElement ||
      (event.target instanceof HTMLInputElement && event.target.type !== "checkbox");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    this.held.add(event.code);
    const action = this.findAction(event);
    if (!action) return;
    event.preventDefault();
    this.session.act(action);
  }

  private findAction({ code, shiftKey, repeat }: KeyboardEvent): (() => unknown) | undefined {
    const { session } = this;
    const { game, replay } = session;
    const tool = TOOL_KEYS[code];
    const frames = shiftKey ? 30 : 1;
    if (!game && code === "ArrowLeft") return () => replay.stepBy(-frames);
    if (!game && code === "ArrowRight") return () => replay.stepBy(frames);
    if (repeat) return undefined;
    if (tool) return () => chooseTool(session, tool);
    if (code === "Space") return () => (game ? (game.paused = !game.paused) : replay.toggle());
    if (code === "Escape") return () => (game ? session.stopGame() : session.select(null));
    if (code === "KeyC" && game) return () => (this.crouching = !this.crouching);
    if (code === "KeyF") return () => (session.following = !session.following);
    return undefined;
  }
}
