# The cargo hunt. A porter crosses the bridge into the hunters' land and is pinged, hides in tall grass and drops a parcel. A party
# sweeps around the ping; once the porter is seen, the whole camp turns out, and takes the cargo home to its store.
level: builtin:outpost
bake: {auto_links: true}
seconds: 110
perception: {concealing_areas: tall_grass}
hunters:
  territory: {cylinder: {center: [0, 0, 0], radius: 52, height: 40}}
  home: store
  cargo: 3
player:
  route: [[-62, 1, 0], [-44, 0, 0], [-44, 1, -15]]
  speed: 3.5
  crouches: true
npcs:
  - &hunter {type: hunter, speed: 4, senses: {range: 15}, at: [-8, 0, 4], patrol: [[-8, 0, 4], [4, 0, 8]]}
  - {<<: *hunter, at: [4, 0, -4], patrol: [[4, 0, -4], [12, 0, -5]]}
  - {<<: *hunter, at: [-14, 0, 14], patrol: [[-14, 0, 14], [-4, 0, 15]]}
  - {<<: *hunter, at: [18, 0, 12], patrol: [hall, [12, 0, 4]]}
  - {<<: *hunter, at: [22, 7.2, -14], patrol: [tower, [21, 7.2, -18]]}
  - {<<: *hunter, at: [-6, 3.2, -12], patrol: [[-6, 3.2, -12], [-12, 3.2, -12]]}
events:
  - {time: 32, drop_cargo: player}
