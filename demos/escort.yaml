# The escort. The two slip past a guard; she keeps tight through the barracks; and when brutes come for them in the
# yard, the player tells her to keep clear. A buddy with a pistol joins the fight.
level: builtin:outpost
seconds: 60
player:
  route: [[-40, 0, 0], [-22, 0, -2], [-12.5, 0, -6], [-11, 0, -11], [-4.5, 0, -11], [-2, 0, -3], [0, 0, 4]]
  speed: 2.2
  crouches: true
  invulnerable: true
npcs:
  - {name: ward, at: [-42, 0, 1], companion: tight}
  - {name: buddy, at: [-43, 0, -1], companion: tight, type: pistol, invulnerable: true}
  - {name: guard, type: pistol, senses: {range: 18}, at: [-20, 0, 5], patrol: [[-20, 0, 5], [-14, 0, 15]], speed: 1.2}
  - &brute {type: chaser, speed: 2.5, enters: 28, at: [0, 1, 26]}
  - {<<: *brute, at: [18, 0, 12]}
  - {<<: *brute, at: [28, 0, 2], enters: 32}
  - {<<: *brute, at: [-28, 0, 0], enters: 35}
events:
  - {time: 29, set_companion: {name: ward, mode: loose}}
  - {time: 29, set_companion: {name: buddy, mode: loose}}
  - {time: 30, set_player: {shoots: true, crouches: false}}
