-- Players loot, craft and sell items that are known by name, and each day ends with a report.

local common = require("common")

local MATERIALS = {
  "iron", "oak", "silver", "bone", "obsidian", "dragon scale", "glass", "moonstone",
}
local THINGS = { "axe", "ring", "shield", "arrow", "lantern", "breastplate", "key", "fishing rod" }

---@class Player
---@field name string
---@field gold integer
---@field bag table<string, integer>
local Player = {}
Player.__index = Player

---@param item string
---@param count integer
function Player:give(item, count)
  self.bag[item] = (self.bag[item] or 0) + count
end

---@param item string
---@param count integer
---@return boolean
function Player:take(item, count)
  local held = self.bag[item] or 0
  if held < count then
    return false
  end
  self.bag[item] = held > count and held - count or nil
  return true
end

---@return string
function Player:report()
  local items = {}
  for item in pairs(self.bag) do
    items[#items + 1] = item
  end
  table.sort(items)
  local lines = { self.name .. " has " .. self.gold .. " gold\n" }
  for _, item in ipairs(items) do
    lines[#lines + 1] = "  " .. item .. " x" .. self.bag[item] .. "\n"
  end
  return table.concat(lines)
end

---@param player Player
---@param prices table<string, integer>
---@param log string[]
---@param dice Dice
local function act(player, prices, log, dice)
  local material = MATERIALS[dice:below(#MATERIALS) + 1]
  local item = material .. " " .. THINGS[dice:below(#THINGS) + 1]
  local choice = dice:below(3)
  if choice == 0 then
    player:give(material, 1 + dice:below(3))
  elseif choice == 1 then
    if player:take(material, 3) then
      player:give(item, 1)
    end
  elseif player:take(item, 1) then
    local price = prices[item]
    player.gold = player.gold + price
    log[#log + 1] = player.name .. " sold one " .. item .. " for " .. price .. " gold"
  end
end

local dice = common.dice()
local prices = {} ---@type table<string, integer>
for _, material in ipairs(MATERIALS) do
  for _, thing in ipairs(THINGS) do
    prices[material .. " " .. thing] = 5 + dice:below(200)
  end
end
local players = {} ---@type Player[]
for i = 1, 50 do
  players[i] = setmetatable({ name = "player " .. (i - 1), gold = 0, bag = {} }, Player)
end

local checksum = 0
for _ = 1, 500 do
  local log = {} ---@type string[]
  for _, player in ipairs(players) do
    for _ = 1, 150 do
      act(player, prices, log, dice)
    end
    log[#log + 1] = player:report()
  end
  local page = table.concat(log, "\n")
  checksum = common.fold_in(checksum, #page + page:byte(dice:below(#page) + 1))
end
print(checksum)
