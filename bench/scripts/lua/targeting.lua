-- Towers pick their targets with filter, map and sort, each by a rule that is held as a closure.

local common = require("common")

---@alias Creep { id: integer, x: integer, y: integer, health: integer, speed: integer }
---@alias Rule fun(creep: Creep): integer
---@alias Tower { x: integer, y: integer, range: integer, urgency: Rule }
---@alias Target { id: integer, urgency: integer }

---@generic T
---@param list T[]
---@param keep fun(item: T): boolean
---@return T[]
local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    if keep(item) then
      kept[#kept + 1] = item
    end
  end
  return kept
end

---@generic T, U
---@param list T[]
---@param change fun(item: T): U
---@return U[]
local function map(list, change)
  local changed = {}
  for i, item in ipairs(list) do
    changed[i] = change(item)
  end
  return changed
end

---@param creep Creep
---@param x integer
---@param y integer
---@return integer
local function squared_distance(creep, x, y)
  return (creep.x - x) * (creep.x - x) + (creep.y - y) * (creep.y - y)
end

---@param kind integer
---@param x integer
---@param y integer
---@param weight integer
---@return Rule
local function rule(kind, x, y, weight)
  if kind == 0 then
    return function(creep) return -squared_distance(creep, x, y) end
  elseif kind == 1 then
    return function(creep) return creep.x * weight - creep.health end
  end
  return function(creep) return creep.health + creep.speed * weight end
end

---@param tower Tower
---@param creeps Creep[]
---@return Target[]
local function targets_of(tower, creeps)
  local in_range = filter(creeps, function(creep)
    return squared_distance(creep, tower.x, tower.y) <= tower.range * tower.range
  end)
  local targets = map(in_range, function(creep)
    return { id = creep.id, urgency = tower.urgency(creep) }
  end)
  table.sort(targets, function(a, b)
    return a.urgency > b.urgency or (a.urgency == b.urgency and a.id < b.id)
  end)
  return targets
end

---@param id integer
---@param dice Dice
---@return Creep
local function spawn(id, dice)
  return {
    id = id, x = 0, y = dice:below(200), health = 200 + dice:below(800), speed = 1 + dice:below(4),
  }
end

local dice = common.dice()
local towers = {} ---@type Tower[]
for i = 1, 40 do
  local x, y = dice:below(400), dice:below(200)
  towers[i] = { x = x, y = y, range = 40 + dice:below(40), urgency = rule((i - 1) % 3, x, y, i) }
end
local creeps = {} ---@type Creep[]
for id = 1, 600 do
  creeps[id] = spawn(id, dice)
end

local checksum = 0
for _ = 1, 3000 do
  for _, tower in ipairs(towers) do
    local targets = targets_of(tower, creeps)
    for rank = 1, math.min(#targets, 3) do
      local creep = creeps[targets[rank].id]
      creep.health = creep.health - (16 - 4 * rank)
      checksum = common.fold_in(checksum, creep.id - 1)
    end
  end
  for id, creep in ipairs(creeps) do
    creep.x = creep.x + creep.speed
    if creep.health <= 0 or creep.x > 400 then
      creeps[id] = spawn(id, dice)
    end
  end
end
print(checksum)
