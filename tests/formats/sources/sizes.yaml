level: yard.obj
bubbles: {radius: 8}
perception: {suspicion: 0.3, look_interval: 0.2}
relations: {between: red, and: green, is: allied}
regards: {faction: red, sees: green, as: 1.1}
npcs:
  - {name: giant, at: [4, 0, 8], goal: [-6, 0, 13], radius: 0.8, height: 3, costs: {jump: 3}, forbid: ladder}
  - {name: sentry, type: heavy, at: [8, 0, 4], faction: red, facing: [0, 0, 1], stays_put: true}
events:
  - {time: 0.1, set_relation: {between: red, and: green, is: hostile}}
  - {time: 0.2, set_zone: {name: sentry, zone: {box: {center: [6, 1, 6], size: [6, 3, 6]}}}}
  - {time: 0.2, alert: sentry}
