// Uses the packed library as a game would. Its arguments are a map that the command baked, and that command's version.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { test } from "node:test";
import { Sortie, constants, layouts, type Agent, type Structs, type World } from "sortie";

const [mapFile = "", version] = argv.slice(2);
const sortie = await Sortie.load();
const at = (x: number, z: number, y = 0) => ({ x, y, z });
const floor = { vertices: [-10, 0, -10, -10, 0, 10, 10, 0, 10, 10, 0, -10], indices: [0, 1, 2, 0, 2, 3] };
const wall = { position: at(0, 0), width: 1, depth: 10, height: 2.5 };

function walk(world: World, agent: Agent, steps: number): string[] {
  return Array.from({ length: steps }, () => {
    const events = world.step(1 / 30);
    agent.follow();
    return events.map((event) => event.kind);
  }).flat();
}

await test("a path goes round an obstacle while it is there", () => {
  const map = sortie.bake(floor);
  const length = () => map.findPath(at(-8, 0), at(8, 0)).length;
  assert.equal(length(), 16);
  const obstacle = map.addObstacle(wall);
  assert.ok(length() > 19 && length() < 20);
  obstacle.move(at(0, 3), 90);
  assert.equal(length(), 16);
  map.addObstacle({ position: at(0, 0), radius: 1, height: 2 }).remove();
  assert.equal(length(), 16);
  assert.equal(map.findPath(at(-8, 0), at(80, 0)).outcome, "off_mesh");
  assert.deepEqual(map.snap(at(1, -2, 0.5)), at(1, -2));
  map.destroy();
});

await test("the command's map is loaded, and saved as the same bytes", () => {
  const bytes = new Uint8Array(readFileSync(mapFile));
  const map = sortie.loadMap(bytes);
  assert.equal(map.findPath(at(-8, 0), at(8, 0)).points.length, 4);
  assert.deepEqual(map.save(), bytes);
  assert.equal(constants.SORTIE_VERSION, version);
  map.destroy();
});

await test("an agent gets round an obstacle that drops in its way, and again after a restore", () => {
  const map = sortie.bake(floor);
  const world = sortie.createWorld(map, { seed: 7n });
  const agent = world.addAgent(at(-8, 0));
  agent.setGoal(at(8, 0));
  walk(world, agent, 10);
  map.addObstacle(wall);
  const saved = world.save();
  walk(world, agent, 70);
  assert.ok(Math.abs(agent.getState().location.position.z) > 4);
  assert.ok(walk(world, agent, 150).includes("arrived"));
  const hash = world.getHash();
  world.restore(saved);
  assert.notEqual(world.getHash(), hash);
  walk(world, agent, 220);
  assert.equal(world.getHash(), hash);
  world.destroy();
  map.destroy();
});

await test("an agent jumps a gap", () => {
  const farSide = floor.vertices.map((value, index) => (index % 3 ? value : value + 21.5));
  const level = { vertices: [...floor.vertices, ...farSide], indices: [...floor.indices, 4, 5, 6, 4, 6, 7] };
  const map = sortie.bake(level, { autoLinks: true });
  assert.equal(map.findPath(at(5, 0), at(15, 0)).links.length, 1);
  const world = sortie.createWorld(map);
  const agent = world.addAgent(at(5, 0));
  agent.setGoal(at(15, 0));
  assert.ok(walk(world, agent, 200).includes("action_offered"));
  assert.equal(agent.getProposal().activity, "arrived");
});

await test("cover hides from the far side of its wall", () => {
  const map = sortie.bake(floor);
  map.addObstacle(wall);
  const world = sortie.createWorld(map);
  const posts = world.getPosts().filter((post) => post.kind === "cover");
  const hidden = posts.filter((post) => world.judgePost(post, at(-9, 0, 1.6)).isProtected);
  assert.ok(hidden.length >= 4 && hidden.length < posts.length);
  assert.ok(hidden.every((post) => post.location.position.x > 0));
});

await test("bad input is refused by name", () => {
  assert.throws(() => sortie.bake(floor, { body: { radius: -1 } }), { status: "argument", message: /radius/ });
  assert.throws(() => sortie.loadMap(new Uint8Array(40)), { status: "format" });
  // @ts-expect-error the types refuse it too
  assert.throws(() => sortie.bake(floor, { autoLink: true }), /no "autoLink"/);
  const map = sortie.bake(floor);
  const world = sortie.createWorld(map);
  // @ts-expect-error likewise
  assert.throws(() => world.addAgent(at(0, 0), { movement: "swims" }), /movement must be one of walks/);
  const agent = world.addAgent(at(0, 0));
  agent.remove();
  assert.throws(() => agent.follow(), { status: "stale_handle" });
  assert.throws(() => map.destroy(), /a world still uses/);
  world.destroy();
  map.destroy();
  assert.throws(() => world.step(1), /destroyed/);
  assert.throws(() => map.findPath(at(0, 0), at(1, 1)), /destroyed/);
});

await test("the generated layouts have the sizes that the compiler gave", () => {
  const { raw } = sortie;
  const startsWithSize = (name: keyof Structs) => Object.values(layouts[name].fields).every(([offset]) => offset > 0);
  const names = (Object.keys(layouts) as (keyof Structs)[]).filter((name) => `${name}_init` in raw.exports);
  assert.ok(names.filter(startsWithSize).length > 50);
  for (const name of names.filter(startsWithSize)) {
    const address = raw.struct(name);
    assert.equal(raw.view.getUint32(address, true), layouts[name].size, name);
  }
});
