# A turret stands in the open, and its long barrel swings among three poses. The mesh is cut ahead for all of them, so
# a swing cuts nothing. Each walker passes on the side that the barrel leaves open.
level: builtin:outpost
seconds: 30
markup:
  places:
    - {name: mount, at: [-14, 2, 58]}
  obstacles:
    - {name: turret, cylinder: {center: mount, radius: 1.5, height: 4}}
    - name: barrel
      box: {center: [-10, 2, 58], size: [8, 3, 0.6]}
      pivot: mount
      poses: [{turn: 90}, {turn: 0}, {turn: -90}] # north, east, south
npcs:
  - {name: first, at: [-28, 2, 58], goal: [0, 2, 59]}
  - {name: second, at: [-28, 2, 59.5]}
  - {name: giant, at: [-31, 2, 61], radius: 1, height: 3.2}
events:
  - {time: 9, pose: {name: barrel, pose: 1}}
  - {time: 10, set_goal: {name: second, goal: [1, 2, 61]}}
  - {time: 11.5, pose: {name: barrel, pose: 2}}
  - {time: 16, set_goal: {name: giant, goal: [-2, 2, 62]}}
