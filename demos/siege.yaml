# The village siege. The player runs a round of the outpost with a pack at its heels: the nearest give chase, the next
# come by other streets, and the farthest wait ahead. Switch pack_roles off to see them all trail in a line.
level: builtin:outpost
seconds: 45
encounter: {pack_roles: true}
markup:
  ambush_spots: [{at: [0.5, 0, -17.5]}, {at: [22.5, 0, 4]}, {at: [-23.5, 0, -4]}]
player:
  route: [[-22, 0, 0], [-12.5, 0, -6], [-11, 0, -11], [-4.5, 0, -11], [0.5, 0, -7], [0.5, 0, -17.6], [14.8, 0, -17.6],
          [14.8, 0, -4], [17.5, 0, 9], [8, 0, 11], [-6, 0, 6]]
  speed: 3.2
  invulnerable: true
npcs:
  - &villager {type: chaser, speed: 3.4, at: [-33, 0, 0]}
  - {<<: *villager, at: [-35, 0, 1]}
  - {<<: *villager, at: [-36, 0, -1]}
  - {<<: *villager, at: [-38, 0, 1]}
  - {<<: *villager, at: [-39, 0, -1]}
  - {<<: *villager, at: [-41, 0, 1]}
  - {<<: *villager, at: [-42, 0, -1]}
  - {<<: *villager, at: [-44, 0, 0]}
  - {<<: *villager, at: [-46, 0, 0]}
