# Position queries for the outpost, or any level:
#   sortie query builtin:outpost --markup demos/markup/queries.yaml --query hide --npc -3,0,4 --target -22,0,0
queries:
  # Cover that is near on foot, from which one can shoot back.
  - name: hide
    fallback: keep_away
    sources: {kind: posts, radius: 18}
    tests:
      - {measure: distance, least: 4}
      - {measure: path_length, curve: [[0, 1], [30, 0.1]]}
      - {measure: spacing, curve: [[1, 0.1], [5, 1]]}
      - {measure: protection, least: 1}
      - {measure: line_of_fire, curve: [[0, 0], [1, 1]], weight: 0.6}

  - name: keep_away
    sources: {kind: flood, radius: 12}
    tests:
      - {measure: distance, curve: [[0, 0], [30, 1]]}

  # High ground that overlooks wherever the target may run.
  - name: overwatch
    scores: add
    sources: {kind: grid, radius: 35}
    tests:
      - {measure: weapon_range, most: 15}
      - {measure: vantage, curve: [[0, 0], [1, 1]], weight: 3}
      - {measure: height, curve: [[0, 0], [7, 1]]}
      - {measure: path_cost, curve: [[0, 1], [80, 0]]}

  # For a drone: above the target and in sight of it.
  - name: hover
    sources: {kind: flight, around: target, inner_radius: 4, radius: 9}
    tests:
      - {measure: height, curve: [[1, 0.2], [5, 1]]}
      - {measure: spacing, curve: [[1, 0.1], [6, 1]]}
      - {measure: path_length, curve: [[0, 1], [60, 0.2]]}
      - {measure: sight, least: 1}
