import type { Structs } from "./api.js";
import { NavMap } from "./map.js";
import { Raw, type Exports } from "./raw.js";
import type { Some } from "./structs.js";
import { World, type WorldSettings } from "./world.js";

export type { Action, Agent, AgentSettings, GoalOptions, Proposal } from "./agent.js";
export { choices, constants, layouts, type Choice, type Pointer, type Structs } from "./api.js";
export type { Signature } from "./callbacks.js";
export type { NavMap, Obstacle, ObstacleShape, Path, PathOptions, Vec3 } from "./map.js";
export { SortieError, type Exports, type Raw } from "./raw.js";
export type { Some } from "./structs.js";
export type { Bounds, Post, Verdict, World, WorldEvent, WorldSettings } from "./world.js";

/** Three numbers for each vertex, and three indices for each triangle, counter-clockwise seen from above. */
export interface Triangles {
  vertices: ArrayLike<number>;
  indices: ArrayLike<number>;
}

export type BakeSettings = Some<
  Pick<
    Structs["sortie_bake_settings"],
    "body" | "cell" | "cellHeight" | "asIs" | "coarseGraph" | "autoLinks" | "abilities"
  >
>;

/** The C library links these for its streams, which nothing uses. 52 is "not supported". */
const NO_FILES = { fd_close: () => 52, fd_seek: () => 52, fd_write: () => 52 };

async function readOwnModule(): Promise<BufferSource> {
  const url = new URL("../sortie.wasm", import.meta.url);
  if (url.protocol === "file:") return (await import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} cannot be fetched: status ${response.status}`);
  return response.arrayBuffer();
}

/** One instance of the library, with its own memory. It runs on the calling thread. */
export class Sortie {
  private constructor(readonly raw: Raw) {}

  /** Give it the bytes of `sortie.wasm` if a bundler has moved that file. */
  static async load(module?: BufferSource): Promise<Sortie> {
    const imports = { wasi_snapshot_preview1: NO_FILES };
    const { instance } = await WebAssembly.instantiate(module ?? (await readOwnModule()), imports);
    return new Sortie(new Raw(instance.exports as unknown as Exports));
  }

  bake({ vertices, indices }: Triangles, settings: BakeSettings = {}): NavMap {
    if (vertices.length % 3 || indices.length % 3) throw new RangeError("vertices and indices must come in threes");
    const { raw } = this;
    const geometry = raw.getPointer((c, result, error) => c.sortie_geometry_create(0, result, error));
    try {
      raw.call((c, error) => {
        const mesh = raw.struct("sortie_mesh", {
          vertexCount: vertices.length / 3,
          triangleCount: indices.length / 3,
          vertices: raw.copy(Float32Array.from(vertices)),
          indices: raw.copy(Uint32Array.from(indices)),
        });
        return c.sortie_geometry_add_mesh(geometry, mesh, 0, 0, error);
      });
      const map = raw.getPointer((c, result, error) =>
        c.sortie_map_bake(geometry, raw.struct("sortie_bake_settings", settings), result, error),
      );
      return new NavMap(raw, map);
    } finally {
      raw.exports.sortie_geometry_destroy(geometry);
    }
  }

  /** Takes what `NavMap.save` or `sortie bake` wrote. */
  loadMap(bytes: Uint8Array): NavMap {
    const { raw } = this;
    const size = BigInt(bytes.length);
    return new NavMap(
      raw,
      raw.getPointer((c, map, error) => c.sortie_map_load(0, raw.copy(bytes), size, map, error)),
    );
  }

  createWorld(map: NavMap, settings: WorldSettings = {}): World {
    if (map.raw !== this.raw) throw new TypeError("the map belongs to another instance of the library");
    return new World(this.raw, map, settings);
  }
}
