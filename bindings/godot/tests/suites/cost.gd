extends Suite
## What 200 hunters cost, against their own `move_and_slide`, in one run. It asserts no time.
##
## The addon's cost is the level's whole step and each script's calls on its agent. The player
## runs and jumps at random. The first ticks, with all their planning, are included.

const HUNTERS := 200
const SECONDS := 20.0

var _started := 0
var _thinking := 0
var _worst := 0
var _reading := 0
var _moving := 0
var _agents: Array[BaddieAgent] = []


class Hook:
	extends Node
	var on_step: Callable

	func _physics_process(_delta: float) -> void:
		on_step.call()


func test_two_hundred_hunters() -> void:
	var storey := "#%s# " % ".".repeat(120)
	var ledges := "#%s# " % "...====.....###.....".repeat(6)
	build((storey.repeat(2) + ledges).repeat(6) + storey.repeat(2) + "#".repeat(122))
	level.movement = BaddieMovement.new()
	add_player(60, 19, TEMPLATE)
	for index in HUNTERS:
		_agents.append(add_enemy(1 + index * 7 % 120, 1 + 3 * (index % 7), null))
	hook(level.process_physics_priority - 1, func() -> void: _started = Time.get_ticks_usec())
	hook(level.process_physics_priority + 1, step)
	await play(SECONDS)
	var ticks := SECONDS * 60.0
	var ratio := float(_thinking + _reading) / _moving
	print("  microseconds a tick: the level %d (%d at worst)," % [_thinking / ticks, _worst])
	print("  reading buttons %d, move_and_slide %d" % [_reading / ticks, _moving / ticks])
	print("  the addon costs %.2f of move_and_slide" % ratio)
	var is_hunting := func(agent: BaddieAgent) -> bool:
		return agent.get_state() in [&"chase", &"arrived"]
	check(_agents.filter(is_hunting).size() > 0.9 * HUNTERS, "hunters at work")


func hook(priority: int, on_step: Callable) -> void:
	var node := Hook.new()
	node.on_step = on_step
	node.process_physics_priority = priority
	add_child(node)


# The template's movement, in parts that can be timed.
func step() -> void:
	var thought := Time.get_ticks_usec()
	_thinking += thought - _started
	_worst = maxi(_worst, thought - _started)
	var pressed := PackedVector2Array()
	for agent in _agents:
		var jumps := agent.is_action_just_pressed(&"ui_accept")
		pressed.append(Vector2(agent.get_axis(&"ui_left", &"ui_right"), jumps))
	_reading += Time.get_ticks_usec() - thought
	var bodies: Array[CharacterBody2D] = []
	for index in HUNTERS:
		var body: CharacterBody2D = _agents[index].get_parent()
		if not body.is_on_floor():
			body.velocity += body.get_gravity() / 60.0
		elif pressed[index].y:
			body.velocity.y = -400.0
		body.velocity.x = pressed[index].x * 300.0
		bodies.append(body)
	var ready_at := Time.get_ticks_usec()
	for body in bodies:
		body.move_and_slide()
	_moving += Time.get_ticks_usec() - ready_at
