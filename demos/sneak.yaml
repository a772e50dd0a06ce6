# At dusk the player is seen in the yard, breaks away behind the barracks, and creeps out while the guards search.
# The south gate is a marked exit, so it keeps its guard; the west gate is not.
level: builtin:outpost
seconds: 50
encounter: {engagers: 3, ambushers: 1, grenade_time: 0, flank_time: 0}
perception: {concealing_areas: tall_grass}
markup:
  exits:
    - {name: south_gate, cylinder: {center: [0, 1, 18], radius: 3.5, height: 3}}
player: {route: [[-2, 0, -3]], speed: 5.5, invulnerable: true}
npcs:
  - {name: gate, type: rifleman, at: [1, 0, 17], senses: {range: 26}}
  - {type: rifleman, at: [20, 0, -1], facing: [-1, 0, 0], senses: {range: 26}}
  - {type: rifleman, at: [18, 0, 2], facing: [-1, 0, 0], senses: {range: 26}}
  - {type: pistol, at: [21, 0, 3], facing: [-1, 0, 0], senses: {range: 26}}
  - {type: pistol, at: [22, 0, -4], facing: [-1, 0, 0], senses: {range: 26}}
events:
  - {time: 2.5, set_player: {goal: [-22.5, 0, -17]}}
  - {time: 9, set_player: {crouches: true}}
  - {time: 13, set_player: {goal: [-80, 2, 2], speed: 2.5}}
