# The player and a squad attack the outpost from the bridge. Its garrison mans the west gate while they are in its kill
# zone, falls back through the yard, and makes a last stand in the hall. `sortie demo` plays this file.
level: builtin:outpost
seconds: 110
encounter: {alerted: true}
types:
  - {name: veteran, from: rifleman, courage: 2, armour: 6, firepower: 0.27, damage: 0.07}
  - {name: trooper, from: rifleman, armour: 3}
markup:
  defence_zones:
    - {faction: red, box: {center: [-2, 2, 0], size: [56, 12, 42]}, binding: 0.8}
  homes:
    - {name: hall, faction: red, box: {center: [15, 1, 11.5], size: [12, 3, 8]}}
  fortifications:
    - name: west_gate
      faction: red
      box: {center: [-21, 1, 0], size: [10, 4, 14]}
      capacity: 3
      kill_zone: {from: [-34, 1, 0], to: [-70, 1, 0], near_width: 16, far_width: 40}
squads: {panic_ratio: 0.05, home_pull: 80}
regards:
  - {faction: red, sees: blue, as: 1.1}
player: {route: [[-62, 0.2, 0], [-30, 0, 1], [-8, 0, 3]], speed: 1, faction: blue, type: pistol, shoots: true, invulnerable: true}
npcs:
  - &red {type: veteran, faction: red, squad: true, at: [-19, 0, 2]}
  - {<<: *red, at: [-18, 0, -2]}
  - {<<: *red, at: [-14, 0, 1]}
  - {<<: *red, at: [-10, 0, -1]}
  - {<<: *red, at: [-8, 0, 3]}
  - {<<: *red, at: [-6, 0, 0]}
  - &blue {type: trooper, faction: blue, squad: true, at: [-60, 0.1, 0]}
  - {<<: *blue, at: [-58, 0.1, 1]}
  - {<<: *blue, at: [-56, 0.1, -1], type: heavy}
  - {<<: *blue, at: [-64, 0.2, 1]}
  - {<<: *blue, at: [-66, 0.3, -1]}
  - {<<: *blue, at: [-68, 0.3, 1]}
  - {<<: *blue, at: [-70, 0.5, -1]}
