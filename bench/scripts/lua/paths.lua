-- A* with a heap finds routes across a grid of rough ground and walls.

local common = require("common")

local SIZE = 160
local WALL = 0
local MOVES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---@alias Spot { x: integer, y: integer }
---@alias Lead { score: integer, index: integer }

---@param a Lead
---@param b Lead
---@return boolean
local function before(a, b)
  return a.score < b.score or (a.score == b.score and a.index < b.index)
end

---@param heap Lead[]
---@param lead Lead
local function push(heap, lead)
  local hole = #heap + 1
  while hole > 1 do
    local parent = math.floor(hole / 2)
    if not before(lead, heap[parent]) then
      break
    end
    heap[hole] = heap[parent]
    hole = parent
  end
  heap[hole] = lead
end

---@param heap Lead[]
---@return Lead
local function pop(heap)
  local top, last = heap[1], table.remove(heap)
  local count, hole = #heap, 1
  while hole * 2 <= count do
    local child = hole * 2
    if child < count and before(heap[child + 1], heap[child]) then
      child = child + 1
    end
    if not before(heap[child], last) then
      break
    end
    heap[hole] = heap[child]
    hole = child
  end
  if count > 0 then
    heap[hole] = last
  end
  return top
end

---@param x integer
---@param y integer
---@return integer
local function index_of(x, y)
  return y * SIZE + x + 1
end

---@param index integer
---@return Spot
local function cell_at(index)
  return { x = (index - 1) % SIZE, y = math.floor((index - 1) / SIZE) }
end

---@param x integer
---@param y integer
---@param to Spot
---@return integer
local function estimate(x, y, to)
  return math.abs(x - to.x) + math.abs(y - to.y)
end

---@param came_from integer[]
---@param goal integer
---@return Spot[]
local function trace(came_from, goal)
  local route, index = {}, goal
  while index > 0 do
    route[#route + 1] = cell_at(index)
    index = came_from[index]
  end
  return route
end

---The cheapest route, from the goal back to the start.
---@param ground integer[]
---@param start Spot
---@param goal Spot
---@return Spot[]?
local function find_route(ground, start, goal)
  local costs, came_from, frontier = {}, {}, {}
  for i = 1, #ground do
    costs[i], came_from[i] = 1000000, 0
  end
  costs[index_of(start.x, start.y)] = 0
  push(frontier, { score = estimate(start.x, start.y, goal), index = index_of(start.x, start.y) })
  while #frontier > 0 do
    local lead = pop(frontier)
    local index = lead.index
    local cell = cell_at(index)
    if cell.x == goal.x and cell.y == goal.y then
      return trace(came_from, index)
    end
    if lead.score <= costs[index] + estimate(cell.x, cell.y, goal) then
      for _, move in ipairs(MOVES) do
        local x, y = cell.x + move[1], cell.y + move[2]
        if x >= 0 and y >= 0 and x < SIZE and y < SIZE then
          local to = index_of(x, y)
          local cost = costs[index] + ground[to]
          if ground[to] ~= WALL and cost < costs[to] then
            costs[to], came_from[to] = cost, index
            push(frontier, { score = cost + estimate(x, y, goal), index = to })
          end
        end
      end
    end
  end
  return nil
end

local dice = common.dice()
local ground = {} ---@type integer[]
for i = 1, SIZE * SIZE do
  ground[i] = dice:below(5)
end

local checksum = 0
for _ = 1, 600 do
  local start = cell_at(dice:below(#ground) + 1)
  local goal = cell_at(dice:below(#ground) + 1)
  for _, cell in ipairs(find_route(ground, start, goal) or {}) do
    checksum = common.fold_in(checksum, index_of(cell.x, cell.y) - 1)
  end
end
print(checksum)
