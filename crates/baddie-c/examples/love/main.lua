-- Goblins hunt you with the same movement code as yours. Arrows and space move you; a click edits a tile.
-- With `--check` it plays itself, saves check.png in LÖVE's save folder, and fails unless every goblin arrives.
package.path = love.filesystem.getSource() .. "/../../lua/?.lua;" .. package.path
local baddie = require("baddie").open(os.getenv("BADDIE_LIBRARY"))
local movement = require("movement")

local TILE, SECONDS_A_TICK = movement.TILE, 1 / 60
local LEVEL = [[
#########################
#.......................#
#.....................P.#
#..................######
#............####.......#
#.......................#
#.......###.............#
#.......................#
#..###..................#
#.............E.........#
#.......#...#####.......#
#.......#...............#
#.E.....#............E..#
#########################]]

-- The controller's numbers, in tiles.
local BODY = {
  width = movement.WIDTH / TILE, height = movement.HEIGHT / TILE,
  run_speed = movement.RUN_SPEED / TILE, jump_height = movement.JUMP_HEIGHT / TILE,
  gravity = movement.GRAVITY / TILE, max_fall_speed = movement.MAX_FALL_SPEED / TILE,
  -- Our controller is not baddie's, so its jumps need room for error.
  margin = 0.03,
}

local sim, rows, player, is_checking
local bodies, catchers, catches, ticks, unspent = {}, {}, 0, 0, 0

local function is_solid(column, row)
  return (rows[row + 1] or "#"):sub(column + 1, column + 1) ~= "."
end

function love.load(arguments)
  is_checking = arguments[1] == "--check"
  sim = baddie.parse(LEVEL, { tile_size = TILE })
  rows = sim:get_tiles()
  for i, spawn in ipairs(sim:get_spawns()) do
    local id = spawn.is_player and sim:add_player(nil, spawn.column, spawn.row, { body = BODY })
      or sim:add_enemy("hunter", spawn.column, spawn.row, { body = BODY })
    local x, y = (spawn.column + 0.5) * TILE, (spawn.row + 1) * TILE - movement.HEIGHT / 2
    bodies[i] = { id = id, x = x, y = y, vx = 0, vy = 0, footing = "ground" }
  end
  player = bodies[1]
end

local function tick()
  local down = love.keyboard.isDown
  sim:press(player.id, { x = (down("right") and 1 or 0) - (down("left") and 1 or 0), jump = down("space") })
  sim:think(bodies)
  for _, body in ipairs(bodies) do movement.step(body, body.intent, SECONDS_A_TICK, is_solid) end
  for _, event in ipairs(sim:get_events()) do
    if event.kind == "caught" and not catchers[event.by] then catchers[event.by], catches = true, catches + 1 end
  end
  ticks = ticks + 1
end

function love.update(seconds)
  if is_checking then
    for _ = 1, 30 do tick() end
    if ticks == 60 then love.graphics.captureScreenshot("check.png") end
    if catches == #bodies - 1 or ticks >= 1200 then
      print(("%d of %d goblins arrived within %d ticks"):format(catches, #bodies - 1, ticks))
      love.event.quit(catches == #bodies - 1 and 0 or 1)
    end
    return
  end
  unspent = math.min(unspent + seconds, 0.25)
  while unspent >= SECONDS_A_TICK do
    unspent = unspent - SECONDS_A_TICK
    tick()
  end
end

function love.mousepressed(x, y)
  local column, row = math.floor(x / TILE), math.floor(y / TILE)
  if column < 1 or row < 1 or column > #rows[1] - 2 or row > #rows - 2 then return end
  for _, body in ipairs(bodies) do
    local dx, dy = math.abs(body.x - (column + 0.5) * TILE), math.abs(body.y - (row + 0.5) * TILE)
    if 2 * dx < TILE + movement.WIDTH and 2 * dy < TILE + movement.HEIGHT then return end
  end
  sim:set_tile(column, row, is_solid(column, row) and "." or "#")
  rows = sim:get_tiles()
end

function love.draw()
  local graphics = love.graphics
  graphics.clear(0.09, 0.1, 0.13)
  graphics.setColor(0.3, 0.33, 0.4)
  for row = 0, #rows - 1 do
    for column = 0, #rows[1] - 1 do
      if is_solid(column, row) then graphics.rectangle("fill", column * TILE, row * TILE, TILE, TILE) end
    end
  end
  graphics.setColor(1, 0.8, 0.3)
  for _, line in ipairs(sim:get_lines("route")) do graphics.line(line) end
  for _, body in ipairs(bodies) do
    graphics.setColor(body == player and { 0.35, 0.7, 1 } or { 1, 0.4, 0.35 })
    local width, height = movement.WIDTH, movement.HEIGHT
    graphics.rectangle("fill", body.x - width / 2, body.y - height / 2, width, height, 4)
  end
  graphics.setColor(1, 1, 1)
  graphics.print(("Caught by %d of %d"):format(catches, #bodies - 1), 8, 8)
end
