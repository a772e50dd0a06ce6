import { constants, type Choice, type Pointer, type Structs } from "./api.js";
import { SortieError, type Raw } from "./raw.js";
import type { Some } from "./structs.js";

/** Metres, right-handed, Y up. */
export type Vec3 = Structs["sortie_vec3"];

export type PathOptions = Some<Pick<Structs["sortie_path_request"], "exact" | "nearest" | "followGround" | "reach">>;

export interface Path {
  outcome: Choice<"sortie_outcome">;
  length: number;
  cost: number;
  points: Vec3[];
  /** The indices of the points from which a link, not walking, leads to the next. */
  links: number[];
}

/** An upright box or cylinder that stands on `position`. `turn` is in degrees about Y. */
export type ObstacleShape = { position: Vec3; height: number } & (
  | { width: number; depth: number; turn?: number }
  | { radius: number }
);

export interface Obstacle {
  move(position: Vec3, turn?: number): void;
  remove(): void;
}

/** @internal Takes the coordinates alone, so that an engine's own vectors will do. */
export const plain = ({ x, y, z }: Vec3): Vec3 => ({ x, y, z });

/** The ground that one size of body can stand on. */
export class NavMap {
  /** @internal */
  worldCount = 0;
  private search: Pointer = 0;
  private filter: Pointer = 0;

  /** @internal */
  constructor(
    readonly raw: Raw,
    private address: Pointer,
  ) {}

  /** The sortie_map, for raw calls. */
  get pointer(): Pointer {
    if (this.address === 0) throw new SortieError("stale_handle", "the map has been destroyed");
    return this.address;
  }

  getInfo(): Structs["sortie_map_info"] {
    return this.raw.get("sortie_map_info", (c, info, error) => c.sortie_map_get_info(this.pointer, info, error));
  }

  /** The bytes of a map file, as `sortie bake` writes it. */
  save(): Uint8Array {
    return this.raw.getBytes((...buffer) => this.raw.exports.sortie_map_save(this.pointer, 0, ...buffer));
  }

  /** The nearest ground, if any is within reach. */
  snap(position: Vec3): Vec3 | undefined {
    const found = this.raw.get("sortie_location", (c, location, error) =>
      c.sortie_map_snap(this.pointer, this.raw.struct("sortie_vec3", plain(position)), 0, location, error),
    );
    return found.polygon ? found.position : undefined;
  }

  findPath(from: Vec3, to: Vec3, options: PathOptions = {}): Path {
    this.prepareSearch();
    const request = { ...options, from: { position: plain(from) }, to: { position: plain(to) }, filter: this.filter };
    const { outcome, length, cost, pointCount } = this.raw.get("sortie_path", (c, path, error) =>
      c.sortie_path_find(this.search, this.raw.struct("sortie_path_request", request), path, error),
    );
    const points = this.raw.getArray("sortie_path_point", pointCount, (c, array, error) =>
      c.sortie_path_get_points(this.search, array, pointCount, error),
    );
    const links = points.flatMap((point, index) => (point.link ? [index] : []));
    return { outcome, length, cost, points: points.map((point) => point.location.position), links };
  }

  /** It blocks ground and rays. In a world, each change to it reaches the map at the next step. */
  addObstacle(shape: ObstacleShape): Obstacle {
    const { raw } = this;
    const outline =
      "radius" in shape
        ? { form: constants.SORTIE_VOLUME_CYLINDER, radius: shape.radius }
        : { width: shape.width, depth: shape.depth };
    const pose = { position: plain(shape.position), turn: ("turn" in shape ? shape.turn : undefined) ?? 0 };
    const settings = { ...outline, pose, bottom: 0, top: shape.height, solid: true };
    const volume = raw.getHandle((c, handle, error) =>
      c.sortie_volume_add(this.geometry, raw.struct("sortie_volume_settings", settings), handle, error),
    );
    this.settle();
    return {
      move: (position, turn = pose.turn) => {
        const moved = { position: plain(position), turn };
        raw.call((c, error) => c.sortie_volume_move(this.geometry, volume, raw.struct("sortie_pose", moved), error));
        pose.turn = turn;
        this.settle();
      },
      remove: () => {
        raw.call((c, error) => c.sortie_volume_remove(this.geometry, volume, error));
        this.settle();
      },
    };
  }

  /** Frees the map, which the garbage collector cannot. Destroy its worlds first. */
  destroy(): void {
    if (this.worldCount > 0) throw new SortieError("state", "a world still uses the map");
    this.raw.exports.sortie_search_destroy(this.search);
    this.raw.exports.sortie_filter_destroy(this.filter);
    this.raw.exports.sortie_map_destroy(this.address);
    this.search = this.filter = this.address = 0;
  }

  /** @internal The costs that its markup gives, in the present scope. */
  getCosts(): Pointer {
    const costs = this.raw.struct("sortie_filter_settings");
    this.raw.call((c, error) => c.sortie_filter_settings_take_labels(costs, this.pointer, error));
    return costs;
  }

  /** @internal Applies changes at once, unless a world's steps will. */
  settle(): void {
    if (this.worldCount === 0) this.raw.call((c, error) => c.sortie_map_update(this.pointer, 0, error));
  }

  private get geometry(): Pointer {
    return this.raw.exports.sortie_map_get_geometry(this.pointer);
  }

  private prepareSearch(): void {
    const { raw, pointer } = this;
    this.search ||= raw.getPointer((c, search, error) => c.sortie_search_create(pointer, search, error));
    this.filter ||= raw.getPointer((c, filter, error) =>
      c.sortie_filter_create(pointer, this.getCosts(), filter, error),
    );
    raw.call((c, error) => c.sortie_filter_update(this.filter, error));
  }
}
