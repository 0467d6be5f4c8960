extends SceneTree
## Plays the demo with a player who stands still. The goblin must catch it across the pit, up the
## ladder and down it, and the bat must have its brain file. With a display and BADDIE_PICTURES, it
## saves a picture.

const TOP := Vector2(900, 157)
const BOTTOM := Vector2(900, 445)


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	root.add_child(main)
	var folder := OS.get_environment("BADDIE_PICTURES")
	var has_pictured := folder == "" or DisplayServer.get_name() == "headless"
	var goblin: CharacterBody2D = main.get_node("Goblin")
	for tick in 1800:
		await physics_frame
		if not has_pictured and goblin.get_platform_velocity().x < 0.0:
			has_pictured = true
			main.get_node("BaddieLevel").debug_draw = main.PLANS
			await create_timer(0.5).timeout
			root.get_texture().get_image().save_png(folder.path_join("demo.png"))
		if main.catches > 0:
			break
	main.get_node("Guard").free()
	for ends: Array in [[BOTTOM, TOP], [TOP, BOTTOM]]:
		goblin.position = ends[0]
		main.get_node("Player").position = ends[1]
		await create_timer(6.0).timeout
	var bat: StringName = main.get_node("Bat/BaddieAgent").get_state()
	print("%d catches, and the bat is in the state '%s'" % [main.catches, bat])
	var works: bool = main.catches >= 3 and bat == &"sleep"
	print("%d failed" % int(not works))
	quit(int(not works))
