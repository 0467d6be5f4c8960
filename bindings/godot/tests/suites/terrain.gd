extends Suite
## What a level reads.


func kinds(cells: Array[Vector2i]) -> String:
	var names := PackedStringArray()
	for cell in cells:
		names.append(level.get_terrain_at(middle(cell.x, cell.y)))
	return " ".join(names)


func test_every_kind_of_tile_is_read_under_any_transform() -> void:
	build("#=/H^,")
	var row: Array[Vector2i] = []
	row.assign(range(6).map(func(column: int) -> Vector2i: return Vector2i(column, 0)))
	for scaled: Vector2 in [Vector2.ONE, Vector2(2, 3), Vector2(-0.5, 0.5)]:
		tiles.transform = Transform2D(0.0, scaled, 0.0, Vector2(-1003.5, 77.0))
		level.refresh()
		same(kinds(row), "solid one_way slope ladder hazard empty")


func test_a_flipped_slope_is_walked_down_and_a_ceiling_is_solid() -> void:
	build("........ ##...... ########")
	tiles.put(Vector2i(2, 1), "/", 0.0, 1.0, TileSetAtlasSource.TRANSFORM_FLIP_H)
	tiles.put(Vector2i(7, -4), "/", 0.0, 1.0, TileSetAtlasSource.TRANSFORM_FLIP_V)
	same(kinds([Vector2i(2, 1), Vector2i(7, -4)]), "slope solid")
	var no_jump := BaddieMovement.new()
	no_jump.set("jump_height", 0.0)
	add_player(0, 0)
	check(await catches(add_enemy(6, 1, TEMPLATE, {movement = no_jump})), "a catch up the slope")


func test_a_hunter_catches_in_a_scaled_and_shifted_layer() -> void:
	build("............ .......####. ###...#####.")
	tiles.transform = Transform2D(0.0, Vector2(1.5, 1.5), 0.0, Vector2(-333, 5000))
	add_player(9, 0).position.y += 6.0
	check(await catches(add_enemy(0, 1)), "a catch over the gap")


func test_only_layers_in_the_mask_that_collide_count() -> void:
	build("##")
	var other := Tiles.new()
	other.paint("..#")
	add_child(other)
	same(kinds([Vector2i(2, 0)]), "solid")
	var changes: Array[Callable] = [
		func(on: bool) -> void: other.collision_enabled = on,
		func(on: bool) -> void: other.enabled = on,
		func(on: bool) -> void: other.tile_set.set_physics_layer_collision_layer(0, 1 if on else 4),
		func(on: bool) -> void:
			other.call("remove_from_group" if on else "add_to_group", "baddie_ignore"),
	]
	for change in changes:
		for on: bool in [false, true]:
			change.call(on)
			level.refresh()
			same(kinds([Vector2i(2, 0)]), "solid" if on else "empty")


func test_the_row_under_a_platformers_lowest_terrain_is_a_hazard() -> void:
	build("#.#")
	var column: Array[Vector2i] = [Vector2i(1, 0), Vector2i(1, 1), Vector2i(1, 2)]
	same(kinds(column), "empty hazard empty")
	tiles.put(Vector2i(0, 1), "#")
	level.refresh()
	same(kinds(column), "empty empty hazard")


func test_edits_are_followed_even_beyond_the_level() -> void:
	build("...#.... ".repeat(6) + "########")
	var player := add_player(7, 5)
	var agent := add_enemy(0, 5)
	check(not await catches(agent, 2.0), "no catch through a wall")
	same(agent.get_state(), &"unreachable")
	tiles.erase_cell(Vector2i(3, 5))
	check(await catches(agent), "a catch through the hole")
	for column in range(-30, 0):
		tiles.put(Vector2i(column, 6), "#")
	player.position = middle(-28, 5)
	await wait(0.1)
	check(await catches(agent), "a catch on the new ground")


func test_static_bodies_are_ground_until_they_are_freed() -> void:
	build("................... ###.............###")
	var bridge := StaticBody2D.new()
	box(bridge, Vector2(TILE * 9, 8), middle(9, 0) + Vector2(0, 2))
	add_child(bridge)
	add_player(17, 0)
	check(await catches(add_enemy(0, 0)), "a catch by way of the bridge")
	bridge.free()
	await wait(0.2)
	same(kinds([Vector2i(9, 0)]), "empty")


func test_a_hunter_rides_an_animatable_body() -> void:
	build(".............................. ####......................####")
	var ferry := AnimatableBody2D.new()
	box(ferry, Vector2(72, 8), middle(6, 1) - Vector2(0, 8))
	var mover := BaddieMover.new()
	mover.path = [Vector2(TILE * 17, 0)]
	mover.speed = TILE * 17 / 4.0
	mover.pause = 0.5
	ferry.add_child(mover)
	add_child(ferry)
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_loops()
	for place: Vector2 in [ferry.position + mover.path[0], ferry.position]:
		tween.tween_property(ferry, "position", place, 4.0).set_trans(Tween.TRANS_SINE)
		tween.tween_interval(0.5)
	add_player(28, 0)
	for script: GDScript in [TEMPLATE, MODERN]:
		await wait(2.5)
		var movement := BaddieMovement.new()
		if script == MODERN:
			var keys := {run_speed = 220, acceleration = 1600, gravity = 1500, jump_height = 96}
			for key: String in keys:
				movement.set(key, keys[key])
		var agent := add_enemy(0, 0, script, {movement = movement})
		var body: CharacterBody2D = agent.get_parent()
		var is_carried := func() -> bool: return body.get_platform_velocity().x > 50.0
		check(await until(is_carried, 15.0), "a ride")
		check(await catches(agent), "a catch beyond the gap")
		body.free()


func test_problems_name_their_fixes() -> void:
	build(",,")
	mentions(level.get_problems(), "physics layer")
	tiles.paint("####")
	var hero := character(null, 0, -1)
	add_child(hero)
	mentions(level.get_problems(), "Set Player")
	level.player = hero
	same(level.get_problems(), PackedStringArray())
	var lift := AnimatableBody2D.new()
	box(lift, Vector2(24, 8), middle(0, -3))
	add_child(lift)
	mentions(level.get_problems(), "Put a BaddieMover under it")
	lift.add_child(BaddieMover.new())
	mentions(level.get_problems(), "Add to Path")
	var crate := StaticBody2D.new()
	box(crate, Vector2(24, 24), middle(2, -1) + Vector2(10, 0))
	add_child(crate)
	mentions(level.get_problems(), "off the grid")
