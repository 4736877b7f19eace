-- Sparks from a fountain are pulled by gravity wells, bounce off the floor and burn out.
-- Coordinates are plain fields: here a vector class would spend nearly all the time on garbage.

local common = require("common")

local DT = 1 / 60

---@class Particle
---@field x number
---@field y number
---@field z number
---@field vx number
---@field vy number
---@field vz number
---@field life number

---@alias Well { x: number, y: number, z: number, strength: number }

---@param dice Dice
---@param reach number
---@return number, number, number
local function scatter(dice, reach)
  return dice:between(-reach, reach), dice:between(0, reach), dice:between(-reach, reach)
end

---@param dice Dice
---@return Particle
local function emit(dice)
  local vx, vy, vz = scatter(dice, 12)
  return { x = 0, y = 1, z = 0, vx = vx, vy = vy, vz = vz, life = dice:between(1, 5) }
end

---@param particle Particle
---@param wells Well[]
---@return number, number, number
local function pull_at(particle, wells)
  local x, y, z = 0, -9.8, 0
  for i = 1, #wells do
    local well = wells[i]
    local dx, dy, dz = well.x - particle.x, well.y - particle.y, well.z - particle.z
    local squared = dx * dx + dy * dy + dz * dz + 0.5
    local scale = well.strength / (squared * math.sqrt(squared))
    x, y, z = x + dx * scale, y + dy * scale, z + dz * scale
  end
  return x, y, z
end

---@param particles Particle[]
---@param wells Well[]
---@param dice Dice
local function step(particles, wells, dice)
  for i, p in ipairs(particles) do
    local ax, ay, az = pull_at(p, wells)
    p.vx = p.vx + (ax - p.vx * 0.1) * DT
    p.vy = p.vy + (ay - p.vy * 0.1) * DT
    p.vz = p.vz + (az - p.vz * 0.1) * DT
    p.x, p.y, p.z = p.x + p.vx * DT, p.y + p.vy * DT, p.z + p.vz * DT
    if p.y < 0 then
      p.y, p.vy = -p.y, p.vy * -0.6
    end
    p.life = p.life - DT
    if p.life <= 0 then
      particles[i] = emit(dice)
    end
  end
end

local dice = common.dice()
local wells = {} ---@type Well[]
for i = 1, 5 do
  local x, y, z = scatter(dice, 20)
  wells[i] = { x = x, y = y, z = z, strength = dice:between(50, 200) }
end
local particles = {} ---@type Particle[]
for i = 1, 10000 do
  particles[i] = emit(dice)
end

for _ = 1, 1500 do
  step(particles, wells, dice)
end

local checksum = 0
for _, p in ipairs(particles) do
  local distance = math.sqrt(p.x * p.x + p.y * p.y + p.z * p.z)
  checksum = common.fold_in(checksum, math.floor(distance * 1000))
end
print(checksum)
