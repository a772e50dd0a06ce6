# Tiles exist only within 20 m of each NPC. The chasm's floor lies just under the rim, but its one way in is far out of
# sight. The courier takes the road round and down the ledge, leaves it once the floor is in reach, and comes home.
level: builtin:outpost
bubbles: {radius: 20}
seconds: 85
markup:
  places:
    - {name: camp, at: [40, 3, 94]}
    - {name: cache, at: [38, -14, 81]}
  roads:
    - name: descent
      through: [[36, 3, 96], [8, 3, 97], [-12, 2, 99], [-26, 2, 88], [-27, 2, 72], [-18, 1, 70], [10, -6, 70], [40, -13, 73]]
npcs:
  - name: courier
    at: camp
    speed: 4
    repeat: false
    routine: [{patrol: cache}, {pause: 2}, {patrol: camp}]
