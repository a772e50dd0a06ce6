areas:
  - {name: mud, cost: 4, entry_cost: 1}
  - {name: paved, cost: 0.5}
link_kinds: {name: rope, cost: 2}
places:
  - {name: gate, at: [-8, 0, 4]}
  - {name: well, at: [2, 0, 4]}
  - {name: terrace, at: [13, 3, 5]}
paint: {material: stone, areas: paved, margin: 0.2}
shapes:
  - {name: crate, material: wood, box: {center: [4, 0.55, 11], size: [1, 1.1, 3]}}
  - {name: mound, hull: [[-9, 0, 12], [-9, 0, 15], [-5, 0, 15], [-5, 0, 12], [-7, 0.6, 13.5]]}
volumes:
  - {name: puddle, areas: mud, polygon: {points: [[6, 0, 13], [9, 0, 13], [9, 0, 15], [6, 0, 15]]}}
obstacles:
  - {name: barrel, cylinder: {center: [-5, 0.5, 7], radius: 0.4, height: 1}}
  - {name: boom, box: {center: [6, 0.5, 7], size: [2, 1, 0.3]}, poses: [{turn: 0}, {turn: 90}]}
vehicles: {name: cart, box: {center: [0, 0.5, 15], size: [2, 1, 1]}}
links:
  - {name: line, kind: rope, from: [11, 3, 7], via: [[9.5, 3.5, 8]], to: [8, 0, 10], cost: 3}
ladders: {name: steps, from: [9.4, 0, 4], to: [10.1, 3.3, 4]}
waypoints:
  - {name: corner, at: [-2, 0, 12], cost: 1}
roads:
  - {name: lane, through: [[-8, 0, 4], corner, [2, 0, 4]], areas: paved}
posts: {at: [7, 0, 11], facing: [-1, 0, 0]}
hard_points: {name: keep, box: {center: [6, 1, 11], size: [4, 3, 4]}, least: 1, most: 2}
queries:
  - name: hide
    sources: {kind: posts, radius: 18}
    tests: [{measure: distance, least: 4}, {measure: path_length, curve: [[0, 1], [30, 0.1]]}]
