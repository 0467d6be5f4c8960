-- baddie for LuaJIT and LÖVE. Copy this file and baddie_h.lua into your game.
-- Each method is the C function of that name, takes options as a table, and raises an error if it fails.
local ffi = require("ffi")
-- Declarations outlive a module that is loaded again, and cannot be repeated.
if not pcall(ffi.typeof, "baddie_sim") then ffi.cdef(require((... or "baddie") .. "_h")) end

local baddie, Sim = {}, {}
local metatable = { __index = {} }

local C
local FOOTINGS = { [0] = "ground", "air", "ladder", ground = 0, air = 1, ladder = 2 }
local FACINGS = { "right", "down", "left", "up", right = 1, down = 2, left = 3, up = 4 }
local EVENTS = {
  "started", "stopped", "state_changed", "jumped", "landed", "died", "caught", "attacked", "hurt",
  "fired", "shot", "missile_stopped", "collected", "pushed", "tile_changed",
  "stunned", "recovered", "invulnerable", "vulnerable", "knocked", "revived", "team_changed",
  "sprung", "entered_link", "left_link", "stomped", "spawned", "shouted", "told", "animated", "hit", "limited",
}
local BUTTONS = { "jump", "drop", "attack", "dash" }

-- An error cannot pass through C, so one from a step function waits here until the call has returned.
local step_error

-- Blames the game's line, however deep in this file the cause is found.
local function fail(message)
  local here, level = debug.getinfo(1, "S").source, 2
  while (debug.getinfo(level, "S") or {}).source == here do level = level + 1 end
  error(message, level)
end

