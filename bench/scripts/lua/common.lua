-- What the programs share with their Apsis and C++ twins. Every step is exact in a 64-bit float.

local common = {}

---Park and Miller's generator of random numbers.
---@class Dice
---@field seed integer
local Dice = {}
Dice.__index = Dice

---@return Dice
function common.dice()
  return setmetatable({ seed = 1 }, Dice)
end

---From 0 up to, but not including, `limit`.
---@param limit integer
---@return integer
function Dice:below(limit)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % limit
end

---@param low number
---@param high number
---@return number
function Dice:between(low, high)
  return low + (high - low) * self:below(65536) / 65536
end

---Adds a value that is not negative to a checksum.
---@param checksum integer
---@param value integer
---@return integer
function common.fold_in(checksum, value)
  return (checksum * 31 + value) % 1000000007
end

return common
