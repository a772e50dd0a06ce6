// The frame round the scene, and when its parts are built anew.
import { box, button, type Child, element, fill, toggle } from "../dom";
import { findFact } from "../drawing";
import { chooseTool } from "../input";
import type { Session, Tab, Tool } from "../session";
import { showEncounter } from "./encounter";
import { showActors, showInspector } from "./inspector";
import { fillLayers } from "./layers";
import { showPaths } from "./paths";
import { showProfiler } from "./profiler";
import { Timeline } from "./timeline";

const TOOLS: Tool[] = ["Select", "Path", "Obstacle", "Ladder"];

/** Those that are `live` follow the time. The others hold inputs, which must not be replaced under the user's hand. */
const TABS: { name: Tab; show: (session: Session) => Child[]; live: boolean }[] = [
  { name: "Inspector", show: showInspector, live: true },
  { name: "Actors", show: showActors, live: true },
  { name: "Paths", show: showPaths, live: false },
  { name: "Profiler", show: showProfiler, live: true },
  { name: "Encounter", show: showEncounter, live: false },
];

export class Shell {
  readonly timeline: Timeline;
  private readonly header = element("header");
  private readonly left = element("aside", { id: "layers" });
  private readonly tabs = element("nav");
  private readonly panel = element("div", { id: "panel" });
  private readonly status = element("output", { id: "status" });
  private readonly message = element("p", { id: "message", role: "alert" });
  private listedLayers = -1;
  private shownTab: Tab | undefined;

  constructor(
    private readonly session: Session,
    labels: HTMLCanvasElement,
  ) {
    this.timeline = new Timeline(session);
    const main = element("main", {}, session.stage.canvas, labels, this.status, this.message);
    document.title = `${session.manifest.title} – Sortie`;
    fill(
      document.body,
      this.header,
      this.left,
      main,
      element("aside", { id: "details" }, this.tabs, this.panel),
      this.timeline.root,
    );
  }

  /** After the user has done something. */
  rebuild(): void {
    const { session } = this;
    const { manifest, game } = session;
    const tools = TOOLS.map((tool, index) =>
      toggle(tool, tool === session.tool, () => session.act(() => chooseTool(session, tool)), {
        title: `Key ${index + 1}`,
      }),
    );
    const play = () => session.act(() => (game ? session.stopGame() : session.startGame()));
    fill(
      this.header,
      element("b", { title: `Version ${manifest.version}` }, "SORTIE"),
      element("span", { id: "title" }, manifest.title),
      box("segments", ...tools),
      button("Whole map", () => session.stage.frame(session.map.bounds("ground"))),
      button(game ? "Stop" : "Play", play, {
        className: "primary",
        disabled: !manifest.game,
        title: "Take the player",
      }),
    );
    fill(
      this.tabs,
      ...TABS.map(({ name }) => toggle(name, name === session.tab, () => session.act(() => (session.tab = name)))),
    );
    document.body.classList.toggle("playing", game !== null);
    this.message.textContent = session.message;
    this.listedLayers = -1;
    this.timeline.rebuild();
    this.follow(true);
  }

  /** After time has passed. */
  follow(everything = false): void {
    const { session } = this;
    if (this.listedLayers !== session.choices.revision) fillLayers(this.left, session);
    this.listedLayers = session.choices.revision;
    const tab = TABS.find(({ name }) => name === session.tab);
    if (tab && (tab.live || everything)) this.fillPanel(tab.show(session));
    this.status.value = this.describeStatus();
  }

  /** Tables keep their scroll positions, by their places in the panel. */
  private fillPanel(children: Child[]): void {
    const grids = () => [...this.panel.querySelectorAll(".grid")];
    const scrolls =
      this.shownTab === this.session.tab
        ? grids().map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop }))
        : [];
    this.shownTab = this.session.tab;
    fill(this.panel, ...children);
    grids().forEach((grid, index) => grid.scrollTo(scrolls[index]));
  }

  private describeStatus(): string {
    const { game, player } = this.session;
    if (!game) return "Drag to turn · right-drag to pan · wheel to zoom · double-click to close in";
    const health = player && findFact(this.session.statusOf(player), "health");
    const state = !player ? "you are dead" : typeof health === "number" ? `health ${Math.ceil(100 * health)}%` : "";
    return [`${game.time.toFixed(1)} s`, state, player?.crouching && "crouching", game.paused && "paused"]
      .filter(Boolean)
      .join(" · ");
  }
}
