-- Towns make, use and order goods. Events wait in a queue, and open orders in a map by number.

local common = require("common")

local TOWNS, GOODS = 200, 8

---@alias Town { gold: integer, stock: integer[] }
---@alias Order { buyer: integer, good: integer, amount: integer, tries: integer }

---@class Event
---@field kind "produce"|"consume"|"ask"|"deliver"
---@field town? integer
---@field good? integer
---@field number? integer

---@class Economy
---@field towns Town[]
---@field orders table<integer, Order>
---@field events Event[]
---@field placed integer
---@field dice Dice
local Economy = {}
Economy.__index = Economy

---@param event Event
function Economy:post(event)
  self.events[#self.events + 1] = event
end

---@param town integer
---@param good integer
function Economy:consume(town, good)
  local stock = self.towns[town].stock
  if stock[good] >= 4 then
    stock[good] = stock[good] - 4
    return
  end
  self.placed = self.placed + 1
  local amount = 2 + self.dice:below(6)
  self.orders[self.placed] = { buyer = town, good = good, amount = amount, tries = 0 }
  self:post({ kind = "ask", town = self.dice:below(TOWNS) + 1, number = self.placed })
end

---@param town integer
---@param number integer
function Economy:ask(town, number)
  local order = self.orders[number]
  local seller, buyer = self.towns[town], self.towns[order.buyer]
  local held = seller.stock[order.good]
  local price = order.amount * math.max(20 - held, 1)
  if held >= order.amount and buyer.gold >= price then
    seller.stock[order.good] = held - order.amount
    seller.gold = seller.gold + price
    buyer.gold = buyer.gold - price
    self:post({ kind = "deliver", number = number })
    return
  end
  order.tries = order.tries + 1
  if order.tries < 4 then
    self:post({ kind = "ask", town = self.dice:below(TOWNS) + 1, number = number })
  else
    self.orders[number] = nil
  end
end

---@param event Event
function Economy:handle(event)
  if event.kind == "produce" then
    local stock = self.towns[event.town].stock
    stock[event.good] = stock[event.good] + 3
  elseif event.kind == "consume" then
    self:consume(event.town, event.good)
  elseif event.kind == "ask" then
    self:ask(event.town, event.number)
  else
    local order = self.orders[event.number]
    self.orders[event.number] = nil
    local stock = self.towns[order.buyer].stock
    stock[order.good] = stock[order.good] + order.amount
  end
end

function Economy:run_day()
  self.events = {}
  for town = 1, TOWNS do
    self:post({ kind = "produce", town = town, good = self.dice:below(GOODS) + 1 })
    self:post({ kind = "consume", town = town, good = self.dice:below(GOODS) + 1 })
  end
  -- This loop also reaches the events that are posted while it runs.
  for _, event in ipairs(self.events) do
    self:handle(event)
  end
end

local towns = {} ---@type Town[]
for i = 1, TOWNS do
  towns[i] = { gold = 1000, stock = { 10, 10, 10, 10, 10, 10, 10, 10 } }
end
local economy = setmetatable(
  { towns = towns, orders = {}, events = {}, placed = 0, dice = common.dice() }, Economy)
for _ = 1, 50000 do
  economy:run_day()
end

local checksum = economy.placed
for _, town in ipairs(towns) do
  checksum = common.fold_in(checksum, town.gold + town.stock[1])
end
print(checksum)
