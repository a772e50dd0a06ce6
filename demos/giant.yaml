# Buildings rise out of the ground and sink again while a giant hunts the player. Each has links all round it for both
# sizes of body, and whoever is on one when it sinks gets down.
level: builtin:outpost
seconds: 45
encounter: {alerted: true}
player: {route: [[-22, 1, 44], [-6, 5, 44], [10, 7, 44], [26, 5, 44], [28, 5, 40]], speed: 3, invulnerable: true}
npcs:
  - {name: giant, type: chaser, at: [-38, 1, 44], speed: 3, radius: 1.5, height: 6, climb: 1}
events:
  - {time: 0, add: {structures: {name: first, box: {center: [-6, 1, 44], size: [10, 8, 18]}}}}
  - {time: 4, add: {structures: {name: second, box: {center: [10, 2, 44], size: [12, 10, 18]}, turn: 10}}}
  - {time: 10, add: {structures: {name: third, box: {center: [26, 1, 44], size: [10, 8, 18]}}}}
  - {time: 13, remove: first}
  - {time: 26, remove: second}
