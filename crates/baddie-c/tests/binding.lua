-- The Lua binding, with no window. Run from the project's root, with the library's path.
package.path = "crates/baddie-c/lua/?.lua;crates/baddie-c/examples/love/?.lua;" .. package.path
local baddie, movement = require("baddie").open(arg[1]), require("movement")

local function fails(words, call, ...)
  local worked, message = pcall(call, ...)
  assert(not worked and message:find(words, 1, true), message)
end

local function find(sim, kind)
  for _, event in ipairs(sim:get_events()) do
    if event.kind == kind then return event end
  end
end

local ROWS = "#...........P#\n#.........####\n#............#\n#E...........#\n#####...######"
local sim = baddie.parse(ROWS, { tile_size = 32 })
local rows, spawns = sim:get_tiles(), sim:get_spawns()
assert(#rows == 5 and rows[5] == "#####...######" and spawns[1].is_player and spawns[2].row == 3)

-- More goblins than the arrays start with room for, moved by the example's own code.
local player, goblins = sim:add_player(nil, 12, 0), {}
for i = 1, 40 do
  local id = sim:add_enemy("hunter", 1, 3, { name = 'a "goblin"\n', body = { run_speed = 6.5 }, params = {} })
  goblins[i] = { id = id, x = 48 + i, y = 114, vx = 0, vy = 0, footing = "ground" }
end
local function is_solid(column, row) return (rows[row + 1] or ""):sub(column + 1, column + 1) == "#" end
local waiting, arrived, saved = #goblins, {}, nil
for tick = 1, 600 do
  sim:think(goblins)
  for _, goblin in ipairs(goblins) do movement.step(goblin, goblin.intent, 1 / 60, is_solid) end
  for _, event in ipairs(sim:get_events()) do
    if event.kind == "caught" and not arrived[event.by] then arrived[event.by], waiting = true, waiting - 1 end
  end
  if tick == 20 then
    saved = { sim:snapshot(), sim:get_info().hash }
    assert(#sim:get_lines("route") > 40 and sim:get_actors()[41].current_move ~= "")
  end
end
assert(waiting == 0 and sim:get_info().outcome == "caught", waiting .. " goblins never arrived")
assert(sim:restore_adapted(saved[1]) == 0)
sim:restore(saved[1])
assert(sim:get_info().hash == saved[2] and sim:get_info().tick == 20 and not sim:get_info().outcome)

sim:press(player, { x = -1, jump = true })
sim:set_tile(6, 4, "=")
sim:set_health(goblins[1].id, -5)
sim:remove(goblins[2].id)
sim:knock(goblins[3].id, 100, 40, 0, 0)
sim:make_noise(100, 40, 64)
sim:signal(nil, "anyone")
sim:step()
assert(find(sim, "jumped").actor == player and find(sim, "died").name == "wounds")
assert(find(sim, "tile_changed").amount == ("="):byte() and sim:get_tiles()[5] == "#####.=.######")
local actors = sim:get_actors()
assert(#actors == 39 and actors[1].facing == "left" and actors[1].vy < 0 and actors[2].footing == "air")

fails("`bodies[0]`: there is no actor", sim.think, sim, goblins)
fails("NaN", sim.think, sim, { { id = player, x = 0 / 0, y = 0 } })
fails("unknown name: floor", sim.think, sim, { { id = player, x = 0, y = 0, footing = "floor" } })
fails("`gravity` is NaN", sim.add_enemy, sim, "hunter", 1, 3, { body = { gravity = 0 / 0 } })
fails("NaN", sim.set_health, sim, player, 0 / 0)
fails("not a tile", sim.set_tile, sim, 0, 0, "")
fails("null", sim.add_enemy, sim, nil, 1, 3)
fails("snapshot", sim.restore, sim, saved[1]:sub(1, 50))
sim:add_enemy("guard", 1, 3, { params = { route = { { 1, 3 }, { 4, 3 } } } })
sim:add_enemy("guard", 1, 3, { params = { route = {} } })
sim:free()
fails("there is no simulation", sim.step, sim)

-- The controller is slower than it says. Without a margin the goblin trusts it, and has to turn back in the air.
local function tries_the_gap(margin)
  local ground = "###......###"
  local gap = baddie.parse(("............\n"):rep(4) .. ground, { tile_size = 32 })
  gap:add_player(nil, 11, 3)
  local id = gap:add_enemy("hunter", 0, 3, { body = { run_speed = 8, margin = margin } })
  local goblin = { id = id, x = 16, y = 114, vx = 0, vy = 0, footing = "ground" }
  local has_jumped = false
  for _ = 1, 120 do
    gap:think({ goblin })
    movement.step(goblin, goblin.intent, 1 / 60, function(column, row)
      return row == 4 and ground:sub(column + 1, column + 1) == "#"
    end)
    assert(goblin.y < 160, "it fell into the gap")
    has_jumped = has_jumped or goblin.footing == "air"
  end
  return has_jumped
end
assert(tries_the_gap(0) and not tries_the_gap(0.2))

-- A controller in Lua, called often enough for the compiler to want the loops round it.
local ffi = require("ffi")
local Counter, track = ffi.typeof("struct { int32_t steps; }"), baddie.parse("....\n####", { tile_size = { 40, 32 } })
local mischief
track:add_controller("creep", function(body, memory, intent)
  if mischief then mischief() end
  memory.steps = memory.steps + 1
  body.x, body.vx = body.x + intent.x / 16, memory.steps
end, Counter)
local snail = track:add_player(nil, 0, 0, { controller = "creep" })
track:press(snail, { x = 1 })
track:set_memory(snail, Counter(100))
for _ = 1, 800 do track:step() end
local crept = track:get_actors()[1]
assert(math.abs(crept.x - 70) < 0.01 and math.abs(crept.vx - 900) < 0.1 and crept.footing == "ground")
mischief = function() error("on purpose") end
fails("on purpose", track.step, track)
mischief = function() track:free() end
fails("inside a step function", track.step, track)
fails("added already", track.add_controller, track, "creep", print)
track:free()

local slope, is_broken = baddie.parse("........\n########"), true
slope:add_controller("slide", function(body, _, intent)
  assert(not is_broken, "on purpose")
  body.x, body.vx, body.footing = body.x + intent.x / 10, intent.x * 6, "ground"
end)
slope:add_player(nil, 7, 0)
fails("on purpose", slope.add_enemy, slope, "hunter", 0, 0, { controller = "slide" })
is_broken = false
assert(slope:add_enemy("hunter", 0, 0, { controller = "slide" }) == 2)
local sound
is_broken = true
fails("on purpose", function() for _ = 1, 10 do sound = slope:snapshot() slope:step() end end)
assert(slope:snapshot() == sound)
is_broken = false
for _ = 1, 120 do slope:step() end
assert(slope:get_info().outcome == "caught")
assert(baddie.load_scene("scenes/lifts.toml", { tile_size = 16 }):get_actors()[1].is_player)

local LEDGE, stubby = "......\n....##\n....##\n######", { body = { jump_height = 1.25 } }
local ledge = baddie.parse(LEDGE, { tile_size = 32 })
local route = ledge:find_route(0, 2, 5, 0, stubby)
assert(not route.arrives and route.reason == "too high" and route.fails_from.row == 2 and route.fails_to.row == 0)
local graph = ledge:bake_graph(stubby)
baddie.parse(LEDGE):add_graph(stubby, graph)
fails("another body", ledge.add_graph, ledge, nil, graph)
ledge:set_floor(3, 2, 28, 32)
assert(table.concat({ ledge:get_floor(3, 2) }, " ") == "28 32")
route = ledge:find_route(0, 2, 5, 0, stubby)
local waypoints = ledge:get_waypoints()
assert(route.arrives and not route.reason and math.abs(route.seconds * 60 + 1 - #waypoints) < 0.01)
assert(waypoints[1].x == 16 and waypoints[#waypoints].y == 18 and waypoints[2].intent.x > 0)
ledge:set_cost(1, 1, 9)
assert(ledge:get_cost(1, 1) == 9)
fails("whole number", ledge.set_cost, ledge, 1, 1, 2 ^ 32 + 9)
fails("whole number", ledge.set_planning_budget, ledge, 0 / 0)
fails("100 or more", ledge.set_planning_budget, ledge, 5)

local sky = baddie.parse("...#", { world = "flight" })
local ship = sky:add_player(nil, 0, 0, { assist = { "bumpers" } })
sky:press(ship, { x = 1 })
for _ = 1, 60 do sky:step() end
assert(not sky:get_info().outcome)
sky:set_assist(ship, { assist = {} })
for _ = 1, 10 do sky:step() end
assert(sky:get_info().outcome == "crashed")

-- The example's movement code is learned by watching it, with no footing given.
local room = baddie.parse((("."):rep(30) .. "\n"):rep(6) .. ("#"):rep(30), { tile_size = 32 })
local hero = { x = 112, y = 178, vx = 0, vy = 0, footing = "ground" }
room:add_fitter("hero", movement.WIDTH, movement.HEIGHT)
local fit, cause = room:fit_body("hero")
assert(not fit and cause:find("too short"))
for tick = 0, 1799 do
  local intent = { x = 1 - math.floor(tick / 70) % 3, jump = tick % 110 < 30 }
  room:feed_fitter("hero", { time = tick / 60, x = hero.x, y = hero.y, intent = intent })
  movement.step(hero, intent, 1 / 60, function(_, row) return row == 6 end)
end
fit = assert(room:fit_body("hero"))
assert(fit.tick_rate == 60 and fit.is_steady and fit.error < 2 and #fit.unseen > 1)
local file = room:get_body_file("hero")
assert(file:find("run_speed = 6.5", 1, true) and not file:find("%z"))
assert(room:find_route(0, 5, 29, 5, { fitter = "hero" }).seconds < room:find_route(0, 5, 29, 5).seconds)
room:remove_fitter("hero")
fails("there is no fitter", room.fit_body, room, "hero")

local keep = baddie.load("scenes/keep.tmx")
assert(keep:get_info().world == "platformer")
local dropped = setmetatable({ handle = baddie.parse("..").handle }, getmetatable(keep))
collectgarbage()
fails("there is no simulation", dropped.step, dropped)
print("the Lua binding works")
