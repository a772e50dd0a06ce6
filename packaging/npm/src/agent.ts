import { layouts, type Pointer, type Structs } from "./api.js";
import { plain, type Vec3 } from "./map.js";
import type { Raw } from "./raw.js";
import type { Some } from "./structs.js";

export type AgentSettings = Some<Omit<Structs["sortie_agent_settings"], "terrain">>;
export type GoalOptions = Some<Pick<Structs["sortie_goal"], "tolerance" | "nearest" | "byRoads" | "passThrough">>;
export type Proposal = Structs["sortie_proposal"];
export type Action = Structs["sortie_action"];

const STILL: Vec3 = { x: 0, y: 0, z: 0 };

/** A body that Sortie steers and the game moves. */
export class Agent {
  /** @internal */
  constructor(
    private readonly raw: Raw,
    private readonly world: { readonly pointer: Pointer },
    readonly handle: bigint,
  ) {}

  /** Null takes the goal away. */
  setGoal(position: Vec3 | null, options: GoalOptions = {}): void {
    this.raw.call((c, error) => {
      const goal = position
        ? this.raw.struct("sortie_goal", { ...options, location: { position: plain(position) } })
        : 0;
      return c.sortie_agent_set_goal(this.world.pointer, this.handle, goal, error);
    });
  }

  /** Says where the game has put the body, before a step. */
  report(position: Vec3, velocity: Vec3 = STILL): void {
    const report = { agent: this.handle, position: plain(position), velocity: plain(velocity) };
    const stride = layouts.sortie_report.size;
    this.raw.call((c, error) =>
      c.sortie_agents_report(this.world.pointer, this.raw.struct("sortie_report", report), 1, stride, error),
    );
  }

  /** What the last step wants of the body. */
  getProposal(): Proposal {
    const stride = layouts.sortie_proposal.size;
    return this.raw.get(
      "sortie_proposal",
      (c, proposal, error) => c.sortie_agents_get_proposals(this.world.pointer, proposal, 1, stride, error),
      { agent: this.handle },
    );
  }

  /** For a game without physics: does as the last step proposes, crossing any link at once, and gives the position. */
  follow(): Vec3 {
    const { location, velocity, action } = this.getProposal();
    const position = action === "none" ? location.position : this.acceptAction().to;
    if (action !== "none") this.endAction(true);
    this.report(position, velocity);
    return position;
  }

  /** Takes on the jump or climb that a proposal offers. Move the body as you like, and then end it. */
  acceptAction(): Action {
    const { pointer } = this.world;
    this.raw.call((c, error) => c.sortie_action_accept(pointer, this.handle, error));
    return this.raw.get("sortie_action", (c, action, error) =>
      c.sortie_action_get(pointer, this.handle, action, error),
    );
  }

  endAction(completed: boolean): void {
    this.raw.call((c, error) =>
      (completed ? c.sortie_action_complete : c.sortie_action_fail)(this.world.pointer, this.handle, error),
    );
  }

  getState(): Structs["sortie_agent_state"] {
    return this.raw.get("sortie_agent_state", (c, state, error) =>
      c.sortie_agent_get_state(this.world.pointer, this.handle, state, error),
    );
  }

  remove(): void {
    this.raw.call((c, error) => c.sortie_agent_remove(this.world.pointer, this.handle, error));
  }
}
