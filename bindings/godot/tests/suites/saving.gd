extends Suite
## Saved games, and movement that is learned and kept.

const GAPS := "...................... ...................... ####....####.....#####"
const PATH := "res://learned.tres"


func trail(agent: BaddieAgent) -> PackedVector2Array:
	var places := PackedVector2Array()
	for tick in 120:
		await get_tree().physics_frame
		places.append(place_of(agent).snapped(Vector2.ONE))
	return places


func set_up() -> BaddieAgent:
	for child in get_children():
		child.free()
	build(GAPS)
	add_player(21, 1).name = "Player"
	return add_enemy(0, 1)


func test_a_save_in_mid_jump_plays_out_the_same_in_a_new_scene() -> void:
	var agent := set_up()
	await until(func() -> bool: return place_of(agent).y < 0.0, 3.0)
	var bytes := var_to_bytes(level.save_state())
	var first := await trail(agent)
	check(first[-1].x > middle(18, 1).x, "both jumps")
	for is_new: bool in [false, true]:
		if is_new:
			agent = set_up()
			await wait(0.1)
		same(level.restore_state(bytes_to_var(bytes)), true)
		same(await trail(agent), first)


func test_a_save_outlives_a_patch_and_other_enemies() -> void:
	var agent := set_up()
	add_enemy(2, 1).get_parent().name = "Gone"
	await wait(0.3)
	var state := level.save_state()
	var place := place_of(agent)
	agent = set_up()
	var newcomer := add_enemy(9, 1)
	tiles.put(Vector2i(-2, 2), "#")
	tiles.put(Vector2i(40, 2), "#")
	same(level.restore_state(state), true)
	same(place_of(agent), place)
	check(await catches(agent) and await catches(newcomer), "two catches")


func test_movement_is_learned_saved_and_used_by_the_next_run() -> void:
	DirAccess.remove_absolute(PATH)
	build_playroom()
	level.learned_movement_path = PATH
	add_player(14, 13, MODERN)
	var learned := record(level.movement_learned)
	await play(40.0)
	level.learn_now()
	await wait(0.1)
	check(not learned.is_empty(), "a signal")
	var saved: BaddieMovement = ResourceLoader.load(PATH, "", ResourceLoader.CACHE_MODE_IGNORE)
	var truth := {run_speed = 220.0, acceleration = 1600.0, gravity = 1500.0, jump_height = 96.0}
	for key: String in truth:
		check(absf(saved.get(key) / truth[key] - 1.0) < 0.03, "%s, not %s" % [key, saved.get(key)])
	same(saved.get("variable_jump"), true)

	# The template could not jump so high.
	for child in get_children():
		child.free()
	build("........ ".repeat(4) + "########")
	var ledge := StaticBody2D.new()
	box(ledge, Vector2(48, 88), Vector2(168, 52))
	add_child(ledge)
	level.learned_movement_path = PATH
	add_player(7, -1).position.y += 8.0
	check(await catches(add_enemy(0, 3, MODERN)), "a catch on the ledge")
	DirAccess.remove_absolute(PATH)


func test_learning_never_replaces_a_typed_file() -> void:
	ResourceSaver.save(BaddieMovement.new(), PATH)
	var before := FileAccess.get_file_as_string(PATH)
	build_playroom()
	level.learned_movement_path = PATH
	add_player(14, 13, MODERN)
	await play(30.0)
	same(level.learn_now().learned_seconds, 0.0)
	same(FileAccess.get_file_as_string(PATH), before)
	DirAccess.remove_absolute(PATH)
