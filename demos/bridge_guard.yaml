# Two riflemen hold the bridge while two more go for the player. Once those fall, reinforcements come up from the
# outpost and take the bridge over, which frees its first defenders to push.
level: builtin:outpost
seconds: 50
encounter: {alerted: true, engagers: 2, ambushers: 0, grenade_time: 0, flank_time: 0}
markup:
  hard_points:
    - {name: bridge, box: {center: [-49, 1, 0], size: [14, 6, 12]}, least: 2, most: 2}
player: {route: [[-84, 2, 4]], invulnerable: true}
npcs:
  - {name: guard1, type: rifleman, at: [-50, 0.2, 1]}
  - {name: guard2, type: rifleman, at: [-46, 0.2, -1]}
  - {name: scout1, type: pistol, at: [-68, 0.3, 1]}
  - {name: scout2, type: pistol, at: [-66, 0.3, -2]}
  - {name: relief1, type: rifleman, at: [-24, 0, 1], enters: 16}
  - {name: relief2, type: rifleman, at: [-21, 0, 0], enters: 16}
events:
  - {time: 10, kill: scout1}
  - {time: 12, kill: scout2}
