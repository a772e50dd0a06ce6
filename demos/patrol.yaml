# Two guards walk one round. The heavy one turns and brakes slowly, so it starts its turns early and swings wide.
level: builtin:outpost
seconds: 60
npcs:
  - name: nimble
    at: [-22, 0, 0]
    patrol: &round [[-4, 0, -5], [21, 0, 3], [23, 0, 12], [0, 0, 17], [-15, 0, 14], [-22, 0, 0]]
  - {name: heavy, at: [-23, 0, 4], patrol: *round, speed: 3, acceleration: 2, turn_rate: 60}
