-- Villagers follow recursive behaviour trees, which are grown afresh for each generation.

local common = require("common")

local NEEDS = 6

---@class Node
---@field kind "sequence"|"selector"|"invert"|"above"|"spend"
---@field children? Node[]
---@field child? Node
---@field need? integer
---@field level? integer
---@field gain? integer
---@field amount? integer

---@alias Villager { needs: integer[], deeds: integer }

---@param depth integer
---@param dice Dice
---@return Node
local function grow(depth, dice)
  local kind = depth == 0 and 5 + dice:below(2) or dice:below(7)
  if kind == 6 then
    local need, gain = dice:below(NEEDS) + 1, dice:below(NEEDS) + 1
    return { kind = "spend", need = need, gain = gain, amount = 1 + dice:below(9) }
  elseif kind == 5 then
    return { kind = "above", need = dice:below(NEEDS) + 1, level = dice:below(100) }
  elseif kind == 4 then
    return { kind = "invert", child = grow(depth - 1, dice) }
  end
  local children = {}
  for i = 1, 2 + dice:below(3) do
    children[i] = grow(depth - 1, dice)
  end
  return { kind = kind < 2 and "sequence" or "selector", children = children }
end

---@param node Node
---@param villager Villager
---@return boolean
local function tick(node, villager)
  local kind, needs = node.kind, villager.needs
  if kind == "sequence" then
    for _, child in ipairs(node.children) do
      if not tick(child, villager) then
        return false
      end
    end
    return true
  elseif kind == "selector" then
    for _, child in ipairs(node.children) do
      if tick(child, villager) then
        return true
      end
    end
    return false
  elseif kind == "invert" then
    return not tick(node.child, villager)
  elseif kind == "above" then
    return needs[node.need] > node.level
  elseif needs[node.need] < node.amount then
    return false
  end
  needs[node.need] = needs[node.need] - node.amount
  needs[node.gain] = needs[node.gain] + node.amount
  villager.deeds = villager.deeds + 1
  return true
end

local dice = common.dice()
local villagers = {} ---@type Villager[]
for i = 1, 100 do
  villagers[i] = { needs = { 50, 50, 50, 50, 50, 50 }, deeds = 0 }
end

local checksum = 0
for _ = 1, 8000 do
  local tree = grow(7, dice)
  for _, villager in ipairs(villagers) do
    local need = dice:below(NEEDS) + 1
    villager.needs[need] = dice:below(100)
    for _ = 1, 10 do
      if tick(tree, villager) then
        checksum = checksum + 1
      end
    end
  end
end
for _, villager in ipairs(villagers) do
  checksum = common.fold_in(checksum, villager.deeds)
end
print(checksum)