-- `before` is a snapshot to go back to if a step function failed. Whatever was planned after that is wrong.
local function check(status, before)
  if step_error then
    local message, handle = step_error[1], step_error[2]
    if before then C.baddie_restore(handle, before, #before) end
    C.baddie_forget_moves(handle)
    step_error = nil
    error(message, 0)
  end
  if status ~= C.BADDIE_OK then fail(ffi.string(C.baddie_error())) end
end

local function code(names, name)
  if name == nil then return 0 end
  return type(name) == "string" and names[name] or fail("unknown name: " .. tostring(name))
end

-- LuaJIT would quietly turn NaN, a fraction or a huge number into some other integer.
local function whole(name, number)
  if type(number) == "number" and number % 1 == 0 and math.abs(number) < 2 ^ 31 then return number end
  fail(("`%s` is %s; use a whole number that fits 32 bits"):format(name, tostring(number)))
end

local function write_intent(pressed, intent)
  pressed.x, pressed.y, pressed.look = intent.x or 0, intent.y or 0, code(FACINGS, intent.look)
  for _, button in ipairs(BUTTONS) do pressed[button] = intent[button] and 1 or 0 end
end

local function read_intent(intent, pressed)
  intent.x, intent.y, intent.look = pressed.x, pressed.y, FACINGS[pressed.look]
  for _, button in ipairs(BUTTONS) do intent[button] = pressed[button] ~= 0 end
  return intent
end

local function toml(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (#value > 0 and "" or toml(key) .. " = ") .. toml(item)
  end
  return (#value == #parts and "[%s]" or "{%s}"):format(table.concat(parts, ", "))
end

local function options_text(options)
  local lines = {}
  for key, value in pairs(options or {}) do
    if type(value) ~= "table" or next(value) ~= nil then lines[#lines + 1] = toml(key) .. " = " .. toml(value) end
  end
  return table.concat(lines, "\n")
end

-- One array of each type is kept and grown, so that a tick allocates none.
local arrays, capacities, count = {}, {}, ffi.new("size_t[1]")
local function array(ctype, length)
  if length > (capacities[ctype] or -1) then
    arrays[ctype], capacities[ctype] = ffi.new(ctype .. "[?]", 2 * length), 2 * length
  end
  return arrays[ctype], capacities[ctype]
end

local function list(ctype, call, handle)
  local items, capacity = array(ctype, 16)
  local status = call(handle, items, capacity, count)
  if status == C.BADDIE_SHORT_BUFFER then
    items, capacity = array(ctype, tonumber(count[0]))
    status = call(handle, items, capacity, count)
  end
  check(status)
  return items, tonumber(count[0])
end

local function map(convert, items, length)
  local result = {}
  for i = 1, length do result[i] = convert(items[i - 1]) end
  return result
end

--- Loads the shared library, by its path or from the system's folders, and returns this module.
function baddie.open(library)
  C = ffi.load(library or "baddie_c")
  return baddie
end

-- LuaJIT has room for only so many callbacks, and never collects one.
local function free_all(callbacks)
  while #callbacks > 0 do table.remove(callbacks):free() end
end

local function open(name, source, options)
  local sim = ffi.new("baddie_sim[1]")
  if not C then baddie.open() end
  check(C[name](C.BADDIE_HEADER_ABI, source, options_text(options), sim))
  local callbacks = {}
  local owner = ffi.gc(sim, function(it)
    if C.baddie_free(it[0]) == C.BADDIE_OK then free_all(callbacks) end
  end)
  return setmetatable({ handle = sim[0], owner = owner, callbacks = callbacks }, metatable)
end

function baddie.parse(rows, options) return open("baddie_parse", rows, options) end
function baddie.load(path, options) return open("baddie_load", path, options) end
function baddie.load_scene(path, options) return open("baddie_load_scene", path, options) end

--- The garbage collector does this too.
function Sim:free()
  check(C.baddie_free(self.handle))
  ffi.gc(self.owner, nil)
  free_all(self.callbacks)
end

--- `step(body, memory, intent)` changes the x, y, vx, vy and footing of `body`. `memory` points to a `ctype`,
--- such as ffi.typeof("struct { float dash_time; }"), or is nil without one.
function Sim:add_controller(name, step, ctype)
  ctype = ctype and ffi.typeof(ctype)
  local pointer, body, intent = ctype and ffi.typeof("$ *", ctype), {}, {}
  local handle = self.handle
  local function run(it, memory, pressed)
    body.x, body.y, body.vx, body.vy, body.footing = it.x, it.y, it.vx, it.vy, FOOTINGS[it.footing]
    step(body, pointer and ffi.cast(pointer, memory), read_intent(intent, pressed))
    it.x, it.y, it.vx, it.vy, it.footing = body.x, body.y, body.vx, body.vy, code(FOOTINGS, body.footing)
  end
  local callback = ffi.cast("baddie_step_fn *", function(_, it, memory, pressed)
    if step_error then return end
    local worked, message = pcall(run, it, memory, pressed)
    if not worked then step_error = { message, handle } end
  end)
  local status = C.baddie_add_controller(self.handle, name, callback, nil, ctype and ffi.sizeof(ctype) or 0)
  if status == C.BADDIE_OK then table.insert(self.callbacks, callback) else callback:free() end
  check(status)
  -- Compiled code must not call C that calls back.
  for _, method in pairs(Sim) do jit.off(method, true) end
  jit.off(list)
  jit.off(check)
  jit.flush()
end

--- `memory` is a value of the controller's `ctype`, or a string of its bytes.
function Sim:set_memory(id, memory)
  check(C.baddie_set_memory(self.handle, id, memory, type(memory) == "string" and #memory or ffi.sizeof(memory)))
end

function Sim:forget_moves() check(C.baddie_forget_moves(self.handle)) end

local function checkpoint(sim) return sim.callbacks and #sim.callbacks > 0 and Sim.snapshot(sim) end

function Sim:add_enemy(brain, column, row, options)
  local id = array("baddie_actor_id", 1)
  local before = checkpoint(self)
  check(C.baddie_add_enemy(self.handle, brain, column, row, options_text(options), id), before)
  return id[0]
end

function Sim:add_player(brain, column, row, options)
  local id = array("baddie_actor_id", 1)
  local before = checkpoint(self)
  check(C.baddie_add_player(self.handle, brain, column, row, options_text(options), id), before)
  return id[0]
end

function Sim:step()
  local before = checkpoint(self)
  check(C.baddie_step(self.handle), before)
end

function Sim:remove(id) check(C.baddie_remove(self.handle, id)) end
function Sim:set_tile(column, row, tile) check(C.baddie_set_tile(self.handle, column, row, tile:byte() or 0)) end
function Sim:set_floor(column, row, left, right) check(C.baddie_set_floor(self.handle, column, row, left, right)) end
function Sim:set_cost(column, row, cost) check(C.baddie_set_cost(self.handle, column, row, whole("cost", cost))) end
function Sim:set_planning_budget(steps) check(C.baddie_set_planning_budget(self.handle, whole("steps", steps))) end
function Sim:set_assist(id, options) check(C.baddie_set_assist(self.handle, id, options_text(options))) end
function Sim:knock(id, x, y, vx, vy) check(C.baddie_knock(self.handle, id, x, y, vx, vy)) end
function Sim:knock_back(id, vx, vy) check(C.baddie_knock_back(self.handle, id, vx, vy)) end
function Sim:add_team(name) check(C.baddie_add_team(self.handle, name)) end
function Sim:set_team(id, team) check(C.baddie_set_team(self.handle, id, team)) end
function Sim:stun(id, seconds) check(C.baddie_stun(self.handle, id, seconds)) end
function Sim:make_invulnerable(id, seconds) check(C.baddie_make_invulnerable(self.handle, id, seconds)) end
function Sim:clear_outcome() check(C.baddie_clear_outcome(self.handle)) end
function Sim:make_noise(x, y, reach) check(C.baddie_make_noise(self.handle, x, y, reach)) end
function Sim:signal(id, name) check(C.baddie_signal(self.handle, id or 0, name)) end
function Sim:restore(bytes) check(C.baddie_restore(self.handle, bytes, #bytes)) end
function Sim:snapshot() return ffi.string(list("uint8_t", C.baddie_snapshot, self.handle)) end

--- Returns how many actors it had to move.
function Sim:restore_adapted(bytes)
  local moved = array("size_t", 1)
  check(C.baddie_restore_adapted(self.handle, bytes, #bytes, moved))
  return tonumber(moved[0])
end

function Sim:set_health(id, health)
  if health ~= health then fail("`health` is NaN; use a number") end
  check(C.baddie_set_health(self.handle, id, math.max(0, math.min(health, 65535))))
end

--- `lives` is nil if they are not counted.
function Sim:get_fighter(id)
  local room = array("baddie_fighter", 1)
  check(C.baddie_get_fighter(self.handle, id, room))
  local it = room[0]
  return {
    team = ffi.string(it.team), stunned_for = it.stunned_for, invulnerable_for = it.invulnerable_for,
    knockback_x = it.knockback_x, knockback_y = it.knockback_y, lives = it.lives >= 0 and it.lives or nil,
    max_health = it.max_health, is_stunned = it.is_stunned ~= 0, is_invulnerable = it.is_invulnerable ~= 0,
    is_respawning = it.is_respawning ~= 0,
  }
end

--- With no `health`, it has all of it.
function Sim:revive(id, column, row, health)
  health = whole("health", health or Sim.get_fighter(self, id).max_health)
  if health < 1 or health > 65535 then fail(("`health` is %d; use from 1 to its most"):format(health)) end
  check(C.baddie_revive(self.handle, id, whole("column", column), whole("row", row), health))
end

--- `path` is a list of { x, y }. Returns the mover's index, which counts from 0.
function Sim:add_mover(path, width, height, speed, options)
  local places, index = array("float", 2 * #path), array("uint32_t", 1)
  for i, place in ipairs(path) do places[2 * i - 2], places[2 * i - 1] = place[1], place[2] end
  check(C.baddie_add_mover(self.handle, places, #path, width, height, speed, options_text(options), index))
  return index[0]
end

function Sim:add_link(column, row, to_column, to_row, options)
  local index = array("uint32_t", 1)
  check(C.baddie_add_link(self.handle, column, row, to_column, to_row, options_text(options), index))
  return index[0]
end

function Sim:add_timed(column, row, to_column, to_row, tile, on, off, offset)
  check(C.baddie_add_timed(self.handle, column, row, to_column, to_row, tile:byte() or 0, on, off, offset or 0))
end

function Sim:add_conveyor(column, row, to_column, speed)
  check(C.baddie_add_conveyor(self.handle, column, row, to_column, speed))
end

function Sim:add_spring(column, row, height) check(C.baddie_add_spring(self.handle, column, row, height)) end
function Sim:report_mover(mover, x, y) check(C.baddie_report_mover(self.handle, whole("mover", mover), x, y)) end
function Sim:set_link_team(link, team) check(C.baddie_set_link_team(self.handle, whole("link", link), team)) end
function Sim:finish_link(id) check(C.baddie_finish_link(self.handle, id)) end

function Sim:set_mover_state(mover, state)
  check(C.baddie_set_mover_state(self.handle, whole("mover", mover), state))
end

function Sim:set_link_open(link, is_open)
  check(C.baddie_set_link_open(self.handle, whole("link", link), is_open and is_open ~= 0 and 1 or 0))
end

--- The index of the link that it is in, or nil.
function Sim:get_transit(id)
  local link = array("int32_t", 1)
  check(C.baddie_get_transit(self.handle, id, link))
  return link[0] >= 0 and link[0] or nil
end

function Sim:get_movers()
  return map(function(it)
    return {
      name = ffi.string(it.name), state = ffi.string(it.state), x = it.x, y = it.y, width = it.width,
      height = it.height, tile = string.char(it.tile),
    }
  end, list("baddie_mover", C.baddie_get_movers, self.handle))
end

local function cell(pair) return { column = pair[0], row = pair[1] } end

function Sim:get_timed()
  return map(function(it)
    return { at = cell(it.at), to = cell(it.to), tile = string.char(it.tile), is_on = it.is_on ~= 0 }
  end, list("baddie_timed", C.baddie_get_timed, self.handle))
end

--- `team` is nil if all may take it.
function Sim:get_links()
  return map(function(it)
    return {
      name = ffi.string(it.name), team = it.team[0] ~= 0 and ffi.string(it.team) or nil, from = cell(it.from),
      to = cell(it.to), time = it.time, both_ways = it.both_ways ~= 0, is_open = it.is_open ~= 0,
      is_custom = it.is_custom ~= 0,
    }
  end, list("baddie_link", C.baddie_get_links, self.handle))
end

--- `intent` may have x, y, look, and the buttons as booleans.
function Sim:press(id, intent)
  local pressed = array("baddie_intent", 1)
  write_intent(pressed[0], intent)
  check(C.baddie_press(self.handle, id, pressed))
end

--- Each body is a table with id, x and y, and if you like vx, vy, footing and facing. Its `intent` is set.
function Sim:think(bodies)
  local seen, intents = array("baddie_body", #bodies), array("baddie_intent", #bodies)
  for i, body in ipairs(bodies) do
    local it = seen[i - 1]
    it.actor, it.x, it.y, it.vx, it.vy = body.id, body.x, body.y, body.vx or 0, body.vy or 0
    it.footing, it.facing = code(FOOTINGS, body.footing), code(FACINGS, body.facing)
  end
  local before = checkpoint(self)
  check(C.baddie_think(self.handle, seen, intents, #bodies), before)
  for i, body in ipairs(bodies) do
    body.intent = read_intent(body.intent or {}, intents[i - 1])
  end
end

function Sim:get_info()
  local room = array("baddie_info", 1)
  check(C.baddie_get_info(self.handle, room))
  local it = room[0]
  return {
    tick = tonumber(it.tick), hash = tostring(it.hash):match("%d+"), width = it.width, height = it.height,
    scrolled = it.scrolled, world = ffi.string(it.world), warnings = ffi.string(it.warnings),
    outcome = it.outcome[0] ~= 0 and ffi.string(it.outcome) or nil,
  }
end

--- A string for each row.
function Sim:get_tiles()
  local info, tiles, rows = self:get_info(), list("char", C.baddie_get_tiles, self.handle), {}
  for row = 1, info.height do rows[row] = ffi.string(tiles + (row - 1) * info.width, info.width) end
  return rows
end

--- The heights at the left and the right.
function Sim:get_floor(column, row)
  local heights = array("float", 2)
  check(C.baddie_get_floor(self.handle, column, row, heights, heights + 1))
  return heights[0], heights[1]
end

function Sim:get_cost(column, row)
  local cost = array("int32_t", 1)
  check(C.baddie_get_cost(self.handle, column, row, cost))
  return cost[0]
end

function Sim:get_spawns()
  return map(function(it)
    return { column = it.column, row = it.row, is_player = it.is_player ~= 0 }
  end, list("baddie_spawn", C.baddie_get_spawns, self.handle))
end

local function read_actor(it)
  local body = it.body
  return {
    id = body.actor, x = body.x, y = body.y, vx = body.vx, vy = body.vy, width = it.width, height = it.height,
    footing = FOOTINGS[body.footing], facing = FACINGS[body.facing], health = it.health,
    is_player = it.is_player ~= 0, is_alive = it.is_alive ~= 0,
    state = ffi.string(it.state), current_move = ffi.string(it.current_move),
  }
end

function Sim:get_actors() return map(read_actor, list("baddie_actor", C.baddie_get_actors, self.handle)) end

function Sim:get_actor(id)
  local room = array("baddie_actor", 1)
  check(C.baddie_get_actor(self.handle, id, room))
  return read_actor(room[0])
end

local function if_set(number) return number >= 0 and number or nil end

--- A number is nil where the body's own holds.
function Sim:get_overrides(id)
  local room = array("baddie_overrides", 1)
  check(C.baddie_get_overrides(self.handle, id, room))
  local it = room[0]
  return {
    animation = ffi.string(it.animation), speed_x = if_set(it.speed_x), speed_y = if_set(it.speed_y),
    jump_height = if_set(it.jump_height), gravity = if_set(it.gravity),
    floats = it.floats ~= 0, through = it.through ~= 0, invulnerable = it.invulnerable ~= 0,
  }
end

local function read_missile(it)
  return {
    name = ffi.string(it.name), owner = it.owner, x = it.x, y = it.y, width = it.width, height = it.height,
    vx = it.vx, vy = it.vy, gravity = it.gravity, altitude = it.altitude, ticks_left = it.ticks_left,
    damage = it.damage, through = it.through ~= 0, is_aloft = it.is_aloft ~= 0,
  }
end

function Sim:get_missiles() return map(read_missile, list("baddie_missile", C.baddie_get_missiles, self.handle)) end
function Sim:get_launches() return map(read_missile, list("baddie_missile", C.baddie_get_launches, self.handle)) end

local function read_push(it) return { actor = it.actor, by = it.by, vx = it.vx, vy = it.vy } end

function Sim:get_pushes() return map(read_push, list("baddie_push", C.baddie_get_pushes, self.handle)) end
function Sim:get_bounces() return map(read_push, list("baddie_push", C.baddie_get_bounces, self.handle)) end

local DETAILS = { knocked = Sim.get_pushes, stomped = Sim.get_bounces, fired = Sim.get_launches }

--- A "knocked" or "stomped" one has its push's `vx` and `vy` too, and a "fired" one its `missile`.
function Sim:get_events()
  local queues = {}
  return map(function(it)
    local kind = EVENTS[it.kind]
    local event = {
      kind = kind, actor = it.actor, by = it.by, column = it.column, row = it.row,
      amount = it.amount, name = ffi.string(it.name),
    }
    if DETAILS[kind] then
      queues[kind] = queues[kind] or DETAILS[kind](self)
      local detail = table.remove(queues[kind], 1)
      if kind == "fired" then event.missile = detail else event.vx, event.vy = detail.vx, detail.vy end
    end
    return event
  end, list("baddie_event", C.baddie_get_events, self.handle))
end

--- Each is { x1, y1, x2, y2, label = ... }.
function Sim:get_lines(layer)
  local function call(handle, ...) return C.baddie_get_lines(handle, layer, ...) end
  return map(function(it)
    return { it.from[0], it.from[1], it.to[0], it.to[1], label = ffi.string(it.label) }
  end, list("baddie_line", call, self.handle))
end

--- `reason`, `fails_from` and `fails_to` are nil if it arrives.
function Sim:find_route(from_column, from_row, to_column, to_row, options)
  local room = array("baddie_route", 1)
  check(C.baddie_find_route(self.handle, from_column, from_row, to_column, to_row, options_text(options), room))
  local it = room[0]
  local route = { arrives = it.arrives ~= 0, seconds = it.seconds }
  if not route.arrives then
    route.reason = ffi.string(it.reason)
    route.fails_from = { column = it.fails_from[0], row = it.fails_from[1] }
    route.fails_to = { column = it.fails_to[0], row = it.fails_to[1] }
  end
  return route
end

function Sim:get_waypoints()
  return map(function(it)
    local body = it.body
    return {
      x = body.x, y = body.y, vx = body.vx, vy = body.vy, footing = FOOTINGS[body.footing],
      intent = read_intent({}, it.intent), current_move = ffi.string(it.current_move),
    }
  end, list("baddie_waypoint", C.baddie_get_waypoints, self.handle))
end

function Sim:bake_graph(options)
  local function call(handle, ...) return C.baddie_bake_graph(handle, options_text(options), ...) end
  return ffi.string(list("uint8_t", call, self.handle))
end

function Sim:add_graph(options, bytes) check(C.baddie_add_graph(self.handle, options_text(options), bytes, #bytes)) end

function Sim:add_fitter(name, width, height) check(C.baddie_add_fitter(self.handle, name, width, height)) end
function Sim:remove_fitter(name) check(C.baddie_remove_fitter(self.handle, name)) end

--- `step` has time, x, y and intent, and footing if you know it.
function Sim:feed_fitter(name, step)
  local room = array("baddie_play_step", 1)
  local it = room[0]
  it.time, it.x, it.y = step.time, step.x, step.y
  it.has_footing, it.footing = step.footing and 1 or 0, code(FOOTINGS, step.footing)
  write_intent(it.intent, step.intent)
  check(C.baddie_feed_fitter(self.handle, name, room))
end

--- Returns nil and the cause if no body fits the steps so far, since more play may put that right.
function Sim:fit_body(name)
  local room = array("baddie_fit", 1)
  local status = C.baddie_fit_body(self.handle, name, room)
  if status == C.BADDIE_UNFIT then return nil, ffi.string(C.baddie_error()) end
  check(status)
  local it, unseen = room[0], {}
  for advice in ffi.string(it.unseen):gmatch("[^\n]+") do unseen[#unseen + 1] = advice end
  return {
    error = it.error, seconds = it.seconds, tick_rate = it.tick_rate, lag = it.lag,
    is_steady = it.is_steady ~= 0, unseen = unseen,
  }
end

function Sim:get_body_file(name)
  local function call(handle, ...) return C.baddie_get_body_file(handle, name, ...) end
  return ffi.string((list("char", call, self.handle)))
end

-- Collecting a simulation frees its strings and callbacks. A tail call drops `self`, and so does compiled code
-- that has no more use for it, so each method runs under a frame that holds it.
for name, method in pairs(Sim) do
  metatable.__index[name] = function(self, ...) return select(1, method(self, ...)) end
end

return baddie
