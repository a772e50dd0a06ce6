import { Agent, type AgentSettings } from "./agent.js";
import type { Pointer, Structs } from "./api.js";
import { plain, type NavMap, type Vec3 } from "./map.js";
import { SortieError, type Raw } from "./raw.js";
import type { Some } from "./structs.js";

export type WorldSettings = Some<Structs["sortie_world_settings"]>;
/** Its `agent` is an Agent's `handle`. */
export type WorldEvent = Structs["sortie_event"];
export type Bounds = Structs["sortie_bounds"];
export type Post = Structs["sortie_post"];
export type Verdict = Structs["sortie_verdict"];

/** The agents on one map, stepped together. */
export class World {
  /** The map's sortie_terrain, for raw calls. */
  readonly terrain: bigint;
  private address: Pointer;

  /** @internal */
  constructor(
    private readonly raw: Raw,
    readonly map: NavMap,
    settings: WorldSettings,
  ) {
    this.address = raw.getPointer((c, world, error) =>
      c.sortie_world_create(0, raw.struct("sortie_world_settings", settings), world, error),
    );
    try {
      this.terrain = raw.getHandle((c, terrain, error) =>
        c.sortie_terrain_add(this.address, map.pointer, map.getCosts(), terrain, error),
      );
    } catch (error) {
      raw.exports.sortie_world_destroy(this.address);
      throw error;
    }
    map.worldCount++;
  }

  /** The sortie_world, for raw calls. */
  get pointer(): Pointer {
    if (this.address === 0) throw new SortieError("stale_handle", "the world has been destroyed");
    return this.address;
  }

  addAgent(position: Vec3, settings: AgentSettings = {}): Agent {
    const { raw } = this;
    const handle = raw.getHandle((c, agent, error) => {
      const at = raw.struct("sortie_vec3", plain(position));
      return c.sortie_agent_add(this.pointer, raw.struct("sortie_agent_settings", settings), at, agent, error);
    });
    return this.getAgent(handle);
  }

  /** For a handle from an event, or from before a restore. */
  getAgent(handle: bigint): Agent {
    return new Agent(this.raw, this, handle);
  }

  /** Decides what each body should do for the next `seconds`, and says what happened. */
  step(seconds: number): WorldEvent[] {
    const { raw, pointer } = this;
    raw.call((c, error) => c.sortie_world_step(pointer, seconds, error));
    return raw.scope(() => {
      const events = [];
      const event = raw.struct("sortie_event");
      while (raw.exports.sortie_world_poll_event(pointer, event)) events.push(raw.read("sortie_event", event));
      return events;
    });
  }

  /** Places to stand, within the bounds or else anywhere: in the open, beside cover, and at ledges. */
  getPosts(bounds?: Bounds): Post[] {
    const { raw, pointer, terrain } = this;
    const within = () => (bounds ? raw.struct("sortie_bounds", { min: plain(bounds.min), max: plain(bounds.max) }) : 0);
    raw.getHandle((c, outcome, error) => c.sortie_posts_generate(pointer, terrain, within(), outcome, error));
    const posts: Post[] = [];
    const visit = raw.addCallback({ parameters: ["i32", "i32"] }, (_: Pointer, post: Pointer) =>
      posts.push(raw.read("sortie_post", post)),
    );
    try {
      raw.call((c, error) => c.sortie_posts_visit(pointer, terrain, within(), visit, 0, error));
    } finally {
      raw.removeCallback(visit);
    }
    return posts;
  }

  /** Whether the post hides a crouched body from an enemy's eye, and how one can fire back. */
  judgePost(post: Post, eye: Vec3): Verdict {
    const { raw } = this;
    return raw.get("sortie_verdict", (c, verdict, error) =>
      c.sortie_post_judge(this.pointer, this.terrain, post.id, raw.struct("sortie_vec3", plain(eye)), verdict, error),
    );
  }

  save(): Uint8Array {
    return this.raw.getBytes((...buffer) => this.raw.exports.sortie_world_save(this.pointer, ...buffer));
  }

  restore(bytes: Uint8Array): void {
    this.raw.call((c, error) =>
      c.sortie_world_restore(this.pointer, this.raw.copy(bytes), BigInt(bytes.length), error),
    );
  }

  /** Equal for equal worlds, on any platform. */
  getHash(): bigint {
    return BigInt.asUintN(64, this.raw.exports.sortie_world_get_hash(this.pointer));
  }

  /** Frees the world, which the garbage collector cannot. */
  destroy(): void {
    if (this.address === 0) return;
    this.raw.exports.sortie_world_destroy(this.address);
    this.address = 0;
    this.map.worldCount--;
    this.map.settle();
  }
}
