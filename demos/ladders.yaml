# The player stands a ladder against the store and climbs it, then lays a second one flat across to the barracks. The
# pack follows over both, although there are stairs at the barracks' far end.
level: builtin:outpost
seconds: 30
encounter: {alerted: true}
player: {route: [[8, 0, 2], [8, 3.2, -11], [-5, 3.2, -12]], speed: 2.5, invulnerable: true}
npcs:
  - &wolf {type: chaser, speed: 4, at: [18, 0, 12]}
  - {<<: *wolf, at: [22, 0, 4]}
  - {<<: *wolf, at: [12, 0, 17]}
  - {<<: *wolf, at: [20, 0, 10]}
  - {<<: *wolf, at: [40, 3, 6]}
events:
  - {time: 0, add: {ladders: {name: upright, from: [8, 0, -7], to: [8, 3.6, -8.1]}}}
  - {time: 5, add: {ladders: {name: flat, from: [2.6, 3.2, -12], to: [-1.6, 3.2, -12]}}}
