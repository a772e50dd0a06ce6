files:
  - {file: yard.obj, bounds: {min: [-10, 0, 2], max: [15, 3, 16]}}
  - {file: yard.obj, at: [0, 0, 14], bounds: {min: [-10, 0, 16], max: [15, 3, 30]}}
