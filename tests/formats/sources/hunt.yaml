level: yard.obj
bake: {auto_links: true, cell: 0.25, keep_reachable_from: [2, 0, 4]}
seconds: 1
seed: 7
encounter: {pack_roles: true, alerted: true}
pack: {ambushers: 0.25}
hunters: {territory: {cylinder: {center: [0, 0, 8], radius: 12, height: 9}}, home: [8, 0, 4], cargo: 2}
markup:
  ambush_spots: {at: [0, 0, 12]}
  exits: {name: door, cylinder: {center: [8, 1, 14], radius: 2, height: 3}}
  loops: {through: [[0, 0, 4], [8, 0, 4], [8, 0, 12]], most: 2}
  defence_zones: {faction: red, box: {center: [4, 1, 8], size: [9, 4, 9]}, binding: 0.8}
  homes: {faction: red, box: {center: [8, 1, 4], size: [3, 3, 3]}}
  rooms: {name: shed, box: {center: [-6, 1, 5], size: [6, 3, 5]}}
  passages: {at: [-2, 0, 12], facing: [1, 0, 0], width: 3}
player: {route: [[-8, 0, 10], [4, 0, 12]], speed: 3, tactic: circle}
npcs:
  - &wolf {name: wolf, type: chaser, speed: 4, at: [6, 0, 4]}
  - {<<: *wolf, name: cub, at: [7, 0, 6], enters: 0.1}
  - {type: hunter, senses: {range: 15}, at: [4, 0, 14], patrol: [[4, 0, 14], [8, 0, 14]]}
  - {name: buddy, at: [-8, 0, 12], type: pistol, companion: {mode: loose, leash: 10}}
events:
  - {time: 0.1, noise: {at: [0, 0, 12], range: 9}}
  - {time: 0.1, drop_cargo: player}
  - {time: 0.2, set_player: {goal: [-8, 0, 4], shoots: true}}
  - {time: 0.2, set_companion: {name: buddy, mode: tight}}
  - {time: 0.2, set_encounter: {engagers: 1}}
  - {time: 0.3, kill: wolf}
