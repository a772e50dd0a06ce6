# The player crosses the bridge, cuts through the barracks and leaves by the south gate. Twenty chasers close in from
# the ford, the boulders, the tower and the floor of the chasm.
level: builtin:outpost
seconds: 60
encounter: {alerted: true}
player:
  route: [[-74, 3, 0], [-12.5, 0, -6], [-11, 0, -11], [-4.5, 0, -11], [0, 0, 2], [0, 1, 33]]
  speed: 3.2
  invulnerable: true
npcs:
  - &wolf {type: chaser, speed: 4, at: [-90, 3, 6]}
  - {<<: *wolf, at: [-88, 3, -10]}
  - {<<: *wolf, at: [-86, 3, -44]}
  - {<<: *wolf, at: [-70, 3, -46]}
  - {<<: *wolf, at: [-88, 3, 48]}
  - {<<: *wolf, at: [-84, 3, 66]}
  - {<<: *wolf, at: [-70, 3, 98]}
  - {<<: *wolf, at: [-32, 3, 94]}
  - {<<: *wolf, at: [10, -14, 78]}
  - {<<: *wolf, at: [30, -14, 78]}
  - {<<: *wolf, at: [30, 3, 98]}
  - {<<: *wolf, at: [56, 3, 54]}
  - {<<: *wolf, at: [40, 3, 36]}
  - {<<: *wolf, at: [58, 3, 6]}
  - {<<: *wolf, at: [56, 3, -48]}
  - {<<: *wolf, at: [22, 3, -48]}
  - {<<: *wolf, at: [-20, 3, -48]}
  - {<<: *wolf, at: [22, 7.2, -14]}
  - {<<: *wolf, at: [-6, 3.2, -12]}
  - {<<: *wolf, at: [18, 0, 12]}
