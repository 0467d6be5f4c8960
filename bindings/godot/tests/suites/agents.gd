extends Suite
## Brains, buttons and signals.

const STEPS := "............ ............ .........### ......=..### ............ ############"
const FLAT := ".................... ####################"


func brain(source: String) -> BaddieBrain:
	var made := BaddieBrain.new()
	made.source = source
	return made


func test_a_hunter_catches_with_nothing_set_and_then_stands_still() -> void:
	build(STEPS)
	var player := add_player(10, 1)
	var agent := add_enemy(0, 4)
	var states := record(agent.state_changed)
	var caught := record(agent.caught)
	check(await catches(agent), "a catch")
	same(caught[0], [player, 1])
	await wait(1.0)
	var place := place_of(agent)
	check(not await until(func() -> bool: return place_of(agent) != place, 2.0), "stillness")
	same(states.back()[0], &"arrived")


func test_a_copy_of_the_player_hunts_it_though_they_collide() -> void:
	build(FLAT)
	var player := add_player(15, 0, TEMPLATE)
	player.collision_layer = 1
	var copy: CharacterBody2D = player.duplicate()
	copy.position = middle(2, 0)
	var agent := BaddieAgent.new()
	agent.name = "BaddieAgent"
	copy.add_child(agent)
	add_child(copy)
	var caught := record(agent.caught)
	await wait(2.0)
	same(caught.slice(0, 1), [[player, 1]])
	var places := [copy.position, player.position]
	await wait(2.0)
	var moved := copy.position.distance_to(places[0]) + player.position.distance_to(places[1])
	check(moved < 1.0, "stillness")


func test_from_above_it_rests_against_a_player_that_it_collides_with() -> void:
	build(",,,,,,,,, ".repeat(5), 1)
	add_player(7, 3).collision_layer = 1
	var agent := add_enemy(0, 0, FLOATER)
	check(await catches(agent), "a catch")
	await wait(1.0)
	var place := place_of(agent)
	check(not await until(func() -> bool: return place_of(agent) != place, 2.0), "stillness")


func test_an_action_that_the_level_names_replaces_the_guess() -> void:
	build(FLAT)
	level.action_right = &"east"
	add_player(10, 0)
	var agent := add_enemy(0, 0, null)
	await wait(0.1)
	same(agent.get_axis("move_left", "east"), 1.0)
	same(agent.get_vector("p2_left", "east", "up", "down"), Vector2.RIGHT)
	same([agent.is_action_pressed("east"), agent.is_action_pressed("ui_right")], [true, false])


func test_each_jump_is_one_press_and_one_release() -> void:
	build(STEPS)
	add_player(10, 1)
	var agent := add_enemy(0, 4)
	var edges := ""
	for tick in 240:
		await get_tree().physics_frame
		edges += "v" if agent.is_action_just_pressed("jump") else ""
		edges += "^" if agent.is_action_just_released("jump") else ""
	check(edges != "" and edges.replace("v^", "") == "", "pairs of edges in " + edges)


func test_a_guard_walks_a_route_in_pixels_and_strikes() -> void:
	build(FLAT)
	var keys := {
		"brain": "guard", "params/route": PackedVector2Array([Vector2.ZERO, Vector2(96, 0)])
	}
	var agent := add_enemy(5, 0, TEMPLATE, keys)
	var struck := record(agent.struck)
	var caught := record(agent.caught)
	var furthest := 0.0
	for tick in 300:
		await get_tree().physics_frame
		furthest = maxf(furthest, place_of(agent).x - middle(5, 0).x)
	check(absf(furthest - 96.0) <= 12.0, "a turn after 96 pixels, not %s" % furthest)
	var player := add_player(15, 0)
	level.make_noise(player.position, 500.0)
	check(await until(func() -> bool: return not struck.is_empty(), 10.0), "a strike")
	same(struck.slice(0, 1), [[player, 1]])
	same(caught, [])


func test_from_above_it_goes_round_walls_and_costly_tiles() -> void:
	build(",,,,,,,,, ,,,,~,,,, ,,,,~,,,, ,,,,#,,,, ,,,,#,,,,", 1)
	add_player(8, 3)
	var agent := add_enemy(0, 3, FLOATER)
	var caught := record(agent.caught)
	for tick in 240:
		await get_tree().physics_frame
		var cell := tiles.local_to_map(place_of(agent))
		check(cell.x != 4 or cell.y == 0, "no step in %s" % cell)
	check(not caught.is_empty(), "a catch")
	var place := place_of(agent)
	check(not await until(func() -> bool: return place_of(agent) != place, 1.0), "stillness")


