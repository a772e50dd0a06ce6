// What the library draws, as plain data. Positions are relative to the library's origin, so that floats hold them.
import { Vector3 } from "three";

export enum Form {
  Dots,
  Lines,
  Triangles,
}

export type Fact = readonly [name: string, value: string | number];

export interface Mark {
  form: Form;
  /** 0xRRGGBBAA */
  colour: number;
  extent: number;
  label: string;
  points: Float32Array;
  /** A mark with none of its own shares those of the mark before it, which it is a part of. */
  facts: Fact[];
}

/** An actor, a tile, or "0" for the whole. */
export type Subject = string;
export const WHOLE: Subject = "0";

export interface Layer {
  name: string;
  subject: Subject;
  facts: Fact[];
  marks: Mark[];
}

export interface Figure {
  actor: Subject;
  name: string;
  activity: string;
  position: Vector3;
  facing: Vector3;
  radius: number;
  height: number;
  faction: number;
  isPlayer: boolean;
  crouching: boolean;
  hasBody: boolean;
}

export interface Drawing {
  layers: Layer[];
  figures: Figure[];
}

interface HasFacts {
  facts: Fact[];
}

export function findFact(owner: HasFacts | undefined, name: string): string | number | undefined {
  return owner?.facts.find(([own]) => own === name)?.[1];
}

export function findNumber(owner: HasFacts | undefined, name: string): number {
  return Number(findFact(owner, name) ?? 0);
}

export function findWord(owner: HasFacts | undefined, name: string): string {
  return String(findFact(owner, name) ?? "");
}

export function pointOf(mark: Mark, index: number): Vector3 {
  return new Vector3().fromArray(mark.points, 3 * index);
}

export function makeMark(form: Form, colour: number, points: Vector3[], extent = 0, label = ""): Mark {
  return {
    form,
    colour,
    extent,
    label,
    facts: [],
    points: new Float32Array(points.flatMap((point) => point.toArray())),
  };
}

export function makeRing(centre: Vector3, radius: number, colour: number): Mark {
  const sides = 32;
  const corner = (side: number) =>
    new Vector3().setFromCylindricalCoords(radius, (2 * Math.PI * side) / sides, 0).add(centre);
  return makeMark(
    Form.Lines,
    colour,
    Array.from({ length: 2 * sides }, (_, end) => corner(Math.ceil(end / 2))),
  );
}

export function cssColour(colour: number): string {
  return `#${(colour >>> 8).toString(16).padStart(6, "0")}`;
}
