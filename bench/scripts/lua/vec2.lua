-- Vectors with operators, as Lua games usually have them.

---@class Vec2
---@field x number
---@field y number
---@operator add(Vec2): Vec2
---@operator sub(Vec2): Vec2
---@operator mul(number): Vec2
local Vec2 = {}
Vec2.__index = Vec2

---@param x number
---@param y number
---@return Vec2
local function vec2(x, y)
  return setmetatable({ x = x, y = y }, Vec2)
end

---@param other Vec2
---@return Vec2
function Vec2:__add(other)
  return vec2(self.x + other.x, self.y + other.y)
end

---@param other Vec2
---@return Vec2
function Vec2:__sub(other)
  return vec2(self.x - other.x, self.y - other.y)
end

---@param scale number
---@return Vec2
function Vec2:__mul(scale)
  return vec2(self.x * scale, self.y * scale)
end

---@param other Vec2
---@return number
function Vec2:dot(other)
  return self.x * other.x + self.y * other.y
end

---@return number
function Vec2:length()
  return math.sqrt(self:dot(self))
end

return vec2
