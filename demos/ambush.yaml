# Two engagers press the player at the west gate, while two others hide on the ways into the outpost. The player
# then makes a run for the south gate, and into them.
level: builtin:outpost
seconds: 36
encounter: {alerted: true, engagers: 2, ambushers: 2, grenade_time: 0, flank_time: 0}
player: {route: [[-19, 0, -2]], speed: 3.5, invulnerable: true}
npcs:
  - {type: rifleman, at: [-6, 0, 2]}
  - {type: rifleman, at: [-5, 0, 7]}
  - {type: rifleman, at: [16, 0, -2]}
  - {type: pistol, at: [2, 0, 17]}
events:
  - {time: 15, set_player: {goal: [0, 0, 16]}}
