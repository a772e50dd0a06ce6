# A porter and a watchman keep to their routines. Each loses its body beyond 25 m of the player and gets it back on
# coming near. Half way through, an hour passes at once.
level: builtin:outpost
seconds: 80
detail: {full_range: 25, hysteresis: 5}
player: {route: [[0, 0, 4]]}
markup:
  roads:
    - through: [[-70, 0, 0], [-54, 0.1, 0], [-40, 0, 0], [-22, 0, 0], [-6, 0, -2]]
npcs:
  - name: porter
    at: [-22, 0, 0]
    routine:
      - {fetch: [-70, 0, 0], seconds: 3}
      - {deliver: [-4, 0, -5], seconds: 2}
  - name: watchman
    at: [-15, 0, 14]
    speed: 2
    routine:
      - patrol: [0, 0, 17]
      - {inspect: [23, 0, 12], look_at: [18, 0, 12], seconds: 4}
      - patrol: [21, 0, 3]
      - pause: 2
      - patrol: [-15, 0, 14]
events:
  - {time: 40, fast_forward: 3600}
