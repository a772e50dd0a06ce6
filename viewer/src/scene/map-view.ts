// The level and the map. A tile is drawn once, and kept for as long as the library goes on naming it.
import * as THREE from "three";
import { findNumber, type Layer, pointOf, WHOLE } from "../drawing";
import type { LayerChoices } from "../layers";
import type { Library } from "../library";
import { disposeBatch, joinPoints, makeBatch } from "./batch";

/** Posts are generated this far around what the camera looks at. */
const POST_REACH = 70;

/** These run straight where the ground does not, or lie inside things. */
const SEEN_THROUGH = new Set(["roads", "coarse graph", "places"]);

interface Kept {
  /** With only the marks that pass the filters. */
  layer: Layer;
  batch: THREE.Group;
}

export class MapView {
  readonly root = new THREE.Group();
  readonly level = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshLambertMaterial({
      color: 0x666b74,
      flatShading: true,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    }),
  );
  levelPoints: Float32Array = new Float32Array();
  /** What the library says of the map. Its marks are the corners of the level's bounds, and of the ground's. */
  summary: Layer | undefined;

  private kept = new Map<string, Kept>();
  private stamp = -1;
  private postsAround: THREE.Vector3 | null = null;

  constructor(
    private readonly library: Library,
    private readonly choices: LayerChoices,
  ) {
    this.root.add(this.level);
  }

  get layers(): Layer[] {
    return [...this.kept.values()].map(({ layer }) => layer);
  }

  bounds(of: "level" | "ground"): THREE.Box3 {
    const mark = this.summary?.marks.at(of === "level" ? 0 : -1);
    return mark
      ? new THREE.Box3(pointOf(mark, 0), pointOf(mark, 1))
      : new THREE.Box3(new THREE.Vector3(), new THREE.Vector3());
  }

  /** After a change to what should be shown. Only a change of filters needs the tiles drawn anew. */
  invalidate(tilesToo: boolean): void {
    this.stamp = -1;
    if (tilesToo) this.keepOnly(() => false);
  }

  /** Returns whether the map has changed. In a game, vehicles move without changing it. */
  update(terrain: number, time: number, focus: THREE.Vector3, live: boolean): boolean {
    const stamp = this.library.exports.show_map(terrain, time);
    const changed = stamp !== this.stamp;
    this.stamp = stamp;
    if (stamp === 0) return changed;
    if (changed) {
      this.summary = this.library.ask((wasm) => wasm.describe_map());
      this.updateLevel();
      this.updateLayers();
    } else if (live && this.choices.shows("volumes")) {
      this.library
        .call(
          (wasm) => wasm.draw_map(),
          (name) => name === "volumes",
        )
        .layers.forEach((layer) => this.keep(layer));
    }
    if (
      this.choices.shows("posts") &&
      (changed || !this.postsAround || this.postsAround.distanceTo(focus) > POST_REACH / 2)
    )
      this.updatePosts(focus);
    return changed;
  }

  private updateLevel(): void {
    const count = findNumber(this.summary, "triangles");
    if (count > 0) {
      this.choices.meet("level", "Map");
      this.choices.meet("posts", "Map");
    }
    this.level.visible = this.choices.shows("level");
    if (9 * count === this.levelPoints.length) return;
    this.levelPoints = joinPoints(this.library.ask((wasm) => wasm.draw_level()).marks);
    this.level.geometry.dispose();
    this.level.geometry = new THREE.BufferGeometry().setAttribute(
      "position",
      new THREE.BufferAttribute(this.levelPoints, 3),
    );
  }

  private updateLayers(): void {
    const named = new Set<string>();
    const { layers } = this.library.call(
      (wasm) => wasm.draw_map(),
      (name, subject) => {
        if (this.choices.meet(name, "Map").showing === "off") return false;
        named.add(name + subject);
        return subject === WHOLE || !this.kept.has(name + subject);
      },
    );
    this.keepOnly((key) => named.has(key));
    for (const layer of layers) this.keep(layer);
  }

  private updatePosts(focus: THREE.Vector3): void {
    const [x, , z] = this.library.toWorld(focus);
    this.postsAround = focus.clone();
    for (const layer of this.library.call((wasm) => wasm.draw_posts(x, z, POST_REACH)).layers) this.keep(layer);
  }

  private keep(whole: Layer): void {
    const key = whole.name + whole.subject;
    const old = this.kept.get(key);
    if (old) disposeBatch(old.batch);
    const layer = { ...whole, marks: whole.marks.filter((mark) => this.choices.passes(whole.name, mark)) };
    const batch = makeBatch(layer.marks, SEEN_THROUGH.has(layer.name));
    this.root.add(batch);
    this.kept.set(key, { layer, batch });
  }

  private keepOnly(isWanted: (key: string) => boolean): void {
    for (const [key, { batch }] of this.kept) {
      if (isWanted(key)) continue;
      disposeBatch(batch);
      this.kept.delete(key);
    }
  }
}
