# Two crowds meet at the east door, which lets one body through at a time. They take turns, and those who wait stand
# aside. The idler steps out of their way; the sentry does not.
level: builtin:outpost
seconds: 60
npcs:
  - {name: idler, at: [25.6, 0, 2]}
  - {name: sentry, at: [27.5, 0, -0.5], immovable: true}
  - {name: out1, at: [19.5, 0, -0.5], goal: [33, 0.5, 6.5], speed: 1.5}
  - {name: in1, at: [32.4, 0.5, -0.5], goal: [8, 0, -0.5], speed: 1.5}
  - {name: out2, at: [19.5, 0, 1], goal: [33, 0.5, 8], speed: 1.5}
  - {name: in2, at: [32.4, 0.5, 1], goal: [8, 0, 1], speed: 1.5}
  - {name: out3, at: [19.5, 0, 2.5], goal: [33, 0.5, 9.5], speed: 1.5}
  - {name: in3, at: [32.4, 0.5, 2.5], goal: [8, 0, 2.5], speed: 1.5}
  - {name: out4, at: [19.5, 0, 4], goal: [33, 0.5, 11], speed: 1.5}
  - {name: in4, at: [32.4, 0.5, 4], goal: [8, 0, 4], speed: 1.5}
  - {name: out5, at: [20.7, 0, -0.5], goal: [31.8, 0.5, 6.5], speed: 1.5}
  - {name: in5, at: [31.2, 0.5, -0.5], goal: [9.5, 0, -0.5], speed: 1.5}
  - {name: out6, at: [20.7, 0, 1], goal: [31.8, 0.5, 8], speed: 1.5}
  - {name: in6, at: [31.2, 0.5, 1], goal: [9.5, 0, 1], speed: 1.5}
  - {name: out7, at: [20.7, 0, 2.5], goal: [31.8, 0.5, 9.5], speed: 1.5}
  - {name: in7, at: [31.2, 0.5, 2.5], goal: [9.5, 0, 2.5], speed: 1.5}
  - {name: out8, at: [20.7, 0, 4], goal: [31.8, 0.5, 11], speed: 1.5}
  - {name: in8, at: [31.2, 0.5, 4], goal: [9.5, 0, 4], speed: 1.5}
  - {name: out9, at: [21.9, 0, -0.5], goal: [30.6, 0.5, 6.5], speed: 1.5}
  - {name: in9, at: [30, 0.5, -0.5], goal: [11, 0, -0.5], speed: 1.5}
  - {name: out10, at: [21.9, 0, 1], goal: [30.6, 0.5, 8], speed: 1.5}
  - {name: in10, at: [30, 0.5, 1], goal: [11, 0, 1], speed: 1.5}
  - {name: out11, at: [21.9, 0, 2.5], goal: [30.6, 0.5, 9.5], speed: 1.5}
  - {name: in11, at: [30, 0.5, 2.5], goal: [11, 0, 2.5], speed: 1.5}
  - {name: out12, at: [21.9, 0, 4], goal: [30.6, 0.5, 11], speed: 1.5}
  - {name: in12, at: [30, 0.5, 4], goal: [11, 0, 4], speed: 1.5}
