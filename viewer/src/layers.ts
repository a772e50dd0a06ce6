// Which layers are shown, and which marks in them. A layer that is not listed here appears all the same.
import { type Mark, type Subject, WHOLE } from "./drawing";

export type Showing = "off" | "selected" | "all";
export type Group = "Map" | "Actors" | "Combat";

export interface LayerChoice {
  name: string;
  group: Group;
  showing: Showing;
  /** It belongs to actors, so it can be shown for the selected one alone. */
  ofActors: boolean;
  /** Layers that hold only facts have no switch. */
  listed: boolean;
}

const USUAL: Record<string, [Group, Showing] | undefined> = {
  level: ["Map", "all"],
  polygons: ["Map", "all"],
  edges: ["Map", "all"],
  outline: ["Map", "all"],
  tiles: ["Map", "off"],
  posts: ["Map", "off"],
  air: ["Map", "off"],
  "coarse graph": ["Map", "off"],
  names: ["Actors", "all"],
  path: ["Actors", "selected"],
  knowledge: ["Actors", "selected"],
  cover: ["Actors", "selected"],
  query: ["Actors", "selected"],
  bubbles: ["Actors", "all"],
  order: ["Combat", "selected"],
};

/** These are drawn for every actor, for its label and its row in the list. */
export const STATUS_LAYERS = new Set(["body", "fighter", "pack"]);
const FACTS_ONLY = new Set(["body", "fighter", "routine", "skills", "weapon", "squad"]);

/** The facts by which marks of the map can be filtered. */
const FILTERED = new Set(["area", "kind", "origin"]);

export class LayerChoices {
  readonly choices = new Map<string, LayerChoice>();
  /** For each fact, the values that have been seen, and whether marks with them are shown. */
  readonly filters = new Map<string, Map<string, boolean>>();
  /** Grows when there is a new layer or value to list. */
  revision = 0;

  meet(name: string, fallback: Group, subject: Subject = WHOLE): LayerChoice {
    let choice = this.choices.get(name);
    if (!choice) {
      const [group, showing] = USUAL[name] ?? [fallback, "all"];
      choice = {
        name,
        group,
        showing,
        ofActors: fallback !== "Map" && subject !== WHOLE,
        listed: !FACTS_ONLY.has(name),
      };
      this.choices.set(name, choice);
      this.revision++;
    }
    return choice;
  }

  shows(name: string): boolean {
    return this.choices.get(name)?.showing === "all";
  }

  /** Also notes the values that it has. Ground with no area counts as plain. */
  passes(layer: string, mark: Mark): boolean {
    const facts = mark.facts.filter(([name]) => FILTERED.has(name));
    if (layer === "polygons" && facts.length === 0) facts.push(["area", "plain"]);
    return facts.map(([name, value]) => this.allows(name, String(value))).every(Boolean);
  }

  private allows(name: string, value: string): boolean {
    const values = this.filters.get(name) ?? new Map<string, boolean>();
    if (!values.has(value)) {
      this.filters.set(name, values.set(value, true));
      this.revision++;
    }
    return values.get(value) ?? true;
  }
}
