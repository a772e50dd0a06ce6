level: yard.obj
seconds: 2
encounter: {alerted: true}
types: {name: veteran, from: rifleman, courage: 2, armour: 5}
player: {name: hero, route: [[-8, 0, 10], [-4, 0, 12]], speed: 1, faction: blue, shoots: true, invulnerable: true}
npcs:
  - &red {name: first, type: veteran, faction: red, squad: true, at: [6, 0, 11]}
  - {<<: *red, name: second, at: [8, 0, 12]}
  - {name: porter, at: [-8, 0, 4], goal: [13, 3, 5]}
events:
  - {time: 0.5, add_obstacle: {name: rubble, box: {center: [2, 0.5, 8], size: [1, 1, 1]}}}
