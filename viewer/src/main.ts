// Loads the page's data, and then draws whenever something has changed.
import { Box3 } from "three";
import { readManifest } from "./bundle";
import { element, fill } from "./dom";
import { Input } from "./input";
import { Library } from "./library";
import { Shell } from "./panels/shell";
import { WorldView } from "./scene/world-view";
import { Session } from "./session";

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    sortie: Session;
  }
}

/** Milliseconds between refreshes of the panels while time runs. */
const PANEL_INTERVAL = 200;

/** A link may name a moment and an actor, as in fight.html#t=12.5&actor=ann. */
function goToStart(session: Session): void {
  const asked = new URLSearchParams(location.hash.slice(1));
  session.replay.seek(Number(asked.get("t")) || 0);
  session.refresh();
  const { figures } = session.world;
  session.select(figures.find(({ name }) => name === asked.get("actor"))?.actor ?? null);
  session.stage.frame(
    figures.length > 0
      ? new Box3().setFromPoints(figures.map(({ position }) => position)).expandByScalar(5)
      : session.map.bounds("ground"),
  );
}

function run(session: Session): void {
  const view = new WorldView(session);
  const shell = new Shell(session, view.labels.canvas);
  const input = new Input(session);
  const { stale } = session;
  let [last, panelsAt, panelsLag] = [performance.now(), 0, false];

  const passTime = (seconds: number) => {
    const { game, replay } = session;
    if (game?.advance(seconds, () => input.readControls())) stale.world = true;
    if (!replay.playing) return;
    replay.advance(seconds);
    stale.world = true;
    stale.controls ||= replay.time >= replay.end;
  };

  const tick = (now: number) => {
    requestAnimationFrame(tick);
    session.guard(() => passTime(Math.max(now - last, 0) / 1000));
    last = now;
    // Posts follow the camera.
    if (stale.world || (stale.picture && session.choices.shows("posts"))) {
      session.guard(() => session.refresh());
      view.update();
      stale.picture = panelsLag = true;
    }
    if (stale.controls) shell.rebuild();
    else if (panelsLag && now - panelsAt > PANEL_INTERVAL) shell.follow();
    if (stale.controls || (panelsLag && now - panelsAt > PANEL_INTERVAL)) [panelsAt, panelsLag] = [now, false];
    if (stale.picture) {
      shell.timeline.showTime();
      view.render();
    }
    stale.world = stale.picture = stale.controls = false;
  };

  session.guard(() => goToStart(session));
  tick(last);
}

try {
  const session = new Session(await Library.load(), await readManifest());
  run(session);
  window.sortie = session;
} catch (error) {
  fill(document.body, element("p", { id: "loading", role: "alert" }, `The debugger cannot start. ${String(error)}`));
}
