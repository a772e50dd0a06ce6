# Walkers of three sizes on three maps. The giant is too wide for the east door, and goes round by the south gate.
level: builtin:outpost
seconds: 120
npcs:
  - {name: lookout, at: [-12, 0, -12], goal: [22, 7.2, -14]}
  - {name: porter, at: [0, 0, 4], goal: [10, -14, 78]}
  - {name: dog, at: [-74, 3, 0], goal: [18, 0, 12], radius: 0.25, height: 0.7, speed: 6}
  - {name: giant, at: [31, 0, 2], goal: [0, 0, 6], radius: 1, height: 3.2, speed: 2.5}
events:
  - {time: 30, set_goal: {name: lookout, goal: [-6, 3.2, -12]}}
