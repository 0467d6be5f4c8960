extends Suite
## Whatever a game does to its nodes, nothing crashes and hunting goes on.

const FLAT := ".................... ####################"


func test_an_agent_waits_for_a_missing_level() -> void:
	build(FLAT)
	level.free()
	add_player(19, 0)
	var agent := add_enemy(0, 0)
	await wait(0.5)
	agent.stun(1.0)
	same([agent.get_state(), agent.find_route(Vector2.ZERO)], [&"", {}])
	same(place_of(agent).x, middle(0, 0).x)
	mentions(agent.get_problems(), "Add a BaddieLevel")
	add_child(BaddieLevel.new())
	check(await catches(agent), "a catch once there is a level")


func test_any_node_can_be_freed_in_a_chase() -> void:
	for victim in 5:
		build(FLAT)
		var player := add_player(19, 0)
		level.player = player
		level.terrain_root = tiles
		var agent := add_enemy(0, 0, null)
		var other := add_enemy(2, 0)
		await wait(0.2)
		[player, agent, agent.get_parent(), tiles, level][victim].free()
		await wait(0.3)
		same(other.get_state(), [&"idle", &"chase", &"chase", &"", &""][victim])
		for child in get_children():
			child.free()


func test_a_platform_and_a_waiting_agent_can_be_freed() -> void:
	build(FLAT)
	var ferry := AnimatableBody2D.new()
	box(ferry, Vector2(48, 8), middle(5, -3))
	var mover := BaddieMover.new()
	mover.path = [Vector2(48, 0)]
	ferry.add_child(mover)
	add_child(ferry)
	add_player(19, 0)
	await wait(0.2)
	ferry.free()
	add_enemy(3, 0).get_parent().free()
	var agent := add_enemy(0, 0)
	same(agent.get_state(), &"idle")
	check(await catches(agent), "a catch")


func test_a_handler_can_free_the_level_and_the_player() -> void:
	build(FLAT)
	add_player(4, 0)
	var agent := add_enemy(0, 0)
	var destroy := func(target: Node2D, _damage: int) -> void:
		target.free()
		level.free()
	agent.caught.connect(destroy)
	check(await catches(agent), "a catch")
	await wait(0.2)
	same(agent.get_state(), &"")


func test_nodes_can_leave_the_tree_and_come_back() -> void:
	build(FLAT)
	var player := add_player(19, 0)
	var agent := add_enemy(0, 0)
	for node: Node in [agent.get_parent(), level, player]:
		await wait(0.1)
		remove_child(node)
		await wait(0.1)
		add_child(node)
	check(await catches(agent), "a catch")


func test_the_scene_can_change_under_an_enemy_that_stays() -> void:
	build(FLAT)
	var room := Node2D.new()
	add_child(room)
	for node: Node in [tiles, level, add_player(19, 0)]:
		node.reparent(room)
		node.owner = room
		node.propagate_call("set_owner", [room])
	tiles.set_script(null)
	room.get_child(2).remove_from_group("player")
	room.get_child(2).add_to_group("player", true)
	var agent := add_enemy(0, 0)
	var scene := PackedScene.new()
	scene.pack(room)
	room.free()
	for change in 3:
		get_tree().change_scene_to_packed(scene)
		agent.get_parent().position = Vector2(12, 0)
		await wait(0.1)
		check(await catches(agent), "a catch in scene %d" % change)
	get_tree().unload_current_scene()


func test_a_pause_or_slow_motion_in_mid_jump_loses_nothing() -> void:
	build(".............. .............. ####......####")
	add_player(13, 1)
	var pauses: Array[Callable] = [
		func(on: bool, _body: Node) -> void: get_tree().paused = on,
		func(on: bool, _body: Node) -> void: Engine.time_scale = 0.25 if on else 1.0,
		func(on: bool, body: Node) -> void:
			body.process_mode = PROCESS_MODE_DISABLED if on else PROCESS_MODE_INHERIT,
	]
	for pause in pauses:
		var agent := add_enemy(0, 1)
		await until(func() -> bool: return place_of(agent).y < 0.0, 3.0)
		pause.call(true, agent.get_parent())
		await wait(1.5)
		pause.call(false, agent.get_parent())
		check(await catches(agent), "a catch after pause %d" % pauses.find(pause))
		agent.get_parent().free()


func test_absurd_places_and_states_are_survived() -> void:
	build(FLAT)
	var player := add_player(19, 0)
	var agent := add_enemy(0, 0)
	for place: Vector2 in [Vector2(1e12, -1e12), Vector2(NAN, 0), Vector2(0, 1e5)]:
		await wait(0.1)
		player.velocity = place
		player.position = place if place.is_finite() else Vector2.ZERO
	player.velocity = Vector2.ZERO
	player.position = middle(19, 0)
	var broken := level.save_state()
	broken.brains = broken.brains.slice(0, 20)
	for state: Dictionary in [{}, {format = "one"}, broken]:
		same(level.restore_state(state), false)
	check(await catches(agent), "a catch")
