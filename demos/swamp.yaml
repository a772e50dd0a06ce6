# A poison swamp creeps south across the way from the east door. The first walker passes south of it, the second meets it
# in the middle, and the last passes north of it. None sets foot in it.
level: builtin:outpost
seconds: 30
markup:
  areas:
    - {name: poison, cost: 20, entry_cost: 10}
  volumes:
    - {name: swamp, areas: poison, margin: true, cylinder: {center: [44, 2, -1], radius: 6, height: 10}}
npcs:
  - {name: early, at: [29, 0, 2], goal: [60, 3, 2]}
  - {name: midway, at: [29, 0, 4]}
  - {name: late, at: [29, 0, 6]}
events:
  - {time: 9, move: {name: swamp, to: [44, 2, 8], seconds: 10}}
  - {time: 10, set_goal: {name: midway, goal: [60, 3, 4]}}
  - {time: 18, set_goal: {name: late, goal: [61, 3, 6]}}
