obstacles:
  - {name: wall, box: {center: [0, 1, 0], size: [1, 3, 10]}}
