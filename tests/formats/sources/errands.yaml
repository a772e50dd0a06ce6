level: yard.obj
bake: {cell: 0.25, flight: 0.4, flight_cell: 0.5, flight_headroom: 2}
seconds: 0.2
detail: {full_range: 8, hysteresis: 1}
markup:
  areas: {name: mud, cost: 3}
  volumes: {name: bog, areas: mud, cylinder: {center: [4, 0, 8], radius: 2, height: 2}}
  obstacles: {name: boom, box: {center: [6, 0.5, 12], size: [2, 1, 0.3]}, poses: [{turn: 0}, {turn: 90}]}
  links: {name: hop, kind: drop, from: [[11, 3, 3], [11, 3, 6]], to: [[8, 0, 3], [8, 0, 6]]}
  link_zones: {links: invite, box: {center: [10, 2, 5], size: [4, 5, 4]}}
  roads: {through: [[-8, 0, 4], [-2, 0, 12], [8, 0, 4]]}
player: {route: [[-8, 0, 14]]}
npcs:
  - name: porter
    at: [8, 0, 4]
    routine: [{fetch: [-8, 0, 4], seconds: 3}, {deliver: [4, 0, 14]}, {pause: 2}]
  - {name: drone, movement: walks_and_flies, at: [-6, 0, 6], goal: [13, 3, 5], wading_areas: mud}
  - {name: guard, at: [0, 0, 14], by_roads: true, acceleration: 8}
events:
  - {time: 0.15, add: {structures: {name: tower, box: {center: [-6, 1, 10], size: [2, 2, 2]}, turn: 10}}}
  - {time: 0.1, set_goal: {name: guard, goal: [8, 0, 6]}}
  - {time: 0.1, move: {name: bog, by: [1, 0, 2], seconds: 0.2}}
  - {time: 0.1, pose: {name: boom, pose: 1}}
  - {time: 0.15, switch: {name: hop, enabled: false}}
  - {time: 0.2, teleport: {name: porter, to: [2, 0, 4]}}
  - {time: 0.15, fast_forward: 5}
  - {time: 0.3, remove: tower}
