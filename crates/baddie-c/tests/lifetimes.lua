-- What outlives what in the Lua binding. Run from the project's root, with the library's path.
package.path = "crates/baddie-c/lua/?.lua;" .. package.path
local baddie = require("baddie").open(arg[1])

local ROWS, PLAYER, GOBLIN = "......\n######", 1, 2
local function running(module)
  local sim = module.parse(ROWS)
  assert(sim:add_player(nil, 5, 0) == PLAYER and sim:add_enemy("hunter", 0, 0) == GOBLIN)
  sim:step()
  return sim
end

-- Each method is called on a simulation that nothing else holds, with a full collection before every line.
local ARGUMENTS = {
  add_controller = { "idle", function() end }, add_enemy = { "hunter", 1, 0 }, add_fitter = { "rival", 1, 1 },
  add_graph = { {}, running(baddie):bake_graph() }, add_player = { nil, 2, 0 }, bake_graph = {},
  feed_fitter = { "hero", { time = 0, x = 1, y = 0.5, intent = {} } }, find_route = { 0, 0, 5, 0 },
  fit_body = { "hero" }, free = {}, get_actors = {}, get_body_file = { "hero" }, get_cost = { 0, 0 }, get_events = {},
  get_floor = { 0, 0 }, get_info = {}, get_lines = { "bodies" }, get_spawns = {}, get_tiles = {}, get_waypoints = {},
  knock = { GOBLIN, 2, 0.5, 0, 0 }, make_noise = { 1, 0.5, 4 }, press = { PLAYER, {} }, remove = { GOBLIN },
  remove_fitter = { "hero" }, restore = { running(baddie):snapshot() }, set_assist = { PLAYER },
  set_cost = { 0, 0, 2 }, set_floor = { 3, 0, 0, 1 }, set_health = { PLAYER, 1 }, set_memory = { PLAYER, "" },
  set_planning_budget = { 100 }, set_tile = { 3, 0, "#" }, signal = { nil, "go" }, snapshot = {}, step = {},
  think = { { { id = PLAYER, x = 5.5, y = 0.5 } } },
  restore_adapted = { running(baddie):snapshot() }, forget_moves = {},
  add_team = { "red" }, clear_outcome = {}, get_fighter = { PLAYER }, get_pushes = {}, knock_back = { GOBLIN, 2, 0 },
  make_invulnerable = { PLAYER, 1 }, revive = { PLAYER, 3, 0 }, set_team = { GOBLIN, "players" }, stun = { GOBLIN, 1 },
  add_mover = { { { 2, 0.5 }, { 3, 0.5 } }, 1, 0.5, 1 }, add_link = { 1, 0, 4, 0 }, add_spring = { 2, 0, 3 },
  add_timed = { 2, 0, 2, 0, "^" }, add_conveyor = { 1, 1, 3, 2 }, report_mover = { 0, 2, 0.5 },
  set_link_team = { 0 }, finish_link = { PLAYER }, set_mover_state = { 0, "running" }, set_link_open = { 0, true },
  get_transit = { PLAYER }, get_movers = {}, get_timed = {}, get_links = {},
  get_actor = { GOBLIN }, get_overrides = { GOBLIN }, get_missiles = {}, get_launches = {}, get_bounces = {},
}
local weak = setmetatable({}, { __mode = "v" })
local function unheld()
  local sim = running(baddie)
  sim:add_fitter("hero", 1, 1)
  sim:find_route(0, 0, 1, 0)
  weak.sim = sim
  return sim
end
for name, method in pairs(getmetatable(unheld()).__index) do
  if type(method) == "function" then
    local arguments, lines, is_lost = assert(ARGUMENTS[name], name .. " is not tried"), 0, false
    local function watch()
      if not debug.getinfo(2, "S").source:find("baddie.lua", 1, true) then return end
      collectgarbage()
      lines, is_lost = lines + 1, is_lost or not weak.sim
    end
    local function watched(sim)
      debug.sethook(watch, "l")
      return sim
    end
    pcall(function() method(watched(unheld()), unpack(arguments, 1, 5)) end)
    debug.sethook()
    assert(lines > 0 and not is_lost, name .. " lets its simulation be collected")
    collectgarbage()
    assert(not weak.sim, name .. " keeps its simulation for good")
  end
end

-- The same in compiled code, with a collector that never rests.
local sim = running(baddie)
local state, started = sim:get_actors()[GOBLIN].state, sim:get_events()[1].name
local pause, pace = collectgarbage("setpause", 0), collectgarbage("setstepmul", 1e6)
for _ = 1, 300 do
  assert(running(baddie):get_actors()[GOBLIN].state == state and running(baddie):get_events()[1].name == started)
end
collectgarbage("setpause", pause)
collectgarbage("setstepmul", pace)

-- An error names the game's line.
for _, mistake in ipairs({
  function() sim:remove(99) end,
  function() sim:get_lines("nothing") end,
  function() sim:press(PLAYER, { look = "away" }) end,
  function() baddie.parse("") end,
}) do
  local _, message = pcall(mistake)
  assert(message:find("lifetimes.lua:" .. debug.getinfo(mistake).linedefined .. ":", 1, true), message)
end

-- The module is loaded again, as by a game that reloads its code, and older simulations go on.
for _, load in ipairs({
  function() return require("baddie") end,
  function() return dofile("crates/baddie-c/lua/baddie.lua") end,
}) do
  package.loaded.baddie, package.loaded.baddie_h = nil, nil
  local newer = running(load().open(arg[1]))
  collectgarbage()
  assert(newer:get_info().hash == sim:get_info().hash)
end
print("the Lua binding holds what it needs")
