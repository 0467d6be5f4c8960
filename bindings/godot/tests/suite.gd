class_name Suite
extends Node2D
## The root of a test's scene, with what builds one.

const TILE := 24
const SIZE := Vector2(16, 22)
const TEMPLATE := preload("res://characters/template.gd")
const MODERN := preload("res://characters/modern.gd")
const FLOATER := preload("res://characters/floater.gd")

var has_failed := false
var tiles: Tiles
var level: BaddieLevel


func check(holds: bool, what: String) -> void:
	if not holds:
		has_failed = true
		print("  expected: ", what)


func same(found: Variant, wanted: Variant) -> void:
	check(found == wanted, "%s, and found %s" % [wanted, found])


func mentions(problems: PackedStringArray, words: String) -> void:
	check(words in "\n".join(problems), "'%s' among %s" % [words, problems])


## Adds tiles, whose rows are parted by spaces, and a level.
func build(rows: String, world := 0) -> void:
	tiles = Tiles.new()
	tiles.paint(rows)
	add_child(tiles)
	level = BaddieLevel.new()
	level.world = world
	level.learned_movement_path = ""
	add_child(level)


func middle(column: int, row: int) -> Vector2:
	return tiles.to_global(tiles.map_to_local(Vector2i(column, row)))


func box(body: CollisionObject2D, size: Vector2, place: Vector2) -> CollisionShape2D:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	body.add_child(shape)
	body.position = place
	return shape


## One that is not in the tree yet.
func character(script: GDScript, column: int, row: int) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	box(body, SIZE, middle(column, row) + Vector2(0, 0.9))
	body.collision_layer = 2
	body.set_script(script)
	if script == FLOATER:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	return body


func add_player(column: int, row: int, script: GDScript = null) -> CharacterBody2D:
	var body := character(script, column, row)
	body.add_to_group("player")
	add_child(body)
	return body


func add_enemy(column: int, row: int, script: GDScript = TEMPLATE, keys := {}) -> BaddieAgent:
	var body := character(script, column, row)
	var agent := BaddieAgent.new()
	agent.name = "BaddieAgent"
	for key: String in keys:
		agent.set(key, keys[key])
	body.add_child(agent)
	add_child(body, true)
	return agent


func place_of(agent: BaddieAgent) -> Vector2:
	return agent.get_parent().global_position


## A list that gets the arguments of each emission.
func record(emitted: Signal) -> Array[Array]:
	var calls: Array[Array] = []
	var add := func(first: Variant = null, second: Variant = null) -> void:
		calls.append([first, second])
	emitted.connect(add)
	return calls


func wait(seconds: float) -> void:
	await until(func() -> bool: return false, seconds)


func until(condition: Callable, seconds: float) -> bool:
	for tick in ceili(seconds * 60.0):
		if condition.call():
			return true
		await get_tree().physics_frame
	return false


func catches(agent: BaddieAgent, seconds := 10.0) -> bool:
	var calls := record(agent.caught)
	return await until(func() -> bool: return not calls.is_empty(), seconds)


## Presses keys at random, each for as long as a person might.
func play(seconds: float, random_seed := 1) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = random_seed
	var next_turn := 0
	var next_press := 0
	for tick in int(seconds * 60.0):
		# Real keys change between physics steps.
		await get_tree().process_frame
		if tick >= next_turn:
			Input.action_release("ui_left")
			Input.action_release("ui_right")
			var way := random.randi_range(0, 4)
			if way < 4:
				Input.action_press("ui_left" if way < 2 else "ui_right")
			next_turn = tick + 6 + int(random.randf() ** 2 * (140 if way < 4 else 40))
		if tick >= next_press:
			var is_held := Input.is_action_pressed("ui_accept")
			Input.call("action_release" if is_held else "action_press", "ui_accept")
			next_press = tick + 4 + int(random.randf() ** 2 * (110 if is_held else 50))
	for action: String in ["ui_left", "ui_right", "ui_accept"]:
		Input.action_release(action)


## A room to play in, with walls, ledges and one-way platforms.
func build_playroom() -> void:
	var open := "#..............................# ".repeat(9)
	var rows := """
		#...#....====..................# #...#..........................#
		#.............................## #.......======....====........##
		##............................## ################################"""
	build(open + rows)
