-- Guards patrol, chase and fight one another, each run by a state machine.

local common = require("common")

local COUNT = 2000

---@class Guard
---@field x integer
---@field y integer
---@field health integer
---@field hits integer
---@field mode "idle"|"patrol"|"chase"|"attack"|"flee"
---@field timer integer
---@field target integer
---@field goal_x integer
---@field goal_y integer

---Takes one step, and tells whether that reached the spot.
---@param guard Guard
---@param x integer
---@param y integer
---@return boolean
local function walk_to(guard, x, y)
  guard.x = guard.x + math.max(-1, math.min(x - guard.x, 1))
  guard.y = guard.y + math.max(-1, math.min(y - guard.y, 1))
  return guard.x == x and guard.y == y
end

---@type table<string, fun(guard: Guard, guards: Guard[], dice: Dice)>
local modes = {
  idle = function(guard, _, dice)
    if guard.timer > 0 then
      guard.timer = guard.timer - 1
    else
      guard.mode, guard.goal_x, guard.goal_y = "patrol", dice:below(64), dice:below(64)
    end
  end,
  patrol = function(guard, _, dice)
    if walk_to(guard, guard.goal_x, guard.goal_y) then
      guard.mode, guard.timer = "idle", dice:below(10)
    elseif dice:below(40) == 0 then
      guard.mode, guard.target, guard.timer = "chase", dice:below(COUNT) + 1, 30
    end
  end,
  chase = function(guard, guards)
    local target = guards[guard.target]
    if guard.timer == 0 then
      guard.mode, guard.timer = "idle", 5
    elseif walk_to(guard, target.x, target.y) then
      guard.mode, guard.timer = "attack", 0
    else
      guard.timer = guard.timer - 1
    end
  end,
  attack = function(guard, guards, dice)
    if guard.health < 30 then
      guard.mode, guard.timer = "flee", 20
    elseif guard.timer > 0 then
      guard.timer = guard.timer - 1
    else
      local target = guards[guard.target]
      target.health = math.max(target.health - 5 - dice:below(20), 0)
      guard.hits = guard.hits + 1
      if target.health == 0 then
        guard.mode, guard.timer = "idle", 8
      else
        guard.timer = 3
      end
    end
  end,
  flee = function(guard)
    guard.health = math.min(guard.health + 4, 100)
    if walk_to(guard, 0, 0) or guard.timer == 0 then
      guard.mode, guard.timer = "idle", 3
    else
      guard.timer = guard.timer - 1
    end
  end,
}

local dice = common.dice()
local guards = {} ---@type Guard[]
for i = 1, COUNT do
  guards[i] = {
    x = dice:below(64), y = dice:below(64), health = 100, hits = 0,
    mode = "idle", timer = 0, target = 1, goal_x = 0, goal_y = 0,
  }
end

for _ = 1, 20000 do
  for _, guard in ipairs(guards) do
    modes[guard.mode](guard, guards, dice)
  end
end

local checksum = 0
for _, guard in ipairs(guards) do
  checksum = common.fold_in(checksum, guard.x + guard.health + guard.hits)
end
print(checksum)
