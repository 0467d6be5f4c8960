-- baddie for LuaJIT and LÖVE. Copy this file and baddie_h.lua into your game.
-- Each method is the C function of that name, takes options as a table, and raises an error if it fails.
local ffi = require("ffi")
ffi.cdef(require((...) .. "_h"))

local baddie, Sim = {}, {}
Sim.__index = Sim

local C
local FOOTINGS = { [0] = "ground", "air", "ladder", ground = 0, air = 1, ladder = 2 }
local FACINGS = { "right", "down", "left", "up", right = 1, down = 2, left = 3, up = 4 }
local EVENTS = {
  "started", "stopped", "state_changed", "jumped", "landed", "died", "caught", "attacked", "hurt",
  "fired", "shot", "missile_stopped", "collected", "pushed", "tile_changed",
}
local BUTTONS = { "jump", "drop", "attack", "dash" }

-- An error cannot pass through C, so one from a step function waits here until the call has returned.
local step_error

local function check(status)
  if step_error then
    local message = step_error[1]
    step_error = nil
    error(message, 0)
  end
  if status ~= C.BADDIE_OK then error(ffi.string(C.baddie_error()), 3) end
end

local function code(names, name)
  if name == nil then return 0 end
  return type(name) == "string" and names[name] or error("unknown name: " .. tostring(name), 3)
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
  return setmetatable({ handle = sim[0], owner = owner, callbacks = callbacks }, Sim)
end

function baddie.parse(rows, options) return open("baddie_parse", rows, options) end
function baddie.load(path, options) return open("baddie_load", path, options) end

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
  local function run(it, memory, pressed)
    body.x, body.y, body.vx, body.vy, body.footing = it.x, it.y, it.vx, it.vy, FOOTINGS[it.footing]
    step(body, pointer and ffi.cast(pointer, memory), read_intent(intent, pressed))
    it.x, it.y, it.vx, it.vy, it.footing = body.x, body.y, body.vx, body.vy, code(FOOTINGS, body.footing)
  end
  local callback = ffi.cast("baddie_step_fn *", function(_, it, memory, pressed)
    if step_error then return end
    local worked, message = pcall(run, it, memory, pressed)
    if not worked then step_error = { message } end
  end)
  local status = C.baddie_add_controller(self.handle, name, callback, nil, ctype and ffi.sizeof(ctype) or 0)
  if status == C.BADDIE_OK then table.insert(self.callbacks, callback) else callback:free() end
  check(status)
  -- Compiled code must not call C that calls back.
  for _, method in pairs(Sim) do
    if type(method) == "function" then jit.off(method, true) end
  end
  jit.off(list)
  jit.flush()
end

--- `memory` is a value of the controller's `ctype`, or a string of its bytes.
function Sim:set_memory(id, memory)
  check(C.baddie_set_memory(self.handle, id, memory, type(memory) == "string" and #memory or ffi.sizeof(memory)))
end

function Sim:add_enemy(brain, column, row, options)
  local id = array("baddie_actor_id", 1)
  check(C.baddie_add_enemy(self.handle, brain, column, row, options_text(options), id))
  return id[0]
end

function Sim:add_player(brain, column, row, options)
  local id = array("baddie_actor_id", 1)
  check(C.baddie_add_player(self.handle, brain, column, row, options_text(options), id))
  return id[0]
end

function Sim:remove(id) check(C.baddie_remove(self.handle, id)) end
function Sim:step() check(C.baddie_step(self.handle)) end
function Sim:set_tile(column, row, tile) check(C.baddie_set_tile(self.handle, column, row, tile:byte() or 0)) end
function Sim:knock(id, x, y, vx, vy) check(C.baddie_knock(self.handle, id, x, y, vx, vy)) end
function Sim:make_noise(x, y, reach) check(C.baddie_make_noise(self.handle, x, y, reach)) end
function Sim:signal(id, name) check(C.baddie_signal(self.handle, id or 0, name)) end
function Sim:restore(bytes) check(C.baddie_restore(self.handle, bytes, #bytes)) end
function Sim:snapshot() return ffi.string(list("uint8_t", C.baddie_snapshot, self.handle)) end

function Sim:set_health(id, health)
  if health ~= health then error("`health` is NaN; use a number", 2) end
  check(C.baddie_set_health(self.handle, id, math.max(0, math.min(health, 65535))))
end

--- `intent` may have x, y, look, and the buttons as booleans.
function Sim:press(id, intent)
  local pressed = array("baddie_intent", 1)
  pressed[0].x, pressed[0].y, pressed[0].look = intent.x or 0, intent.y or 0, code(FACINGS, intent.look)
  for _, button in ipairs(BUTTONS) do pressed[0][button] = intent[button] and 1 or 0 end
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
  check(C.baddie_think(self.handle, seen, intents, #bodies))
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

function Sim:get_spawns()
  return map(function(it)
    return { column = it.column, row = it.row, is_player = it.is_player ~= 0 }
  end, list("baddie_spawn", C.baddie_get_spawns, self.handle))
end

function Sim:get_actors()
  return map(function(it)
    local body = it.body
    return {
      id = body.actor, x = body.x, y = body.y, vx = body.vx, vy = body.vy, width = it.width, height = it.height,
      footing = FOOTINGS[body.footing], facing = FACINGS[body.facing], health = it.health,
      is_player = it.is_player ~= 0, is_alive = it.is_alive ~= 0,
      state = ffi.string(it.state), current_move = ffi.string(it.current_move),
    }
  end, list("baddie_actor", C.baddie_get_actors, self.handle))
end

function Sim:get_events()
  return map(function(it)
    return {
      kind = EVENTS[it.kind], actor = it.actor, by = it.by, column = it.column, row = it.row,
      amount = it.amount, name = ffi.string(it.name),
    }
  end, list("baddie_event", C.baddie_get_events, self.handle))
end

--- Each is { x1, y1, x2, y2, label = ... }.
function Sim:get_lines(layer)
  local function call(handle, ...) return C.baddie_get_lines(handle, layer, ...) end
  return map(function(it)
    return { it.from[0], it.from[1], it.to[0], it.to[1], label = ffi.string(it.label) }
  end, list("baddie_line", call, self.handle))
end

return baddie
