# A poison swamp slides south across the way from the east door. The first walker passes south of it. The second is on
# the same way when the swamp moves, and swerves to pass north of it, as the last does.
level: builtin:outpost
seconds: 25
markup:
  areas:
    - {name: poison, cost: 20, entry_cost: 10}
  volumes:
    - {name: swamp, areas: poison, margin: true, cylinder: {center: [44, 2, -1], radius: 6, height: 10}}
npcs:
  - {name: first, at: [29, 0, 2], goal: [60, 3, 2]}
  - {name: second, at: [28, 0, 4]}
  - {name: last, at: [29, 0, 6]}
events:
  - {time: 7, set_goal: {name: second, goal: [60, 3, 4]}}
  - {time: 7.5, move: {name: swamp, to: [44, 2, 8], seconds: 1.5}}
  - {time: 12, set_goal: {name: last, goal: [61, 3, 6]}}
