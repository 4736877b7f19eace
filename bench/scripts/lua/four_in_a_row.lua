-- Two bots play four in a row. Their alpha-beta search copies the board to try each move.

local common = require("common")

local COLUMNS, ROWS = 7, 6
local WIN = 100000
local ORDER = { 4, 3, 5, 2, 6, 1, 7 }
local LINES = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

---@class Board
---@field discs integer[]
---@field heights integer[]
---@field turn integer
---@field lead integer How far ahead the player to move is.
---@field lost boolean
local Board = {}
Board.__index = Board

---@param count integer
---@return integer[]
local function zeros(count)
  local list = {}
  for i = 1, count do
    list[i] = 0
  end
  return list
end

---@return Board
local function empty_board()
  local discs, heights = zeros(COLUMNS * ROWS), zeros(COLUMNS)
  return setmetatable({ discs = discs, heights = heights, turn = 1, lead = 0, lost = false }, Board)
end

---@return Board
function Board:copy()
  return setmetatable({
    discs = { unpack(self.discs) }, heights = { unpack(self.heights) },
    turn = self.turn, lead = self.lead, lost = self.lost,
  }, Board)
end

---@param column integer
---@param row integer
---@param dx integer
---@param dy integer
---@return integer
function Board:run_from(column, row, dx, dy)
  local run, x, y = 0, column + dx, row + dy
  while x >= 1 and x <= COLUMNS and y >= 0 and y < ROWS do
    if self.discs[y * COLUMNS + x] ~= self.turn then
      break
    end
    run, x, y = run + 1, x + dx, y + dy
  end
  return run
end

---@param column integer
function Board:play(column)
  local row = self.heights[column]
  self.discs[row * COLUMNS + column] = self.turn
  self.heights[column] = row + 1
  for _, line in ipairs(LINES) do
    local dx, dy = line[1], line[2]
    local run = 1 + self:run_from(column, row, dx, dy) + self:run_from(column, row, -dx, -dy)
    self.lead = self.lead + run * run
    if run >= 4 then
      self.lost = true
    end
  end
  self.lead, self.turn = -self.lead, -self.turn
end

---The score for the player to move, and the column that gets it.
---@param board Board
---@param depth integer
---@param floor integer
---@param ceiling integer
---@return integer, integer?
local function search(board, depth, floor, ceiling)
  if board.lost then
    return -WIN - depth
  elseif depth == 0 then
    return board.lead
  end
  local best, choice = floor, nil
  for _, column in ipairs(ORDER) do
    if board.heights[column] < ROWS then
      local tried = board:copy()
      tried:play(column)
      local score = -search(tried, depth - 1, -ceiling, -best)
      if score > best then
        best, choice = score, column
        if best >= ceiling then
          break
        end
      end
    end
  end
  return best, choice
end

local dice = common.dice()
local checksum = 0
for _ = 1, 10 do
  local board = empty_board()
  for _ = 1, 4 do
    board:play(dice:below(COLUMNS) + 1)
  end
  while true do
    local score, column = search(board, 8, -2 * WIN, 2 * WIN)
    if not column then
      break
    end
    board:play(column)
    checksum = common.fold_in(checksum, math.abs(score) + column - 1)
  end
end
print(checksum)
