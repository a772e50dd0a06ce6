// The left column: layers, filters and clipping.
import { box, button, checkbox, type Child, choice, element, fill, formatNumber, section, toggle } from "../dom";
import { findNumber } from "../drawing";
import type { Group, LayerChoice, Showing } from "../layers";
import type { Session } from "../session";

const SHOWINGS: [Showing, string][] = [
  ["off", "off"],
  ["selected", "one"],
  ["all", "all"],
];
const AXES = ["x", "y", "z"] as const;
const SLIDER_STEPS = 1000;

function showChoice(session: Session, layer: LayerChoice): Child {
  const show = (showing: Showing) =>
    session.act(() => {
      layer.showing = showing;
      if (layer.group === "Map") session.map.invalidate(false);
    });
  if (!layer.ofActors) return checkbox(layer.name, layer.showing === "all", (checked) => show(checked ? "all" : "off"));
  const buttons = SHOWINGS.map(([showing, text]) =>
    toggle(text, layer.showing === showing, () => show(showing), {
      ariaLabel: `${layer.name}: ${showing}`,
      title: showing,
    }),
  );
  return box("field", layer.name, box("segments", ...buttons));
}

function showGroup(session: Session, group: Group): Child {
  const layers = [...session.choices.choices.values()].filter((layer) => layer.group === group && layer.listed);
  return (
    layers.length > 0 &&
    section(
      group,
      box(
        "layers",
        ...layers
          .sort((one, other) => Number(one.ofActors) - Number(other.ofActors))
          .map((layer) => showChoice(session, layer)),
      ),
    )
  );
}

function showFilters(session: Session): Child {
  const { sizes, choices } = session;
  const names = sizes.map(
    (size) => `radius ${formatNumber(findNumber(size, "radius"))}, height ${formatNumber(findNumber(size, "height"))}`,
  );
  const chosen = sizes.findIndex((size) => findNumber(size, "terrain") === session.terrain);
  const rows = [...choices.filters].map(([name, values]) =>
    box(
      "chips",
      element("span", {}, name),
      ...[...values].map(([value, shown]) =>
        toggle(value, shown, () =>
          session.act(() => {
            values.set(value, !shown);
            session.map.invalidate(true);
          }),
        ),
      ),
    ),
  );
  return (
    sizes.length > 0 &&
    section(
      "Filter",
      choice("Body size", names, chosen, (index) =>
        session.act(() => session.showSize(findNumber(sizes[index], "terrain"))),
      ),
      ...rows,
    )
  );
}

/** Two sliders on one track. Either at its end clips nothing. */
function showRange(session: Session, axis: (typeof AXES)[number]): Child {
  const bounds = session.map.bounds("level").expandByScalar(0.5);
  const [least, span] = [bounds.min[axis], bounds.max[axis] - bounds.min[axis]];
  const sliders = (["min", "max"] as const).map((end) => {
    const corner = session.stage.clip[end];
    const slider = element("input", {
      type: "range",
      min: "0",
      max: String(SLIDER_STEPS),
      ariaLabel: `Clip ${axis} ${end}`,
    });
    slider.valueAsNumber = SLIDER_STEPS * Math.min(Math.max((corner[axis] - least) / span, 0), 1);
    slider.oninput = () => {
      const share = slider.valueAsNumber / SLIDER_STEPS;
      corner[axis] = share === 0 ? -Infinity : share === 1 ? Infinity : least + share * span;
      session.stale.picture = true;
    };
    return slider;
  });
  return box("field", axis.toUpperCase(), box("range", ...sliders));
}

function showFloors(session: Session): Child {
  const { clip } = session.stage;
  const cuts = [-Infinity, ...session.manifest.floors.map((height) => height - session.library.origin.y), Infinity];
  const names = cuts.slice(1).map((_, index) => String(index + 1));
  const lowest = cuts.findLastIndex((cut) => cut <= clip.min.y);
  const highest = cuts.findIndex((cut) => cut >= clip.max.y) - 1;
  const show = (from: number, to: number) =>
    session.act(() => ([clip.min.y, clip.max.y] = [cuts[from] ?? -Infinity, cuts[to + 1] ?? Infinity]));
  return (
    names.length > 1 &&
    box(
      "field",
      "floors",
      choice("Lowest floor", names, lowest, (floor) => show(floor, Math.max(floor, highest))),
      "to",
      choice("Highest floor", names, highest, (floor) => show(Math.min(floor, lowest), floor)),
    )
  );
}

export function fillLayers(parent: HTMLElement, session: Session): void {
  const { clip } = session.stage;
  const reset = () => session.act(() => [clip.min.setScalar(-Infinity), clip.max.setScalar(Infinity)]);
  fill(
    parent,
    showGroup(session, "Map"),
    showGroup(session, "Actors"),
    showGroup(session, "Combat"),
    showFilters(session),
    section(
      "Clip",
      showFloors(session),
      ...AXES.map((axis) => showRange(session, axis)),
      box("row", button("Show all", reset)),
    ),
  );
}
