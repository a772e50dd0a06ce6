# Three factions come into the yard by three ways. After a quarter of a minute, the greens side with the blues.
level: builtin:outpost
seconds: 70
encounter: {alerted: true}
npcs:
  - &red {type: rifleman, faction: red, squad: true, at: [20, 0, -2]}
  - {<<: *red, at: [21, 0, 1]}
  - {<<: *red, at: [18, 0, 3], type: heavy}
  - {<<: *red, at: [22, 0, -4]}
  - {<<: *red, at: [17, 0, -3]}
  - &blue {type: rifleman, faction: blue, squad: true, at: [-30, 0, 1]}
  - {<<: *blue, at: [-32, 0, -1]}
  - {<<: *blue, at: [-34, 0, 2]}
  - {<<: *blue, at: [-28, 0, -2], type: pistol}
  - &green {type: rifleman, faction: green, squad: true, at: [0, 0.6, 28]}
  - {<<: *green, at: [2, 0.8, 30]}
  - {<<: *green, at: [-2, 0.8, 31]}
  - {<<: *green, at: [1, 1, 33], type: shotgunner}
events:
  - {time: 15, set_relation: {between: blue, and: green, is: allied}}
