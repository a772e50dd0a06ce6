// All that is known of what was clicked, and the list of actors.
import { box, type Child, element, hint, section, swatch, table, toggle } from "../dom";
import { type Figure, findFact, findNumber, findWord, type Layer, type Mark } from "../drawing";
import { countUntil } from "../replay";
import type { Session } from "../session";
import { factTable, markTable, showValue } from "./facts";

const LISTED_EVENTS = 12;
const LISTED_ACTORS = 300;

/** What matters most comes first. Other layers follow in the library's order. */
const FIRST_LAYERS = ["skills", "fighter", "squad", "knowledge", "query", "path", "order"];

function rankOf({ name }: Layer): number {
  return FIRST_LAYERS.includes(name) ? FIRST_LAYERS.indexOf(name) : FIRST_LAYERS.length;
}

/** One for each thing, and where they have scores, the best first. */
function listMarks({ marks }: Layer): Mark[] {
  const scoreOf = (mark: Mark) => Number(findFact(mark, "score") ?? -1);
  return marks
    .filter((mark, index) => mark.facts.length > 0 && mark.facts !== marks[index - 1]?.facts)
    .sort((one, other) => scoreOf(other) - scoreOf(one));
}

/** Its facts are the skill and the behaviours on top of it, each with its seconds. */
function showStack({ name, facts }: Layer): Child {
  const frames = facts.map(([frame, seconds]) =>
    element("li", {}, frame, element("small", {}, `${Number(seconds).toFixed(1)} s`)),
  );
  return section(name, element("ol", { className: "stack" }, ...frames));
}

function showLayer(session: Session, layer: Layer): Child {
  if (layer.name === "skills") return showStack(layer);
  const marks = listMarks(layer);
  if (layer.facts.length + marks.length === 0) return null;
  return section(
    layer.name,
    factTable(session, layer.facts),
    marks.length > 0 && markTable(session, layer.name, marks),
  );
}

function showEvents(session: Session): Child {
  const { incidents, time, actor, game, replay } = session;
  const own = incidents.slice(0, countUntil(incidents, time)).filter((incident) => incident.actor === actor);
  const rows = own
    .slice(-LISTED_EVENTS)
    .reverse()
    .map((incident) => ({
      cells: [
        incident.time.toFixed(2),
        incident.name,
        incident.reason || showValue(session, findFact(incident.line, "other")),
      ],
      action: game ? undefined : () => session.act(() => replay.seek(incident.time)),
    }));
  return rows.length > 0 && section("latest events", table(["time", "event", "reason"], rows));
}

function showActor(session: Session, figure: Figure): Child[] {
  const follow = toggle("Follow", session.following, () => undefined, {
    onpointerdown: () => session.act(() => (session.following = !session.following)),
  });
  const layers = session.world.layers
    .filter(({ subject }) => subject === figure.actor)
    .sort((one, other) => rankOf(one) - rankOf(other));
  return [
    box("title", swatch(session.colourOf(figure)), element("h1", {}, figure.name), follow),
    factTable(session, [
      ["activity", figure.isPlayer ? "player" : figure.activity + (figure.hasBody ? "" : ", out of sight")],
      [
        "at",
        session.library
          .toWorld(figure.position)
          .map((part) => part.toFixed(2))
          .join(", "),
      ],
    ]),
    ...layers.map((layer) => showLayer(session, layer)),
  ];
}

export function showInspector(session: Session): Child[] {
  const { picked, figure, actor, map } = session;
  const thing = picked && section(picked.title, factTable(session, picked.facts));
  if (figure) return [thing, ...showActor(session, figure), showEvents(session)];
  if (actor)
    return [
      thing,
      box("title", element("h1", {}, session.nameOf(actor))),
      hint("Not in the world at this moment."),
      showEvents(session),
    ];
  return [
    thing ??
      hint(
        "Click an actor, a polygon, a link or any other mark for its details, or bare ground for why it has no mesh.",
      ),
    map.summary && section("map", factTable(session, map.summary.facts)),
  ];
}

export function showActors(session: Session): Child[] {
  const { figures } = session.world;
  const rows = figures.slice(0, LISTED_ACTORS).map((figure) => {
    const status = session.statusOf(figure);
    const health = findFact(status, "health") === undefined ? "" : `${Math.round(100 * findNumber(status, "health"))}%`;
    const doing = findWord(status, "skill") || (figure.isPlayer ? "player" : figure.activity);
    return {
      cells: [swatch(session.colourOf(figure)), figure.name, doing, findWord(status, "role"), health],
      chosen: figure.actor === session.actor,
      action: () =>
        session.act(() => {
          session.select(figure.actor);
          session.tab = "Inspector";
          if (!session.game) session.stage.lookAt(figure.position);
        }),
    };
  });
  return [
    rows.length > 0 ? table(["", "name", "doing", "role", "health"], rows) : hint("Nobody is in the world."),
    figures.length > LISTED_ACTORS && hint(`Click the other ${figures.length - LISTED_ACTORS} in the scene.`),
  ];
}
