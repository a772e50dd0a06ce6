# Two squads meet among the boulders west of the river. They form up, trade fire, and the one that gains the upper
# hand presses on by bounds while the other falls back.
level: builtin:outpost
seconds: 70
encounter: {alerted: true}
npcs:
  - &red {type: rifleman, faction: red, squad: true, at: [-80, 3, -44]}
  - {<<: *red, at: [-77, 3, -45]}
  - {<<: *red, at: [-83, 3, -45], type: pistol}
  - {<<: *red, at: [-86, 3, -44]}
  - {<<: *red, at: [-74, 3, -46], type: grenadier}
  - {<<: *red, at: [-70, 3, -46]}
  - &blue {type: rifleman, faction: blue, squad: true, at: [-80, 2, 2]}
  - {<<: *blue, at: [-77, 2, 1]}
  - {<<: *blue, at: [-83, 2, 3], type: pistol}
  - {<<: *blue, at: [-86, 2, 4]}
  - {<<: *blue, at: [-74, 2, 1], type: grenadier}
  - {<<: *blue, at: [-71, 1, 0]}