func test_a_pilot_lines_up_and_fires() -> void:
	var sky := ",".repeat(30) + " "
	build("#".repeat(30) + " " + sky.repeat(10) + "#".repeat(30), 2)
	var player := add_player(24, 8)
	var agent := add_enemy(3, 2, FLOATER, {brain = "manual-pilot"})
	var shots := record(agent.fired)
	check(await until(func() -> bool: return not shots.is_empty(), 10.0), "a shot")
	var missile: Dictionary = shots[0][0]
	check(absf(missile.position.y - player.position.y) < TILE, "a true aim: %s" % missile)
	check(missile.velocity.x * (player.position.x - missile.position.x) > 0.0, "the right way")


func test_a_hunter_takes_the_short_way_across_joined_sides() -> void:
	build(",,,,,,,,,,,, ".repeat(3), 1)
	level.wrap = 1
	add_player(10, 1)
	var agent := add_enemy(1, 1, FLOATER)
	await wait(0.1)
	check(place_of(agent).x < middle(1, 1).x - 10.0, "a start to the left")


func test_a_brain_file_is_a_resource_with_parameters() -> void:
	build(FLAT)
	add_player(10, 0)
	var bat: BaddieBrain = load("res://addons/baddie/brains/bat.toml")
	var near := add_enemy(2, -3, FLOATER, {"brain_file": bat, "params/notice": 12})
	var far := add_enemy(18, -3, FLOATER, {brain_file = bat})
	same(far.get("params/notice"), 6.0)
	await wait(1.1)
	same([near.get_state(), far.get_state()], [&"swoop", &"sleep"])
	same([near.get_overrides().floats, near.get_overrides().speed], [true, 8.0 * TILE])


func test_a_brain_file_tells_spawns_and_dies() -> void:
	build(FLAT)
	var source := """
		world = "platformer"
		[[state]]
		name = "wait"
		on = [{ when = { signal = "split" }, to = "split" }]
		[[state]]
		name = "split"
		enter = [{ tell = "pop" }, { spawn = "wait", size = 0.5 }, "die"]"""
	var model := add_enemy(1, 0, TEMPLATE, {brain_file = brain(source)}).get_parent()
	for child in model.get_children():
		child.owner = model
	var scene := PackedScene.new()
	scene.pack(model)
	model.free()
	var agent := add_enemy(5, 0, TEMPLATE, {brain_file = brain(source), spawn_scene = scene})
	same(agent.get_problems(), PackedStringArray())
	var told := record(agent.told)
	var spawned := record(agent.spawned)
	var died := record(agent.died)
	agent.tell("split")
	await wait(0.5)
	same([told.size(), spawned.size(), died.size(), agent.get_state()], [1, 1, 1, &""])
	for call in spawned:
		same(call[0].get_node("BaddieAgent").get_state(), &"wait")
		check(absf(call[0].scale.x - 0.5) < 0.02, "half the size")
		check(call[0].position.distance_to(place_of(agent)) < TILE, "the same place")


func test_changes_count_in_a_running_game() -> void:
	build(FLAT)
	add_player(19, 0)
	var agent := add_enemy(0, 0)
	agent.stun(1.0)
	await wait(0.9)
	same(place_of(agent).x, middle(0, 0).x)
	agent.team = "players"
	check(not await catches(agent, 3.0), "no catch by an ally")
	agent.team = ""
	check(await catches(agent), "a catch")
	agent.brain = "runner"
	await wait(2.0)
	check(place_of(agent).x < middle(15, 0).x, "flight")


func test_routes_and_reach_are_in_pixels() -> void:
	build("......... ......### " + "......... ".repeat(5) + "#########")
	var agent := add_enemy(0, 6)
	var route := agent.find_route(middle(8, 6))
	check(route.arrives and route.points[-1].distance_to(middle(8, 6)) < TILE, "a route")
	same(agent.find_route(middle(7, 0)).reason, "too high")
	var reach := agent.get_reach()
	check(middle(8, 6) in reach.reachable and middle(7, 0) in reach.unreachable, str(reach))


func test_problems_name_their_fixes() -> void:
	var loose := BaddieAgent.new()
	add_child(loose)
	mentions(loose.get_problems(), "CharacterBody2D")
	loose.free()
	build(FLAT)
	var agent := add_enemy(0, 0)
	same(agent.get_problems(), PackedStringArray())
	agent.brain = "huntr"
	mentions(agent.get_problems(), "did you mean `hunter`")
	agent.brain_file = brain("world = 'platformer'\n[[state]]\nname = 'a'\ndo = 'wlak'")
	mentions(agent.get_problems(), ":4:6:")
	agent.brain_file = null
	agent.brain = "hunter"
	agent.movement = BaddieMovement.new()
	agent.movement.set("run_speed", 1.0)
	mentions(agent.get_problems(), "`run_speed` is 1; use 2.4 to 4800")
	agent.movement.world = 1
	mentions(agent.get_problems(), "change the World")
	agent.movement = null
	agent.get_parent().collision_mask = 2
	mentions(agent.get_problems(), "physics layer 1")
	agent.get_parent().get_child(0).disabled = true
	mentions(agent.get_problems(), "CollisionShape2D")
	agent.get_parent().free()
