# Chasers south of the chasm set off round its ends toward the player. Four seconds in, a bridge is built across it, and
# they turn back to take it.
level: builtin:outpost
seconds: 25
encounter: {alerted: true}
player: {route: [[0, 2, 60]], invulnerable: true}
npcs:
  - &wolf {type: chaser, speed: 4, at: [14, 3, 98]}
  - {<<: *wolf, at: [10, 3, 95]}
  - {<<: *wolf, at: [6, 3, 93]}
  - {<<: *wolf, at: [18, 3, 94]}
  - {<<: *wolf, at: [26, 3, 94]}
  - {<<: *wolf, at: [28, 3, 98]}
events:
  - time: 4
    add:
      shapes:
        name: bridge
        material: wood
        box: {center: [0, 2.55, 77], size: [4, 0.5, 25]}
