-- Birds steer by their neighbours, which they find in a spatial hash that is rebuilt every step.

local common = require("common")
local vec2 = require("vec2")

local WORLD = 600
local SIGHT = 10
local TOP_SPEED = 3

---@alias Bird { position: Vec2, velocity: Vec2 }

---@param position Vec2
---@return integer, integer
local function cell_of(position)
  return math.floor(position.x / SIGHT), math.floor(position.y / SIGHT)
end

---@param x integer
---@param y integer
---@return integer
local function key_of(x, y)
  return x * 65536 + y
end

---@param x number
---@return number
local function wrapped(x)
  if x < 0 then
    return x + WORLD
  end
  return x >= WORLD and x - WORLD or x
end

---@param index integer
---@param birds Bird[]
---@param grid table<integer, integer[]>
---@return Vec2
local function steering(index, birds, grid)
  local bird = birds[index]
  local home_x, home_y = cell_of(bird.position)
  local steer, seen = vec2(0, 0), 0
  for y = home_y - 1, home_y + 1 do
    for x = home_x - 1, home_x + 1 do
      local nearby = grid[key_of(x, y)]
      if nearby then
        for _, other in ipairs(nearby) do
          local offset = birds[other].position - bird.position
          local squared = offset:dot(offset)
          if other ~= index and squared <= SIGHT * SIGHT then
            steer = steer + offset * (0.01 - 0.6 / (squared + 0.1))
            steer = steer + (birds[other].velocity - bird.velocity) * 0.05
            seen = seen + 1
          end
        end
      end
    end
  end
  return steer * (1 / math.max(seen, 1))
end

---@param birds Bird[]
local function step(birds)
  local grid, steers = {}, {}
  for i, bird in ipairs(birds) do
    local key = key_of(cell_of(bird.position))
    local nearby = grid[key]
    if nearby then
      nearby[#nearby + 1] = i
    else
      grid[key] = { i }
    end
  end
  for i = 1, #birds do
    steers[i] = steering(i, birds, grid)
  end
  for i, bird in ipairs(birds) do
    bird.velocity = bird.velocity + steers[i]
    local speed = bird.velocity:length()
    if speed > TOP_SPEED then
      bird.velocity = bird.velocity * (TOP_SPEED / speed)
    end
    local moved = bird.position + bird.velocity
    bird.position = vec2(wrapped(moved.x), wrapped(moved.y))
  end
end

local dice = common.dice()
local birds = {} ---@type Bird[]
for i = 1, 4000 do
  local position = vec2(dice:between(0, WORLD), dice:between(0, WORLD))
  birds[i] = { position = position, velocity = vec2(dice:between(-2, 2), dice:between(-2, 2)) }
end

for _ = 1, 200 do
  step(birds)
end

local checksum = 0
for _, bird in ipairs(birds) do
  checksum = common.fold_in(checksum, math.floor(bird.position:length() * 1000))
end
print(checksum)
