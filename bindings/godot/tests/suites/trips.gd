extends Suite
## Trips in the real levels of BADDIE_TRIPS, by bodies that are fitted to a minute of random keys.
##
## A trip arrives if, within ten seconds and three times the search's time, the hunter stands alive
## against a small still player at the goal. It twitches if it then moves or presses anything in the
## second that follows half a second's braking. A reversal is the stick changing sides.

var _ticks := 0
var _reversals := 0
var _twitches := 0


func test_the_template_arrives() -> void:
	await tour(TEMPLATE, "template")


func test_a_modern_controller_arrives() -> void:
	await tour(MODERN, "modern")


func tour(script: GDScript, kind: String) -> void:
	build_playroom()
	add_player(14, 13, script)
	await play(60.0)
	var movement := level.learn_now()
	var outcomes := {}
	var total := 0
	var text := FileAccess.get_file_as_string(OS.get_environment("BADDIE_TRIPS"))
	for real: Dictionary in JSON.parse_string(text):
		build_real(real)
		level.movement = movement
		for trip: Array in real[kind]:
			var outcome := await make(script, trip, real.size[1])
			outcomes[outcome] = outcomes.get(outcome, 0) + 1
			total += 1
			if outcome != "arrived":
				print("  %s in %s: %s" % [outcome, real.name, trip])
	var reversals := _reversals * 60.0 / _ticks
	var figures := [kind, outcomes, total, _twitches, reversals]
	print("  %s: %s of %d trips; %d twitch; %.2f reversals a second" % figures)
	check(total >= 100 and outcomes.get("arrived", 0) >= 0.97 * total, "97% to arrive")
	check(_twitches == 0 and reversals <= 1.5, "calm")


func build_real(real: Dictionary) -> void:
	for child in get_children():
		child.free()
	build("")
	for tile: Array in real.tiles:
		tiles.put(Vector2i(tile[0], tile[1]), tile[2], tile[3], tile[4])
	# The search had walls at the sides, and stood on the tops of ladders.
	for row in range(-6, real.size[1]):
		tiles.put(Vector2i(-1, row), "#")
		tiles.put(Vector2i(real.size[0], row), "#")
	var ladders := {}
	for tile: Array in real.tiles:
		if tile[2] == "H":
			ladders[Vector2i(tile[0], tile[1])] = true
	for cell: Vector2i in ladders:
		if not ladders.has(cell + Vector2i.UP):
			tiles.put(cell, "=")


func make(script: GDScript, trip: Array, rows: float) -> String:
	var goal := Marker2D.new()
	goal.position = middle(trip[2], trip[3]) + Vector2(0, TILE / 4.0)
	goal.add_to_group("player")
	add_child(goal)
	var agent := add_enemy(trip[0], trip[1], script)
	var body: CharacterBody2D = agent.get_parent()
	var outcome := "late"
	var side := 0.0
	for tick in int(600 + 3 * trip[4]):
		await get_tree().physics_frame
		var stick := signf(agent.get_axis("ui_left", "ui_right"))
		_ticks += 1
		_reversals += int(stick * side < 0.0)
		side = stick if stick else side
		if is_dead(body, rows):
			outcome = "died"
			break
		if body.is_on_floor() and touches(body, goal):
			outcome = await settle(agent, rows)
			break
	if outcome == "late":
		outcome += " and %s at %s" % [agent.get_state(), tiles.local_to_map(body.position)]
	body.free()
	goal.free()
	await get_tree().physics_frame
	return outcome


func touches(body: CharacterBody2D, goal: Node2D) -> bool:
	var gap := (body.position - goal.position).abs() - SIZE / 2.0 - Vector2.ONE * TILE / 4.0
	return maxf(gap.x, gap.y) <= 0.5


func settle(agent: BaddieAgent, rows: float) -> String:
	await wait(0.5)
	var place := place_of(agent)
	var stirs := func() -> bool:
		var presses := agent.get_axis("left", "right") != 0.0 or agent.is_action_pressed("jump")
		return presses or place_of(agent).distance_to(place) > 0.5
	if await until(stirs, 1.0):
		_twitches += 1
		print("  a twitch at ", tiles.local_to_map(place))
	return "died" if is_dead(agent.get_parent(), rows) else "arrived"


func is_dead(body: CharacterBody2D, rows: float) -> bool:
	for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		var data := tiles.get_cell_tile_data(tiles.local_to_map(body.position + corner * SIZE / 2))
		if data and data.get_custom_data("hazard"):
			return true
	return body.position.y > (rows + 1) * TILE
