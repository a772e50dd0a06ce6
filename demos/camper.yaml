# A player who stays put in the yard is moved by a grenade, and the next time by a flanker.
level: builtin:outpost
seconds: 60
encounter: {alerted: true, engagers: 4, ambushers: 0, grenade_time: 8, flank_time: 12}
player: {route: [[-6, 0, 12]], tactic: camp, invulnerable: true}
npcs:
  - {type: rifleman, at: [14, 0, -3]}
  - {type: rifleman, at: [17, 0, 1]}
  - {type: grenadier, at: [20, 0, -4]}
  - {type: pistol, at: [11, 0, -1]}
events:
  - {time: 14, set_encounter: {grenade_time: 0}}
