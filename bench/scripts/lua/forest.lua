-- A cellular automaton on nested arrays: trees spread, lightning strikes and fires burn out.

local common = require("common")

local WIDTH, HEIGHT = 256, 192
local BARE, TREE, FIRE, ASH = 0, 1, 2, 3

---@param tiles integer[][]
---@param x integer
---@param y integer
---@param wanted integer
---@return integer
local function count_around(tiles, x, y, wanted)
  local count = 0
  for row = math.max(y - 1, 1), math.min(y + 1, HEIGHT) do
    for column = math.max(x - 1, 1), math.min(x + 1, WIDTH) do
      if tiles[row][column] == wanted then
        count = count + 1
      end
    end
  end
  return count
end

---@param tiles integer[][]
---@param x integer
---@param y integer
---@param dice Dice
---@return integer
local function next_tile(tiles, x, y, dice)
  local tile = tiles[y][x]
  if tile == BARE then
    return dice:below(200) <= count_around(tiles, x, y, TREE) and TREE or BARE
  elseif tile == TREE then
    return (count_around(tiles, x, y, FIRE) > 0 or dice:below(50000) == 0) and FIRE or TREE
  end
  return tile == FIRE and ASH or BARE
end

---@param tiles integer[][]
---@param dice Dice
---@return integer[][]
local function step(tiles, dice)
  local rows = {}
  for y = 1, HEIGHT do
    local row = {}
    for x = 1, WIDTH do
      row[x] = next_tile(tiles, x, y, dice)
    end
    rows[y] = row
  end
  return rows
end

local dice = common.dice()
local tiles = {} ---@type integer[][]
for y = 1, HEIGHT do
  tiles[y] = {}
  for x = 1, WIDTH do
    tiles[y][x] = BARE
  end
end
for _ = 1, 700 do
  tiles = step(tiles, dice)
end

local checksum = 0
for _, row in ipairs(tiles) do
  for _, tile in ipairs(row) do
    checksum = common.fold_in(checksum, tile)
  end
end
print(checksum)
